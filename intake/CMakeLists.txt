pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

quayside_module(intake USES core LIBRARIES PkgConfig::re2 PkgConfig::utf8proc)
