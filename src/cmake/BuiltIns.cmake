# Writes transforms/*.json as the rows of a C++ table, for src/spec/transform.cpp to include.
file(GLOB built_in_files CONFIGURE_DEPENDS transforms/*.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${built_in_files})
set(built_in_rows "")
foreach(file IN LISTS built_in_files)
  get_filename_component(name ${file} NAME_WE)
  file(READ ${file} json)
  string(APPEND built_in_rows "{\"${name}\", R\"transform(${json})transform\"},\n")
endforeach()
file(WRITE ${PROJECT_BINARY_DIR}/generated/built_ins.new "${built_in_rows}")
file(COPY_FILE ${PROJECT_BINARY_DIR}/generated/built_ins.new
               ${PROJECT_BINARY_DIR}/generated/built_ins.inc ONLY_IF_DIFFERENT)
target_include_directories(rewright_spec PRIVATE ${PROJECT_BINARY_DIR}/generated)
