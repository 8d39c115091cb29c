find_package(pugixml REQUIRED)

quayside_module(workflow_runtime
  USES core
  LIBRARIES pugixml::pugixml PkgConfig::re2 bidgcc000 cctz utf8proc)

# Three translation units rather than one, so that they compile side by side.
set_target_properties(workflow_runtime PROPERTIES UNITY_BUILD_MODE GROUP)
get_target_property(sources workflow_runtime SOURCES)
foreach(source ${sources})
  set(group rest)
  if(source MATCHES "^(feel|engine)/")
    set(group ${CMAKE_MATCH_1})
  endif()
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
endforeach()
