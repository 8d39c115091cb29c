// Messages and signals between units.
//
// Publishing and subscribing each only write a row, marked as new. Matching looks at what is new on
// either side against all that is on the other, so it does not matter which commits first.
#pragma once

#include "workflow_runtime/store/subscriptions.hpp"

namespace workflow_runtime {

struct Publication {
  // "message" or "signal".
  std::string type{};
  std::string name{};
  std::string correlation_key{};
  core::Json variables{};
  // A subscription that is opened later gets it until then. In milliseconds since 1970.
  std::int64_t expires_at = 0;
  int hops = 0;
  // While one with this id waits, another is a duplicate.
  std::optional<std::string> message_id{};
};

// False, adding nothing, for a duplicate. `origin` is the unit that threw it, or 0.
bool add_publication(core::Changes& changes, UnitId origin, const Publication& publication);

// Has messages that could not start the process while this unit ran tried again.
void release_start_key(core::Changes& changes, const Unit& unit);

struct Match {
  Subscriber subscriber;
  core::Id publication;
  std::string receiver;
  std::string correlation_key;
  core::Json variables;
  int hops;
};

// One look at what is new.
class Matching {
 public:
  Matching(core::Connection& db, core::Time now);

  // The oldest publication first.
  const std::vector<Match>& matches() const { return matches_; }

  // What it looked at and found no match for is no longer new, and what has expired can go. Returns
  // whether there may be more to look at.
  bool close(core::Connection& db) const;

 private:
  core::Time now_;
  std::vector<core::Id> publications_;
  std::vector<core::Id> looks_;
  std::vector<core::Id> subscriptions_;
  std::vector<Match> matches_;
  bool saw_all_ = true;
};

// Fails if the receiver has had the publication, or it is gone.
core::Result<void> add_receipt(core::Changes& changes, const Match& match);

}  // namespace workflow_runtime
