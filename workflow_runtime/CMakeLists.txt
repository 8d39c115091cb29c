find_package(pugixml REQUIRED)

quayside_module(workflow_runtime USES core LIBRARIES pugixml::pugixml PkgConfig::re2)
