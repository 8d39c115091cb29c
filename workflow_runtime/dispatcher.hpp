#pragma once

#include "workflow_runtime/runtime.hpp"

namespace workflow_runtime {

// Takes to units what comes from outside them: timers, messages and signals, and the work of a node
// that has died. Every node may run one; a unit's version sees to it that each thing happens once.
class Dispatcher {
 public:
  Dispatcher(core::Database& db, core::Committer& committer, Runtime& runtime,
             const core::Clock& clock);

  // One round. Returns whether it did anything, so that more may be waiting. For one thread.
  bool dispatch();

 private:
  bool adopt_orphans();
  bool ring_timers();
  bool deliver_publications();
  core::Result<void> start(core::Changes& changes, const Subscriber& subscriber,
                           const Match* match);
  core::Result<void> deliver(core::Changes& changes, const Match& match);

  core::Database& db_;
  core::Committer& committer_;
  Runtime& runtime_;
  const core::Clock& clock_;
  std::chrono::sys_days history_prepared_on_;
  std::chrono::steady_clock::time_point orphans_sought_at_;
};

}  // namespace workflow_runtime
