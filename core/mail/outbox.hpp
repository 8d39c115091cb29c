#pragma once

#include "core/base/loop.hpp"
#include "core/db/committer.hpp"
#include "core/db/database.hpp"
#include "core/ports/destination.hpp"

namespace core {

// The only way out. An effect is committed with the decision that caused it, and delivered later.
//
//   pending -> sending -> sent
//                      -> failed, and sending again after a backoff
//                      -> dead: refused, or out of attempts
//                      -> unknown: it may have arrived, and repeating it is not safe
//
// Dead and unknown effects raise an incident and hold up nothing behind them.
class Outbox {
 public:
  Outbox(Database& db, Committer& committer, const Clock& clock)
      : db_(db), committer_(committer), clock_(clock) {}

  // `role` owns the incident, should there be one.
  void add(Changes& changes, Id tenant, Id case_id, std::string_view role, const Effect& effect);

  // A person's decision on a dead or unknown effect: to send it again, or to leave it as it is.
  Result<void> settle_by_hand(Id tenant, Id id, bool send_again);

  // Delivers the next due effect of each address, and returns whether there was any. On each node,
  // one thread at a time may call it for a name.
  bool deliver(const std::string& name, Destination& destination);

  // Rings when there is something to deliver.
  Bell& bell() { return bell_; }

 private:
  Database& db_;
  Committer& committer_;
  const Clock& clock_;
  Bell bell_;
};

}  // namespace core
