#pragma once

#include <functional>

#include "core/db/committer.hpp"
#include "core/db/database.hpp"
#include "workflow_runtime/engine/engine.hpp"
#include "workflow_runtime/job.hpp"
#include "workflow_runtime/store/units.hpp"

namespace workflow_runtime {

// Adds a version of the file's process, unless it is the latest. Call it inside a transaction.
core::Result<void> deploy(core::Connection& db, core::Id tenant, std::string_view xml);

// Makes the engine durable: applies commands to stored units, and turns their records into history,
// human tasks, incidents and jobs.
//
// What takes Changes runs inside a command of the committer, keyed by the unit's id.
class Runtime {
 public:
  // These are called on the committer's thread, after the commit.
  struct Listeners {
    // A job may come twice, as after a restart. Its first result wins.
    std::function<void(Job)> job_ready;
    std::function<void(core::Id unit, const core::Json& variables)> unit_ended{};
  };

  Runtime(core::Database& db, core::Committer& committer, const core::Clock& clock,
          Listeners listeners);

  core::Result<Unit> load(core::Changes& changes, UnitId unit);

  // The unit, if it is still waiting for this attempt of the job. This fences off a late result.
  core::Result<Unit> load_for(core::Changes& changes, const Job& job);

  // For a new instance, pass a Unit with only its id, pin and `is_case`, and a Start.
  core::Result<void> apply(core::Changes& changes, Unit unit, const Command& command);

  // Loads, applies and commits.
  core::Result<void> send(UnitId unit, const Command& command);

  // One round of waking what is due and adopting the jobs of dead nodes. Returns whether more
  // may be waiting. For one thread at a time.
  bool sweep();

 private:
  void follow_up(core::Changes& changes, const Unit& unit, const Library& library,
                 const Record& record);
  void hand_over(core::Changes& changes, Job job);

  core::Database& db_;
  core::Committer& committer_;
  const core::Clock& clock_;
  Listeners listeners_;
  core::Documents<Definition> definitions_;
  Units units_;
  std::chrono::sys_days history_prepared_on_;
};

}  // namespace workflow_runtime
