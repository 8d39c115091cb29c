find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

quayside_module(core)
target_link_libraries(core PUBLIC fmt::fmt nlohmann_json::nlohmann_json)
