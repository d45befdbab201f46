add_layer(core core)
target_link_libraries(core PUBLIC fmt::fmt tsl::robin_map PRIVATE utf8::cpp)
