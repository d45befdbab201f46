# The fuzzers are guided by the coverage of core and protocol. The same objects go into the sanitized tests.
get_target_property(core_layers core LAYERS)
foreach(layer ${core_layers} protocol)
  target_compile_options(${layer} PRIVATE -fsanitize-coverage=inline-8bit-counters,pc-table)
endforeach()

add_custom_target(fuzzers)
foreach(name chapter edits formula framing json rule sheet workbook)
  add_executable(fuzz-${name} ${name}.cpp)
  target_link_libraries(fuzz-${name} PRIVATE test-support protocol)
  target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers fuzz-${name})
  list(APPEND programs fuzz-${name})
endforeach()

# Only the layers that the tests spend their time in repay optimising. They are linked first, because the linker keeps
# the first copy of an inline function, and with the tests' own copies everything runs at half the speed.
foreach(folder text syntax index format model compute balance)
  target_compile_options(core-${folder} PRIVATE -O1)
  foreach(program unit-tests opengdd-lsp ${programs})
    target_link_options(${program} PRIVATE $<TARGET_OBJECTS:core-${folder}>)
  endforeach()
endforeach()
