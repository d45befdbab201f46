find_package(Threads REQUIRED)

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

add_executable(opengdd-lsp main.cpp)
target_link_libraries(opengdd-lsp PRIVATE native)
