# Run by page-files.cmake, with ESBUILD, NODE_MODULES and OUTPUT. Bundles core/document/web, and writes each bundle as
# a list of C++ characters, since compilers limit the length of a string.

if(CMAKE_HOST_WIN32)
  set(ENV{NODE_PATH} "${NODE_MODULES}")
else()
  # Debian's markdown-it expects Node.js to supply punycode, and its KaTeX is packaged for browsers.
  set(ENV{NODE_PATH} "${NODE_MODULES}:/usr/share/javascript/punycode:/usr/share/javascript/katex")
endif()

function(bundle entry name)
  execute_process(
    COMMAND "${ESBUILD}" "${entry}" --bundle --minify --target=es2022,safari16 --legal-comments=inline
            --log-level=warning "--outfile=${OUTPUT}/${entry}.bundle"
    WORKING_DIRECTORY "${CMAKE_CURRENT_LIST_DIR}/../core/document/web"
    COMMAND_ERROR_IS_FATAL ANY)
  file(READ "${OUTPUT}/${entry}.bundle" bytes HEX)
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," characters "${bytes}")
  file(WRITE "${OUTPUT}/${name}" "${characters}\n")
endfunction()

bundle(page.ts page_script.inc)
bundle(libraries/sanitizer.ts sanitizer_script.inc)
bundle(libraries/mathematics.ts mathematics_script.inc)
bundle(page.css page_style.inc)
