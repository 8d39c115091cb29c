quayside_module(adapters USES core executors)
