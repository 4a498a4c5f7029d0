cmake_minimum_required(VERSION 3.22)
project(rewright VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Repository-wide migrations from a JSON transform")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

option(REWRIGHT_TESTS "Build the tests" ON)
option(REWRIGHT_WERROR "Treat warnings as errors" OFF)
set(REWRIGHT_SANITIZE "" CACHE STRING "A value for -fsanitize=")

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/src/cmake)
include(Libraries)
include(Grammars)
include(Parts)

# A part may include only the parts that it USES, and what those use.
rewright_part(text     LIBRARIES PkgConfig::utf8proc)
rewright_part(syntax   USES text LIBRARIES grammars nlohmann_json::nlohmann_json)
rewright_part(match    USES text LIBRARIES PkgConfig::pcre2 vectorscan)
rewright_part(os       USES text)
rewright_part(git      USES os LIBRARIES Threads::Threads)
rewright_part(tree     USES git LIBRARIES PkgConfig::xxhash Threads::Threads)
rewright_part(finder   USES syntax match)
rewright_part(links    USES finder LIBRARIES PkgConfig::data_formats)
rewright_part(lang     USES links)
rewright_part(mend     USES lang links
              LIBRARIES nlohmann_json::nlohmann_json PkgConfig::data_formats)
rewright_part(rules    USES lang links)
rewright_part(spec     USES rules LIBRARIES nlohmann_json::nlohmann_json PkgConfig::data_formats)
rewright_part(plan     USES spec mend tree)
rewright_part(commit   USES plan)
rewright_part(report   USES plan)
rewright_part(discover USES plan)
rewright_part(cli      USES commit report discover LIBRARIES Boost::program_options)

include(Embed)
embed_files(rewright_spec built_ins transforms/*.json)
embed_files(rewright_text word_lists data/*.txt)

add_executable(rewright src/cli/main.cpp)
target_link_libraries(rewright PRIVATE rewright_cli)
target_compile_definitions(rewright_cli PRIVATE REWRIGHT_VERSION="${PROJECT_VERSION}")
if(TARGET cli_test)
  add_dependencies(cli_test rewright)
endif()

include(Install)

if(REWRIGHT_TESTS)
  pkg_check_modules(md4c_html REQUIRED IMPORTED_TARGET md4c-html)
  target_link_libraries(mend_test PRIVATE PkgConfig::md4c_html)
endif()
