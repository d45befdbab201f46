if(NOT TARGET doctest::doctest)
  find_package(doctest REQUIRED)
endif()
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)

# What the unit tests and the fuzzers share.
file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test-support STATIC ${support_sources})
target_link_libraries(test-support PUBLIC workspace)
target_compile_definitions(test-support PUBLIC PROJECT_FOLDER="${PROJECT_SOURCE_DIR}")

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(unit-tests ${unit_sources})
target_link_libraries(unit-tests PRIVATE test-support lsp cli doctest::doctest)
target_compile_definitions(unit-tests PRIVATE DOCTEST_CONFIG_SUPER_FAST_ASSERTS DOCTEST_CONFIG_USE_STD_HEADERS)
if(OPENGDD_EACH_ALONE)
  # For doctest's use of __COUNTER__.
  target_compile_options(unit-tests PRIVATE -Wno-c2y-extensions)
endif()
set_source_files_properties(unit/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# The tests' own code takes far longer to optimise than to run.
target_compile_options(unit-tests PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
add_test(NAME unit COMMAND unit-tests)

# Each of these is a folder of Python tests that drive the built program.
foreach(suite protocol conformance)
  add_test(NAME ${suite} COMMAND Python3::Interpreter -B -m unittest discover -t . -s tests/${suite}
           WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  set_tests_properties(${suite} PROPERTIES ENVIRONMENT "OPENGDD_LSP=$<TARGET_FILE:opengdd-lsp>")
endforeach()

if(OPENGDD_SANITIZE)
  add_subdirectory(fuzz)
endif()
