#pragma once

#include "executors/runner.hpp"
#include "workflow_runtime/dispatcher.hpp"
#include "workflow_runtime/instances.hpp"

namespace app {

// The durable engine with its executors: all that running a workflow takes.
class Workflows {
 public:
  using OnEnded = decltype(workflow_runtime::Runtime::Listeners::unit_ended);

  Workflows(executors::Toolbox& toolbox, executors::Executors executors, const core::Clock& clock,
            OnEnded on_ended = {});
  ~Workflows();

  core::Committer committer;
  core::Outbox outbox;
  workflow_runtime::Runtime runtime;
  workflow_runtime::Instances instances;
  executors::Runner runner;
  executors::CaseKeeper keeper;

 private:
  workflow_runtime::Dispatcher dispatcher_;
  std::jthread dispatching_;
};

// How many threads suit work that keeps a core busy: one for each core, up to eight.
int work_threads();

}  // namespace app
