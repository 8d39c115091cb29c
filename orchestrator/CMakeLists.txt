quayside_module(orchestrator
  USES core intake workflow_runtime roles executors
  LIBRARIES PkgConfig::re2)
quayside_unity_groups(orchestrator bookings sheets)
