find_package(Threads REQUIRED)

add_layer(native server/native)
target_link_libraries(native PUBLIC lsp cli asio::asio spdlog::spdlog Threads::Threads)
target_compile_options(native PRIVATE $<$<AND:$<CONFIG:Release>,$<NOT:$<CXX_COMPILER_ID:MSVC>>>:-Os>)
if(WIN32)
  target_compile_definitions(native PUBLIC NOMINMAX WIN32_LEAN_AND_MEAN NOGDI _WIN32_WINNT=0x0A00)
  target_link_libraries(native PUBLIC ws2_32 mswsock shell32)
endif()

add_executable(opengdd-lsp main.cpp)
target_link_libraries(opengdd-lsp PRIVATE native)

# The server under ThreadSanitizer, built only on request. No other layer has threads, so they are linked as they are.
if(BUILD_TESTING)
  get_target_property(sources native SOURCES)
  get_target_property(libraries native LINK_LIBRARIES)
  add_executable(opengdd-lsp-tsan EXCLUDE_FROM_ALL main.cpp ${sources})
  # GCC warns that the sanitizer does not follow the fences in Asio.
  target_compile_options(opengdd-lsp-tsan PRIVATE -fsanitize=thread -O0 -g1 $<$<CXX_COMPILER_ID:GNU>:-Wno-tsan>)
  target_link_options(opengdd-lsp-tsan PRIVATE -fsanitize=thread)
  target_link_libraries(opengdd-lsp-tsan PRIVATE ${libraries})
endif()
