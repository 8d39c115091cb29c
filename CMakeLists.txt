cmake_minimum_required(VERSION 4.4)
project(quayside VERSION 0.1.0 LANGUAGES CXX)

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "Quayside needs GCC 16 or later. Set CXX to one.")
endif()

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR})
# No NDEBUG: a broken invariant should stop a release build too.
set(CMAKE_CXX_FLAGS_RELEASE -O2)
set(QUAYSIDE_DEPS ${CMAKE_SOURCE_DIR}/build/deps CACHE PATH "The inference runtime and the models")
add_compile_options(-Wall -Wextra -Werror)

include(cmake/modules.cmake)

foreach(module core gateway intake workflow_runtime roles executors orchestrator adapters app)
  add_subdirectory(${module})
endforeach()
add_subdirectory(bench EXCLUDE_FROM_ALL)

option(QUAYSIDE_TESTS "Add the modules' tests, which need GoogleTest" OFF)
if(QUAYSIDE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
