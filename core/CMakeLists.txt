# A target for each folder, so that they compile side by side. scripts/check_layers.py says which may use which.
add_library(core INTERFACE)
set(below fmt::fmt tl::expected tsl::robin_map)
foreach(folder text syntax index format model compute balance language table sheet export diff merge document ide)
  add_layer(core-${folder} core/${folder})
  target_link_libraries(core-${folder} PUBLIC ${below})
  set(below core-${folder})
  set_property(TARGET core APPEND PROPERTY LAYERS core-${folder})
endforeach()
target_link_libraries(core INTERFACE ${below})

target_link_libraries(core-text PRIVATE utf8::cpp)
target_link_libraries(core-syntax PUBLIC rapidxml::rapidxml)
target_link_libraries(core-sheet PRIVATE stb::stb)

include("${PROJECT_SOURCE_DIR}/cmake/page-files.cmake")
add_dependencies(core-document page-files)
target_include_directories(core-document PRIVATE "${generated}")
