# CPack runs this on the staged files. Debian compresses man pages, and its zsh does not look in
# /usr/share/zsh/site-functions.
if(CPACK_GENERATOR STREQUAL DEB)
  set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)
  file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
  execute_process(COMMAND gzip -9n ${share}/man/man1/rewright.1 COMMAND_ERROR_IS_FATAL ANY)
endif()
