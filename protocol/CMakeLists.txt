add_layer(protocol)
target_link_libraries(protocol PUBLIC nlohmann_json::nlohmann_json)
