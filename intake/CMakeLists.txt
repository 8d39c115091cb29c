quayside_module(intake USES core LIBRARIES PkgConfig::re2)
