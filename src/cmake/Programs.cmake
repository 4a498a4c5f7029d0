# The program, and for Linux the same objects linked into one file that needs no library.
add_library(rewright_main OBJECT src/cli/main.cpp)
target_link_libraries(rewright_main PUBLIC rewright_cli)

add_executable(rewright)
target_link_libraries(rewright PRIVATE rewright_main)

if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  add_executable(rewright_static EXCLUDE_FROM_ALL
    src/program/static_host.cpp src/program/static_libraries.cpp)
  set_target_properties(rewright_static PROPERTIES
    IS_STATIC ON OUTPUT_NAME rewright RUNTIME_OUTPUT_DIRECTORY static)
  target_link_libraries(rewright_static PRIVATE rewright_main toml)
  target_link_options(rewright_static PRIVATE -static -Wl,--gc-sections)
  # The linker then has no reason to take this object, as it finds the twin first.
  set_source_files_properties(src/os/host.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()
