quayside_module(roles USES core)
