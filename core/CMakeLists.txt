add_layer(core core)
target_link_libraries(core PUBLIC fmt::fmt tsl::robin_map PRIVATE rapidxml::rapidxml utf8::cpp)

include("${PROJECT_SOURCE_DIR}/cmake/page-files.cmake")
add_dependencies(core page-files)
target_include_directories(core PRIVATE "${generated}")
