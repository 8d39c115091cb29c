#include "app/workflows.hpp"

#include <sched.h>

#include "core/base/files.hpp"
#include "executors/outside_workers.hpp"
#include "roles/members.hpp"

namespace app {

int work_threads() {
  cpu_set_t allowed;
  core::check_call(sched_getaffinity(0, sizeof allowed, &allowed), "sched_getaffinity");
  return std::min(CPU_COUNT(&allowed), 8);
}

Workflows::Workflows(executors::Toolbox& toolbox, executors::Executors executors,
                     const core::Clock& clock)
    : endings(toolbox.db),
      jobs(toolbox.db, clock),
      committer(toolbox.db.url(), clock),
      outbox(toolbox.db, committer, clock),
      runtime(committer, listeners(toolbox)),
      instances(toolbox.db, committer, runtime),
      runner(committer, runtime, outbox, toolbox, std::move(executors), clock, work_threads()),
      keeper(runtime, toolbox.documents),
      dispatcher_(toolbox.db, committer, runtime, clock),
      counting_(core::start_loop("backlogs", never_, [this, &db = toolbox.db] {
        count_backlogs(db);
        return false;
      })) {}

void Workflows::count_backlogs(core::Database& db) {
  constexpr int waiting_jobs_max = 100'000;
  if (!was_asked_.exchange(false)) return;
  auto tenants = workflow_runtime::tenants_with_jobs(*db.borrow(), waiting_jobs_max);
  const std::scoped_lock lock(mutex_);
  backlogged_ = std::move(tenants);
}

void Workflows::start_dispatching() {
  dispatching_ =
      core::start_loop("dispatcher", runtime.bell(), [this] { return dispatcher_.dispatch(); });
}

workflow_runtime::Runtime::Listeners Workflows::listeners(executors::Toolbox& toolbox) {
  const auto catalog = [&toolbox](core::Connection& db, core::Pin pin) -> const roles::Catalog& {
    return toolbox.documents.at<roles::Catalog>(db, pin);
  };
  return {.job_ready = [this](workflow_runtime::Job job) { runner.offer(std::move(job)); },
          .unit_ended = std::bind_front(&workflow_runtime::Endings::announce, &endings),
          .members_of = roles::members_of,
          .is_for_workers =
              [catalog](core::Connection& db, core::Pin pin, const std::string& type) {
                return executors::is_for_workers(catalog(db, pin), type);
              },
          .brief_worker =
              [catalog](core::Connection& db, workflow_runtime::OutsideJob& outside) {
                return executors::brief_worker(catalog(db, outside.job.pin), outside);
              },
          .job_stored = std::bind_front(&workflow_runtime::JobQueue::announce, &jobs)};
}

core::Result<void> Workflows::admit(core::Id tenant) {
  // Enough to keep every batch full, and few enough that another tenant waits only a moment.
  constexpr int tenant_work_max = 1000;
  constexpr core::Id commands_max = 10'000;
  was_asked_ = true;
  const std::scoped_lock lock(mutex_);
  if (!backlogged_.contains(tenant) &&
      starting_[tenant] + runner.jobs_in_hand(tenant) < tenant_work_max &&
      committer.counts().waiting < commands_max)
    return {};
  ++refused_;
  return core::fail(core::Fault::unavailable,
                    "The server has as much new work as it can take. Try again.");
}

void Workflows::start(workflow_runtime::StartRequest request, core::Committer::Answer answer) {
  const auto tenant = request.pin.tenant;
  if (const auto admitted = admit(tenant); !admitted) return answer(admitted);
  const auto count = [this, tenant](int change) {
    const std::scoped_lock lock(mutex_);
    starting_[tenant] += change;
  };
  count(1);
  instances.start(std::move(request),
                  [count, answer = std::move(answer)](core::Result<void> outcome) mutable {
                    count(-1);
                    answer(std::move(outcome));
                  });
}

// The runner and the committer call each other, so both stop before either is destroyed.
Workflows::~Workflows() {
  dispatching_ = {};
  jobs.stop();
  runner.stop();
  committer.stop();
}

}  // namespace app
