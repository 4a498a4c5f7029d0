add_library(rewright_options INTERFACE)
target_include_directories(rewright_options INTERFACE include src)
target_link_libraries(rewright_options INTERFACE formatting)
# When it optimises, GCC 12 reports overlaps and uninitialised members inside std::string itself.
# In a unity build it takes every source for a header, and so objects to private types with members
# from an anonymous namespace. Later versions take a view that a temporary returns for a part of it.
target_compile_options(rewright_options INTERFACE
  -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
  "$<$<CXX_COMPILER_ID:GNU>:-Wno-restrict;-Wno-maybe-uninitialized>"
  $<$<AND:$<CXX_COMPILER_ID:GNU>,$<VERSION_GREATER_EQUAL:$<CXX_COMPILER_VERSION>,13>>:-Wno-dangling-reference>
  $<$<AND:$<CXX_COMPILER_ID:GNU>,$<BOOL:${CMAKE_UNITY_BUILD}>>:-Wno-subobject-linkage>
  $<$<BOOL:${REWRIGHT_WERROR}>:-Werror>)
if(REWRIGHT_SANITIZE)
  target_compile_options(rewright_options INTERFACE
    -fsanitize=${REWRIGHT_SANITIZE} -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  target_link_options(rewright_options INTERFACE -fsanitize=${REWRIGHT_SANITIZE})
endif()

if(REWRIGHT_TESTS)
  enable_testing()
  add_custom_target(tests)
  file(WRITE ${PROJECT_BINARY_DIR}/source_directory ${PROJECT_SOURCE_DIR})
  file(GLOB testing_sources CONFIGURE_DEPENDS src/testing/*.cpp)
  set(catch Catch2::Catch2)
  if(Catch2_VERSION_MAJOR GREATER 2)
    set(catch Catch2::Catch2WithMain)
  endif()
  add_library(rewright_testing STATIC EXCLUDE_FROM_ALL ${testing_sources})
  target_link_libraries(rewright_testing PUBLIC rewright_options ${catch}
                                         PRIVATE nlohmann_json::nlohmann_json)
  target_compile_definitions(rewright_testing PUBLIC REWRIGHT_CATCH_VERSION=${Catch2_VERSION_MAJOR})
  if(REWRIGHT_SANITIZE)
    target_compile_definitions(rewright_testing PUBLIC REWRIGHT_SANITIZED)
  endif()
  # Catch2's macros take long to optimise, and gain nothing from it.
  target_compile_options(rewright_testing PUBLIC -O0)
  set_source_files_properties(src/testing/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()

# Makes the library rewright_NAME from src/NAME/, and the program NAME_test from its *_test.cpp.
# With clang, each X_fuzz.cpp there makes the program NAME_X_fuzz.
function(rewright_part name)
  cmake_parse_arguments(PARSE_ARGV 1 part "" "" "USES;LIBRARIES")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/${name}/*.cpp)
  set(test_sources ${sources})
  set(fuzz_sources ${sources})
  list(FILTER fuzz_sources INCLUDE REGEX "_fuzz\\.cpp$")
  list(FILTER test_sources INCLUDE REGEX "_test\\.cpp$")
  list(FILTER sources EXCLUDE REGEX "(_test|_fuzz|/main)\\.cpp$")
  list(TRANSFORM part_USES PREPEND rewright_)
  if(NOT sources)
    add_library(rewright_${name} INTERFACE)
    target_link_libraries(rewright_${name} INTERFACE rewright_options ${part_USES})
    return()
  endif()

  add_library(rewright_${name} STATIC ${sources})
  target_link_libraries(rewright_${name} PUBLIC rewright_options ${part_USES}
                                         PRIVATE ${part_LIBRARIES})

  if(REWRIGHT_TESTS AND test_sources)
    add_executable(${name}_test EXCLUDE_FROM_ALL ${test_sources})
    target_link_libraries(${name}_test PRIVATE rewright_testing rewright_${name} ${part_LIBRARIES})
    add_test(NAME ${name} COMMAND ${name}_test ~[cases])
    add_dependencies(tests ${name}_test)
  endif()

  if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
    foreach(source IN LISTS fuzz_sources)
      cmake_path(GET source STEM stem)
      add_executable(${name}_${stem} EXCLUDE_FROM_ALL ${source})
      target_link_libraries(${name}_${stem} PRIVATE rewright_${name} -fsanitize=fuzzer)
    endforeach()
  endif()
endfunction()
