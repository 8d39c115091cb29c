quayside_module(gateway USES core)
