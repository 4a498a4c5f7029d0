# What `cmake --install` and CPack deliver. The program writes its own manual and completions.
include(GNUInstallDirs)

set(share ${PROJECT_BINARY_DIR}/share)
set(generated_files "")
# An emulator can run that one without the other machine's libraries.
set(writer rewright)
if(CMAKE_CROSSCOMPILING AND TARGET rewright_static)
  set(writer rewright_static)
endif()
function(install_generated what file destination)
  add_custom_command(OUTPUT ${share}/${file} DEPENDS ${writer}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${share}
    COMMAND ${writer} generate ${what} > ${share}/${file})
  install(FILES ${share}/${file} DESTINATION ${destination} ${ARGN})
  set(generated_files ${generated_files} ${share}/${file} PARENT_SCOPE)
endfunction()

install_generated(man rewright.1 ${CMAKE_INSTALL_MANDIR}/man1)
install_generated(bash rewright.bash ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
                  RENAME rewright)
install_generated(fish rewright.fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
install_generated(zsh _rewright ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
add_custom_target(manual ALL DEPENDS ${generated_files})

install(TARGETS rewright COMPONENT program)
if(TARGET rewright_static)
  install(TARGETS rewright_static COMPONENT static EXCLUDE_FROM_ALL)
endif()
install(FILES docs/transform.schema.json DESTINATION ${CMAKE_INSTALL_DATADIR}/rewright)
install(FILES README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

# The licences of the code that may be linked in, as far as this system has their texts.
set(licences ${CMAKE_INSTALL_DOCDIR}/licences)
get_property(unpacked_packages GLOBAL PROPERTY UNPACKED_PACKAGES)
list(REMOVE_DUPLICATES unpacked_packages)
foreach(package IN LISTS unpacked_packages)
  install(FILES ${PROJECT_BINARY_DIR}/${package}/package/LICENSE DESTINATION ${licences}
          RENAME ${package})
endforeach()
foreach(package IN ITEMS libboost-program-options*.*-dev libc6-dev libexpat1-dev libfmt-dev
    libhyperscan-dev libpcre2-dev libstdc++6 libtomlplusplus-dev libutf8proc-dev libvectorscan-dev
    libxxhash-dev libyaml-dev nlohmann-json3-dev)
  file(GLOB folders RELATIVE /usr/share/doc /usr/share/doc/${package})
  foreach(folder IN LISTS folders)
    file(REAL_PATH /usr/share/doc/${folder}/copyright text)
    install(FILES ${text} DESTINATION ${licences} RENAME ${folder} OPTIONAL)
  endforeach()
endforeach()

# Makes packages/NAME.tar.gz, with the static program.
if(TARGET rewright_static)
  set(tarball rewright-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
  set(install ${CMAKE_COMMAND} --install . --strip --prefix ${PROJECT_BINARY_DIR}/${tarball})
  add_custom_target(tarball DEPENDS manual rewright_static
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${tarball}
    COMMAND ${install} --component Unspecified > /dev/null
    COMMAND ${install} --component static > /dev/null
    COMMAND ${CMAKE_COMMAND} -E make_directory packages
    COMMAND ${CMAKE_COMMAND} -E tar czf packages/${tarball}.tar.gz ${tarball})
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_CONTACT "The rewright developers")
set(CPACK_PACKAGE_DESCRIPTION
    "rewright changes code, comments, docs, links and paths across a repository in one run,\n"
    "which can be previewed as a diff, lands whole or not at all, and can be undone.")
string(JOIN "" CPACK_PACKAGE_DESCRIPTION ${CPACK_PACKAGE_DESCRIPTION})
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/DebianLayout.cmake)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "codespell, git, wamerican-huge | wordlist")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS less)
include(CPack)
