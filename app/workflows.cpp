#include "app/workflows.hpp"

#include <sched.h>

#include "core/base/files.hpp"
#include "roles/members.hpp"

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
      runtime(committer, {[this](workflow_runtime::Job job) { runner.offer(std::move(job)); },
                          std::move(on_ended), roles::members_of}),
      instances(toolbox.db, committer, runtime),
      runner(committer, runtime, outbox, toolbox, std::move(executors), clock, work_threads()),
      keeper(runtime, toolbox.documents),
      dispatcher_(toolbox.db, committer, runtime, clock),
      dispatching_(core::start_loop("dispatcher", runtime.bell(),
                                    [this] { return dispatcher_.dispatch(); })) {}

// The runner and the committer call each other, so both stop before either is destroyed.
Workflows::~Workflows() {
  dispatching_ = {};
  runner.stop();
  committer.stop();
}

}  // namespace app
