# The target `page-files`: the scripts and the style of the page that `render` writes, as files for C++ to include.
# esbuild and the libraries are the system's, or those that npm has put in build/page-tools (docs/editors.md).

set(page_tools "${PROJECT_SOURCE_DIR}/build/page-tools/node_modules")
file(GLOB esbuild_folders "${page_tools}/@esbuild/*")
find_program(OPENGDD_ESBUILD esbuild HINTS ${esbuild_folders} PATH_SUFFIXES bin NO_CMAKE_FIND_ROOT_PATH)
find_path(OPENGDD_NODE_MODULES markdown-it/package.json HINTS "${page_tools}" /usr/share/nodejs NO_CMAKE_FIND_ROOT_PATH)
if(NOT OPENGDD_ESBUILD OR NOT EXISTS "${OPENGDD_NODE_MODULES}/dompurify")
  message(FATAL_ERROR "The build needs esbuild, markdown-it, DOMPurify and KaTeX. Install Debian's esbuild, "
                      "node-markdown-it, libjs-punycode, node-dompurify and libjs-katex, or run: "
                      "npm install --prefix build/page-tools esbuild@0.28 markdown-it@14 dompurify@3 katex@0.16")
endif()

set(generated "${PROJECT_BINARY_DIR}/generated")
set(page_files page_script page_style sanitizer_script mathematics_script)
list(TRANSFORM page_files REPLACE ".+" "${generated}/core/document/\\0.inc")
file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/core/document/web/*")
add_custom_command(
  OUTPUT ${page_files}
  COMMAND "${CMAKE_COMMAND}" "-DESBUILD=${OPENGDD_ESBUILD}" "-DNODE_MODULES=${OPENGDD_NODE_MODULES}"
          "-DOUTPUT=${generated}/core/document" -P "${CMAKE_CURRENT_LIST_DIR}/bundle-page.cmake"
  DEPENDS ${page_sources} "${PROJECT_SOURCE_DIR}/core/compute/chart.css" "${CMAKE_CURRENT_LIST_DIR}/bundle-page.cmake"
  COMMENT "Bundling the page's script and style"
  VERBATIM)
add_custom_target(page-files DEPENDS ${page_files})
