find_package(pugixml REQUIRED)

quayside_module(workflow_runtime
  USES core
  LIBRARIES pugixml::pugixml PkgConfig::re2 bidgcc000 cctz utf8proc)

# Three translation units rather than one, so that they compile side by side.
quayside_unity_groups(workflow_runtime feel engine)
