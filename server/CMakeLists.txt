add_layer(workspace server/workspace)
target_link_libraries(workspace PUBLIC core nlohmann_json::nlohmann_json)
target_compile_definitions(workspace PUBLIC OPENGDD_LSP_VERSION="${PROJECT_VERSION}")

add_layer(operations server/operations)
target_link_libraries(operations PUBLIC workspace)

add_layer(lsp server/lsp)
target_link_libraries(lsp PUBLIC operations protocol)

add_layer(mcp server/mcp)
target_link_libraries(mcp PUBLIC operations protocol)

add_layer(cli server/cli)
target_link_libraries(cli PUBLIC operations PRIVATE mcp CLI11::CLI11)

if(EMSCRIPTEN)
  add_subdirectory(wasm)
else()
  add_subdirectory(native)
endif()
