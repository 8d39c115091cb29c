#pragma once

#include <functional>
#include <unordered_set>

#include "core/base/loop.hpp"
#include "core/db/committer.hpp"
#include "core/db/database.hpp"
#include "workflow_runtime/deployment.hpp"
#include "workflow_runtime/job.hpp"
#include "workflow_runtime/store/history.hpp"
#include "workflow_runtime/store/jobs.hpp"
#include "workflow_runtime/store/publications.hpp"

namespace workflow_runtime {

// Makes the engine durable: applies commands to stored units, and turns their records into history,
// subscriptions, human tasks, incidents and jobs.
//
// What takes Changes runs inside a command of the committer, keyed by the unit's id.
class Runtime {
 public:
  // These are called on the committer's thread; those that announce something, after the commit.
  struct Listeners {
    // A job may come twice, as after a restart. Its first result wins.
    std::function<void(Job)> job_ready;
    // With {status, variables}.
    std::function<void(core::Id unit, const core::Json& end)> unit_ended{};
    std::function<std::vector<std::string>(core::Connection&, core::Id tenant,
                                           const std::string& role)>
        members_of{};

    // Outside workers, if there are any: whether a type is theirs; what they may see of a job, or
    // false if it must fail in the local runner instead; and that one is stored for them.
    std::function<bool(core::Connection&, core::Pin, const std::string& type)> is_for_workers{};
    std::function<bool(core::Connection&, OutsideJob&)> brief_worker{};
    std::function<void(core::Id tenant, const std::string& type)> job_stored{};
  };

  Runtime(core::Committer& committer, Listeners listeners)
      : committer_(committer), listeners_(std::move(listeners)) {}

  core::Result<Unit> load(core::Changes& changes, UnitId unit);

  // As core::current_pin, read once for each round of commands.
  core::Pin current_pin(core::Changes& changes, core::Id tenant);

  // The unit, if it is still waiting for this attempt of the job. This fences off a late result.
  core::Result<Unit> load_for(core::Changes& changes, const Job& job);

  // For a new instance, pass a Unit with only its id, pin and what else sets it apart, and a Start.
  // Each of `afterwards` is applied too, unless the unit refuses it.
  core::Result<void> apply(core::Changes& changes, Unit unit, const Command& command,
                           const Operation& operation = {},
                           std::span<const Command> afterwards = {});

  // Loads, applies and commits.
  std::future<core::Result<void>> send(UnitId unit, Command command, Operation operation = {});

  // False for a duplicate.
  core::Result<bool> publish(core::Id tenant, const Publication& publication);

  // The engine's view of a revision. It reads through `db`, so it must not outlive it.
  Setting setting_at(core::Connection& db, core::Pin pin, core::Time now);

  // Rings when a message or a timer may be ready for the Dispatcher.
  core::Bell& bell() { return bell_; }

 private:
  void assign_least_loaded(core::Changes& changes, Unit& unit, const Setting& setting,
                           std::vector<Record>& records);
  void follow_up(core::Changes& changes, Unit& unit, const Setting& setting, const Record& record);
  void hand_over(core::Changes& changes, Job job);
  void offer_to_workers(core::Changes& changes, Unit& unit, const Setting& setting,
                        Activation& token);
  void wake_later(UnitId unit);

  core::Committer& committer_;
  Listeners listeners_;
  core::Documents<Definition> definitions_;
  core::Documents<Settings> settings_;
  core::Bell bell_;

  // For the committer's thread only.
  Units units_;
  core::Id pinned_round_ = 0;
  core::Pin pinned_;
  std::unordered_set<core::Id> being_woken_;
  // Each user's open tasks, counting those of the batch in hand.
  std::map<std::pair<core::Id, std::string>, int> loads_;
};

}  // namespace workflow_runtime
