add_layer(core)
target_link_libraries(core PUBLIC fmt::fmt tsl::robin_map)
