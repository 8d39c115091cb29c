find_package(Boost 1.81 REQUIRED COMPONENTS url)
find_package(CLI11 REQUIRED)

quayside_module(app
  USES core gateway intake workflow_runtime roles executors orchestrator adapters
  LIBRARIES Boost::url PkgConfig::re2 sodium
  EXCLUDE main.cpp)
# Beast takes as long to compile as the rest of the module, so it goes beside it.
set_source_files_properties(http/server.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(quayside main.cpp)
target_link_libraries(quayside PRIVATE app CLI11::CLI11)
target_compile_definitions(quayside PRIVATE QUAYSIDE_VERSION="${PROJECT_VERSION}")
# Parsing a command line needs no speed, and optimising CLI11 takes long.
target_compile_options(quayside PRIVATE -O0)

# What the program reads at run time stands in share/ beside it.
function(share name target)
  file(MAKE_DIRECTORY ${CMAKE_BINARY_DIR}/share)
  file(CREATE_LINK ${target} ${CMAKE_BINARY_DIR}/share/${name} SYMBOLIC)
endfunction()
share(migrations ${CMAKE_SOURCE_DIR}/migrations)
share(processes ${CMAKE_SOURCE_DIR}/processes)
share(samples ${CMAKE_SOURCE_DIR}/samples)
share(dashboard ${CMAKE_SOURCE_DIR}/dashboard/dist)
share(models ${QUAYSIDE_DEPS}/models)
share(demo_day.json ${CMAKE_CURRENT_SOURCE_DIR}/demo/day.json)
share(samples.json ${CMAKE_CURRENT_SOURCE_DIR}/demo/samples.json)

file(GLOB api_parts CONFIGURE_DEPENDS api/openapi/*.json)
add_custom_command(OUTPUT ${CMAKE_BINARY_DIR}/share/openapi.json DEPENDS ${api_parts}
  COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/api/openapi/join.py ${CMAKE_BINARY_DIR}/share/openapi.json)
add_custom_target(openapi DEPENDS ${CMAKE_BINARY_DIR}/share/openapi.json)
add_dependencies(quayside openapi)
