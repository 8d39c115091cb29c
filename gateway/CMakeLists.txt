quayside_module(gateway USES core LIBRARIES PkgConfig::re2)
