# The fuzzers are guided by the coverage of core and protocol. The same objects go into the sanitized tests.
get_target_property(core_layers core LAYERS)
foreach(layer ${core_layers} protocol)
  target_compile_options(${layer} PRIVATE -fsanitize-coverage=inline-8bit-counters,pc-table)
endforeach()
# Without this, they try a few inputs a second.
foreach(library ${core_layers} test-support)
  target_compile_options(${library} PRIVATE -O1)
endforeach()

add_custom_target(fuzzers)
foreach(name chapter edits formula framing json rule sheet workbook)
  add_executable(fuzz-${name} ${name}.cpp)
  target_link_libraries(fuzz-${name} PRIVATE test-support protocol)
  target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers fuzz-${name})
endforeach()
