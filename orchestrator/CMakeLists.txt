quayside_module(orchestrator
  USES core intake workflow_runtime roles executors
  LIBRARIES PkgConfig::re2)
