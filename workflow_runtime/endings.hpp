#pragma once

#include <unordered_map>

#include "core/base/loop.hpp"
#include "core/db/database.hpp"
#include "workflow_runtime/store/units.hpp"

namespace workflow_runtime {

// Lets callers wait for instances to end, with no thread each. Safe to share.
class Endings {
 public:
  using Moment = std::chrono::steady_clock::time_point;
  // Gets {status, variables}, or null once the wait is over. It must be quick and must not throw.
  using Listener = std::function<void(const core::Json& end)>;

  explicit Endings(core::Database& db);

  // One listener for each unit.
  void await(UnitId unit, Moment until, Listener listener);

  // For an instance that this node has ended. Those of other nodes are found within two seconds.
  void announce(core::Id unit, const core::Json& end);

 private:
  struct Waiter {
    core::Id tenant;
    Moment since;
    Moment until;
    Listener listener;
  };

  void look();

  core::Database& db_;
  std::mutex mutex_;
  std::unordered_map<core::Id, Waiter> waiters_;
  core::Bell bell_;
  std::jthread looking_;
};

}  // namespace workflow_runtime
