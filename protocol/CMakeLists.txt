add_layer(protocol protocol)
target_link_libraries(protocol PUBLIC nlohmann_json::nlohmann_json PRIVATE utf8::cpp)
