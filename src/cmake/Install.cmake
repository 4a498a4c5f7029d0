# What `cmake --install` and CPack deliver. The program writes its own manual and completions.
include(GNUInstallDirs)

set(share ${PROJECT_BINARY_DIR}/share)
set(generated_files "")
function(install_generated what file destination)
  add_custom_command(OUTPUT ${share}/${file} DEPENDS rewright
    COMMAND ${CMAKE_COMMAND} -E make_directory ${share}
    COMMAND rewright generate ${what} > ${share}/${file})
  install(FILES ${share}/${file} DESTINATION ${destination} ${ARGN})
  set(generated_files ${generated_files} ${share}/${file} PARENT_SCOPE)
endfunction()

install_generated(man rewright.1 ${CMAKE_INSTALL_MANDIR}/man1)
install_generated(bash rewright.bash ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
                  RENAME rewright)
install_generated(fish rewright.fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
install_generated(zsh _rewright ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
add_custom_target(manual ALL DEPENDS ${generated_files})

install(TARGETS rewright)
install(FILES docs/transform.schema.json DESTINATION ${CMAKE_INSTALL_DATADIR}/rewright)
install(FILES README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_CONTACT "The rewright developers")
set(CPACK_PACKAGE_DESCRIPTION
    "rewright changes code, comments, docs, links and paths across a repository in one run,\n"
    "which can be previewed as a diff, lands whole or not at all, and can be undone.")
string(JOIN "" CPACK_PACKAGE_DESCRIPTION ${CPACK_PACKAGE_DESCRIPTION})
set(CPACK_SYSTEM_NAME ${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/DebianLayout.cmake)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "codespell, git, wamerican-huge | wordlist")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS less)
include(CPack)
