#include "app/workflows.hpp"

#include <sched.h>

#include "core/base/files.hpp"

namespace app {

int work_threads() {
  cpu_set_t allowed;
  core::check_call(sched_getaffinity(0, sizeof allowed, &allowed), "sched_getaffinity");
  return std::min(CPU_COUNT(&allowed), 8);
}

Workflows::Workflows(executors::Toolbox& toolbox, executors::Executors executors,
                     const core::Clock& clock, OnEnded on_ended)
    : committer(toolbox.db.url(), clock),
      outbox(toolbox.db, committer, clock),
      runtime(toolbox.db, committer, clock,
              {[this](workflow_runtime::Job job) { runner.offer(std::move(job)); },
               std::move(on_ended)}),
      runner(committer, runtime, outbox, toolbox, std::move(executors), work_threads()),
      sweeper_(core::start_loop("sweeper", sweeper_bell_, [this] { return runtime.sweep(); })) {}

// The runner and the committer call each other, so both stop before either is destroyed.
Workflows::~Workflows() {
  sweeper_ = {};
  runner.stop();
  committer.stop();
}

}  // namespace app
