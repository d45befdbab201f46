file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(module ${sources})
target_link_libraries(module PRIVATE lsp cli embind)
set_target_properties(module PROPERTIES SUFFIX .js)
# The module reaches the world only through the objects that module.ts describes, so one build serves Node.js too.
target_link_options(module PRIVATE --no-entry -sMODULARIZE -sENVIRONMENT=web -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0
                    -sINCOMING_MODULE_JS_API=instantiateWasm -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB)
# The code is optimised as it is compiled. Above -O1 the link would also run Binaryen, and conda-forge's is too old.
target_link_options(module PRIVATE -O1 -sASSERTIONS=0 LINKER:--strip-all LINKER:--compress-relocations)
