add_layer(workspace server/workspace)
target_link_libraries(workspace PUBLIC core nlohmann_json::nlohmann_json)
target_compile_definitions(workspace PUBLIC OPENGDD_LSP_VERSION="${PROJECT_VERSION}")

add_layer(lsp server/lsp)
target_link_libraries(lsp PUBLIC workspace protocol)

add_layer(cli server/cli)
target_link_libraries(cli PUBLIC workspace PRIVATE CLI11::CLI11)

add_layer(native server/native)
target_link_libraries(native PUBLIC lsp cli asio::asio spdlog::spdlog Threads::Threads)
# No other layer has threads.
if(OPENGDD_SANITIZER STREQUAL "thread")
  target_compile_options(native PUBLIC -fsanitize=thread)
  target_link_options(native PUBLIC -fsanitize=thread)
endif()
if(WIN32)
  target_compile_definitions(native PUBLIC NOMINMAX WIN32_LEAN_AND_MEAN NOGDI _WIN32_WINNT=0x0A00)
  target_link_libraries(native PUBLIC ws2_32 mswsock shell32)
endif()

add_executable(opengdd-lsp native/main.cpp)
target_link_libraries(opengdd-lsp PRIVATE native)
