#pragma once

#include "executors/runner.hpp"
#include "workflow_runtime/dispatcher.hpp"
#include "workflow_runtime/endings.hpp"
#include "workflow_runtime/instances.hpp"
#include "workflow_runtime/job_queue.hpp"

namespace app {

// The durable engine with its executors: all that running a workflow takes.
class Workflows {
 public:
  Workflows(executors::Toolbox& toolbox, executors::Executors executors, const core::Clock& clock);
  ~Workflows();

  // Timers, messages between instances, and the work of nodes that have died.
  void start_dispatching();

  // Fails as unavailable while the tenant, or the node, has as much in hand as it can do well. It
  // is for new work only: what finishes work is always let in.
  core::Result<void> admit(core::Id tenant);

  // As Instances::start, if it is admitted.
  void start(workflow_runtime::StartRequest request, core::Committer::Answer answer);

  core::Id refused() const { return refused_; }

  workflow_runtime::Endings endings;
  workflow_runtime::JobQueue jobs;
  core::Committer committer;
  core::Outbox outbox;
  workflow_runtime::Runtime runtime;
  workflow_runtime::Instances instances;
  executors::Runner runner;
  executors::CaseKeeper keeper;

 private:
  workflow_runtime::Runtime::Listeners listeners(executors::Toolbox& toolbox);

  void count_backlogs(core::Database& db);

  std::mutex mutex_;
  // By tenant, the starts that have yet to commit.
  std::map<core::Id, int> starting_;
  std::atomic<core::Id> refused_ = 0;
  // The tenants whose workers are far behind, as counted after the last call of `admit`.
  std::set<core::Id> backlogged_;
  std::atomic<bool> was_asked_ = false;
  core::Bell never_;
  workflow_runtime::Dispatcher dispatcher_;
  std::jthread dispatching_;
  std::jthread counting_;
};

// How many threads suit work that keeps a core busy: one for each core, up to eight.
int work_threads();

}  // namespace app
