# What `cmake --install` installs, and how CPack packs it.

include(GNUInstallDirs)

install(TARGETS opengdd-lsp)
install(FILES CHANGELOG.md LICENSE THIRD-PARTY-NOTICES.txt TYPE DOC)
if(OPENGDD_RUNTIME_NOTICES)
  install(FILES "${OPENGDD_RUNTIME_NOTICES}" TYPE DOC RENAME THIRD-PARTY-NOTICES-mingw-w64.txt)
endif()
install(DIRECTORY examples TYPE DOC)
install(FILES docs/opengdd-lsp.1 DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
# The program writes its own completion scripts. One for another system cannot be run, so PowerShell asks it at start-up.
if(WIN32)
  file(WRITE "${PROJECT_BINARY_DIR}/opengdd-lsp.ps1" "opengdd-lsp completion powershell | Out-String | Invoke-Expression\n")
  install(FILES "${PROJECT_BINARY_DIR}/opengdd-lsp.ps1" DESTINATION "${CMAKE_INSTALL_DATADIR}/powershell")
elseif(NOT CMAKE_CROSSCOMPILING)
  function(install_completion shell folder name)
    set(script "${PROJECT_BINARY_DIR}/completion.${shell}")
    install(CODE "execute_process(COMMAND \"$<TARGET_FILE:opengdd-lsp>\" completion ${shell} OUTPUT_FILE \"${script}\"
                                  COMMAND_ERROR_IS_FATAL ANY)")
    install(FILES "${script}" DESTINATION "${CMAKE_INSTALL_DATADIR}/${folder}" RENAME "${name}")
  endfunction()
  install_completion(bash bash-completion/completions opengdd-lsp)
  install_completion(fish fish/vendor_completions.d opengdd-lsp.fish)
  install_completion(powershell powershell opengdd-lsp.ps1)
  # Debian's zsh looks in the first under /usr, and every zsh in the second under its own prefix or /usr/local.
  install_completion(zsh zsh/vendor-completions _opengdd-lsp)
  install_completion(zsh zsh/site-functions _opengdd-lsp)
endif()
# Neovim looks here by itself under /usr, /usr/local and ~/.local; Emacs does under the first two.
install(DIRECTORY editors/neovim/ DESTINATION "${CMAKE_INSTALL_DATADIR}/nvim/site/pack/opengdd/start/opengdd")
install(DIRECTORY editors/emacs/ DESTINATION "${CMAKE_INSTALL_DATADIR}/emacs/site-lisp")

string(TOLOWER "${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" platform)
set(CPACK_PACKAGE_FILE_NAME "${PROJECT_NAME}-${PROJECT_VERSION}-${platform}")
set(CPACK_PACKAGE_CONTACT "The opengdd-lsp contributors")
set(CPACK_PACKAGE_DESCRIPTION
    "Checks a game design as it is typed, in any editor that speaks the Language
Server Protocol, and from the command line. Includes plugins for Neovim and
Emacs.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
if(WIN32)
  set(CPACK_GENERATOR ZIP)
else()
  set(CPACK_GENERATOR TGZ)
endif()
include(CPack)
