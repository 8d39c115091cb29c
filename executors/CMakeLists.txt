quayside_module(executors USES core)
