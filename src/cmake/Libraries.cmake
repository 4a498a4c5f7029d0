find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
set(Boost_USE_STATIC_LIBS ON)
find_package(Boost 1.74 REQUIRED COMPONENTS program_options)

# Each shared library adds a tenth of a millisecond to every start.
if(REWRIGHT_PREFER_STATIC)
  list(PREPEND CMAKE_FIND_LIBRARY_SUFFIXES ${CMAKE_STATIC_LIBRARY_SUFFIX})
endif()
pkg_check_modules(pcre2 REQUIRED IMPORTED_TARGET libpcre2-8)
pkg_check_modules(data_formats REQUIRED IMPORTED_TARGET expat tomlplusplus yaml-0.1)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

# Optional: without Vectorscan or Hyperscan, the portable literal search does all the work.
add_library(vectorscan INTERFACE)
pkg_check_modules(hs IMPORTED_TARGET libhs)
if(hs_FOUND)
  target_link_libraries(vectorscan INTERFACE PkgConfig::hs)
  target_compile_definitions(vectorscan INTERFACE REWRIGHT_HAS_VECTORSCAN)
endif()

if(REWRIGHT_TESTS)
  find_package(Catch2 2.13 REQUIRED)
endif()
