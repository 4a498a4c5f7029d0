# Makes the target grammars: tree-sitter's runtime with the grammars that rewright parses by. Each
# is the system's where there is one, else it is fetched once per user and compiled here.
add_library(grammars INTERFACE)

if(NOT "$ENV{XDG_CACHE_HOME}" STREQUAL "")
  set(grammar_cache "$ENV{XDG_CACHE_HOME}/rewright")
elseif(IS_DIRECTORY "$ENV{HOME}")
  set(grammar_cache "$ENV{HOME}/.cache/rewright")
else()
  set(grammar_cache "${PROJECT_BINARY_DIR}/downloads")
endif()

function(has_sha256 path expected result)
  set(sha256 "")
  if(EXISTS "${path}")
    file(SHA256 "${path}" sha256)
  endif()
  string(COMPARE EQUAL "${sha256}" ${expected} is_intact)
  set(${result} ${is_intact} PARENT_SCOPE)
endfunction()

function(fetch_package package version sha256)
  set(name ${package}-${version}.tgz)
  set(archive "${grammar_cache}/${name}")
  set(advice "Install the system's ${package} ${version}, or put that package's archive at ${archive}")
  file(MAKE_DIRECTORY "${grammar_cache}")
  file(LOCK "${grammar_cache}" DIRECTORY GUARD FUNCTION)
  has_sha256("${archive}" ${sha256} is_cached)
  if(is_cached)
    return()
  endif()
  execute_process(COMMAND npm pack --ignore-scripts ${package}@${version}
    WORKING_DIRECTORY "${grammar_cache}" RESULT_VARIABLE status OUTPUT_QUIET
    ERROR_VARIABLE complaint)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "npm could not fetch ${name} (${status}).\n${complaint}\n${advice}")
  endif()
  has_sha256("${archive}" ${sha256} is_fetched)
  if(NOT is_fetched)
    message(FATAL_ERROR "${name} does not have the SHA-256 ${sha256}.\n${advice}")
  endif()
endfunction()

# Sets `result` to the folder with the package's C sources.
function(unpack_package package version sha256 result)
  set(unpacked "${PROJECT_BINARY_DIR}/${package}-${version}")
  if(NOT EXISTS "${unpacked}/package/LICENSE")
    fetch_package(${package} ${version} ${sha256})
    file(ARCHIVE_EXTRACT INPUT "${grammar_cache}/${package}-${version}.tgz"
      DESTINATION "${unpacked}" PATTERNS "*.c" "*.h" package/LICENSE)
  endif()
  set_property(GLOBAL APPEND PROPERTY UNPACKED_PACKAGES ${package}-${version})
  set(${result} "${unpacked}/package" PARENT_SCOPE)
endfunction()

function(add_c_library name)
  add_library(${name} STATIC ${ARGN})
  target_compile_options(${name} PRIVATE -w)
  set_target_properties(${name} PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
  target_link_libraries(grammars INTERFACE ${name})
endfunction()

# add_grammar(NAME PACKAGE VERSION SHA256 [FOLDER]), where FOLDER is for a package with several.
function(add_grammar name package version sha256)
  find_library(REWRIGHT_${name}_GRAMMAR tree-sitter-${name})
  if(REWRIGHT_${name}_GRAMMAR)
    target_link_libraries(grammars INTERFACE ${REWRIGHT_${name}_GRAMMAR})
    return()
  endif()
  unpack_package(${package} ${version} ${sha256} unpacked)
  cmake_path(APPEND unpacked ${ARGN} src OUTPUT_VARIABLE folder)
  file(GLOB sources "${folder}/*.c")
  add_c_library(${name}_grammar ${sources})
  target_include_directories(${name}_grammar PRIVATE "${folder}")
endfunction()

add_grammar(c tree-sitter-c 0.23.6
  88175d4425037ec0026233a44f82064a676573b1fd748fc709ae607332151243)
add_grammar(cpp tree-sitter-cpp 0.23.4
  615d152f70e7a6bed8f15a93c3c0c264c40dc71c1b6a1445646fff9439e776bc)
add_grammar(go tree-sitter-go 0.23.4
  8779d20d322b4319ad8c833ea72ecb6d109cf1fec8979bdcdb5315a2e511dd2c)
add_grammar(java tree-sitter-java 0.23.5
  6b6c1b62605f9d8bb80efd2ebe5951a87b182faafa3eeb67c460a667818551b6)
add_grammar(javascript tree-sitter-javascript 0.23.1
  90e80b25a67517a4daf6ad751557bee21efbda7b7a5a554897933245d1734398)
add_grammar(python tree-sitter-python 0.23.6
  aab5b860d93dbf84b37fed532f7dacc0468ede5387d0c74911d68f964287662a)
add_grammar(rust tree-sitter-rust 0.23.3
  5c1d96a9628875c7ba122da1a3aa0bf62b547b5a720673fa318336de27506c66)
add_grammar(tsx tree-sitter-typescript 0.23.2
  0fdf63c35930a75885145d75ee63cb879da2d49db9bfe454bd8e60b08ba778a1 tsx)
add_grammar(typescript tree-sitter-typescript 0.23.2
  0fdf63c35930a75885145d75ee63cb879da2d49db9bfe454bd8e60b08ba778a1 typescript)

# Debian 12's runtime, 0.20.7, corrupts the heap when an error has more than 65,535 tokens, and
# cannot be told to give up at an error.
pkg_check_modules(tree_sitter QUIET IMPORTED_TARGET tree-sitter>=0.25.1)
if(tree_sitter_FOUND)
  target_link_libraries(grammars INTERFACE PkgConfig::tree_sitter)
else()
  unpack_package(tree-sitter 0.25.1
    07aeba8dd71630e7e72b2d4ca3bd2680c3471824100cc5ebff44e78a6ed0b6d3 unpacked)
  set(runtime "${unpacked}/vendor/tree-sitter/lib")
  add_c_library(tree_sitter_runtime "${runtime}/src/lib.c")
  target_include_directories(tree_sitter_runtime PRIVATE "${runtime}/src")
  target_include_directories(tree_sitter_runtime SYSTEM PUBLIC "${runtime}/include")
  # Running out of memory throws through it.
  target_compile_options(tree_sitter_runtime PRIVATE -fexceptions)
endif()
