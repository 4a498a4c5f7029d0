find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(Iconv REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)

# Each shared library adds a tenth of a millisecond to every start.
if(REWRIGHT_PREFER_STATIC)
  list(PREPEND CMAKE_FIND_LIBRARY_SUFFIXES ${CMAKE_STATIC_LIBRARY_SUFFIX})
endif()
pkg_check_modules(pcre2 REQUIRED IMPORTED_TARGET libpcre2-8)
pkg_check_modules(expat_and_yaml REQUIRED IMPORTED_TARGET expat yaml-0.1)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

find_path(REWRIGHT_BOOST_HEADERS boost/program_options.hpp REQUIRED)
find_library(REWRIGHT_PROGRAM_OPTIONS boost_program_options REQUIRED)
add_library(program_options INTERFACE IMPORTED)
target_include_directories(program_options INTERFACE ${REWRIGHT_BOOST_HEADERS})
target_link_libraries(program_options INTERFACE ${REWRIGHT_PROGRAM_OPTIONS})

# Makes the target NAME, which links the module's library unless the program has the property
# IS_STATIC.
function(add_shared_unless_static name module)
  pkg_check_modules(${name} REQUIRED IMPORTED_TARGET ${module})
  add_library(${name} INTERFACE IMPORTED)
  target_include_directories(${name} INTERFACE ${${name}_INCLUDE_DIRS})
  target_compile_options(${name} INTERFACE ${${name}_CFLAGS_OTHER})
  target_link_libraries(${name} INTERFACE
    "$<$<NOT:$<BOOL:$<TARGET_PROPERTY:IS_STATIC>>>:PkgConfig::${name}>")
endfunction()
add_shared_unless_static(formatting fmt)

# Some systems have toml++ only as headers, which take longer to compile.
pkg_check_modules(compiled_toml QUIET tomlplusplus)
if(compiled_toml_FOUND)
  add_shared_unless_static(toml tomlplusplus)
else()
  find_package(tomlplusplus REQUIRED)
  add_library(toml ALIAS tomlplusplus::tomlplusplus)
endif()

add_library(data_formats INTERFACE IMPORTED)
target_link_libraries(data_formats INTERFACE PkgConfig::expat_and_yaml toml)

# Without Vectorscan or Hyperscan, the portable literal search does all the work.
add_library(vectorscan INTERFACE)
if(REWRIGHT_VECTORSCAN)
  pkg_check_modules(hs IMPORTED_TARGET libhs)
  if(hs_FOUND)
    target_link_libraries(vectorscan INTERFACE PkgConfig::hs)
    target_compile_definitions(vectorscan INTERFACE REWRIGHT_HAS_VECTORSCAN)
  endif()
endif()

find_package(Catch2 QUIET)
pkg_check_modules(md4c QUIET IMPORTED_TARGET md4c-html md4c)
set(has_test_libraries OFF)
if(Catch2_FOUND AND md4c_FOUND)
  set(has_test_libraries ON)
endif()
option(REWRIGHT_TESTS "Make the target `tests`" ${has_test_libraries})
if(REWRIGHT_TESTS AND NOT has_test_libraries)
  message(FATAL_ERROR "The tests need Catch2 and md4c. Install them, or set REWRIGHT_TESTS=OFF.")
endif()
