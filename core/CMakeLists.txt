find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(core_libraries REQUIRED IMPORTED_TARGET libpq libcrypto libcurl libsodium libutf8proc)

quayside_module(core LIBRARIES PkgConfig::core_libraries PkgConfig::re2 csv cctz)
target_link_libraries(core PUBLIC fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)

pkg_check_modules(workbook_libraries REQUIRED IMPORTED_TARGET libzip pugixml xlsxwriter)
target_link_libraries(core PRIVATE PkgConfig::workbook_libraries)
