find_package(GTest REQUIRED)

# Tests need no speed of their own, and compile three times as fast without it.
add_compile_options(-O0)
add_compile_definitions(
  QUAYSIDE_SOURCE_DIR="${CMAKE_SOURCE_DIR}"
  QUAYSIDE_BINARY_DIR="${CMAKE_BINARY_DIR}")

add_library(test_support STATIC support/database_test.cpp support/node.cpp)
target_link_libraries(test_support PUBLIC app GTest::gmock_main)

foreach(module core gateway intake workflow_runtime roles executors orchestrator adapters)
  file(GLOB sources CONFIGURE_DEPENDS ${module}/*.cpp)
  add_executable(${module}_tests ${sources})
  target_link_libraries(${module}_tests PRIVATE test_support)
  set_target_properties(${module}_tests PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
  add_test(NAME ${module} COMMAND ${module}_tests --gtest_brief=1)
endforeach()

file(GLOB sources CONFIGURE_DEPENDS conformance/*.cpp)
add_executable(conformance ${sources})
target_link_libraries(conformance PRIVATE test_support PkgConfig::re2)

# Seeds come by the million, so this one is optimised.
file(GLOB sources CONFIGURE_DEPENDS simulation/*.cpp)
add_executable(simulation ${sources})
target_link_libraries(simulation PRIVATE workflow_runtime)
target_compile_options(simulation PRIVATE -O1)
