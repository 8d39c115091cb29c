quayside_module(executors USES core roles workflow_runtime)
