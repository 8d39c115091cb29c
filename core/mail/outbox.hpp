#pragma once

#include <map>
#include <mutex>
#include <vector>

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
//   watched: it is for a watch-only group, or was withheld, so it is shown and never sent
//
// Dead and unknown effects raise an incident and hold up nothing behind them. Safe to share.
class Outbox {
 public:
  // Effects for this destination stay inside the program, so a pause does not hold them.
  static constexpr const char* internal = "orchestrator";

  Outbox(Database& db, Committer& committer, const Clock& clock)
      : db_(db), committer_(committer), clock_(clock) {}

  // `role` owns the incident, should there be one.
  void add(Changes& changes, Id tenant, Id case_id, std::string_view role, const Effect& effect);

  // The same for no case, in a transaction of the caller's own. Ring the bell after its commit.
  void add(Connection& db, Id tenant, std::string_view role, const Effect& effect);

  // A person's decision on a dead or unknown effect: to send it again or, if not, that an unknown
  // one arrived and a dead one is given up.
  Result<void> settle_by_hand(Id tenant, Id id, bool send_again);

  // What a destination says later of the try that it calls `receipt.id`. It counts only for an
  // effect whose address starts with `address_prefix`. Reports may repeat and come in any order.
  Result<void> report(Id tenant, std::string_view key, std::string_view address_prefix,
                      const Receipt& receipt);

  // While a tenant is paused its effects wait, in order. One that is being sent is finished.
  void pause(Id tenant, std::string_view user);
  void resume(Id tenant);

  // Delivers what is due at a destination, which goes by these names, and returns whether there
  // was anything. Several threads may call it, and then serve different addresses at once.
  bool deliver_any(const std::vector<std::string>& names, Destination& destination);
  bool deliver(const std::string& name, Destination& destination) {
    return deliver_any({name}, destination);
  }

  // Rings when there is something to deliver.
  Bell& bell() { return bell_; }

 private:
  // The effects that this process is delivering to one destination.
  struct InHand {
    std::mutex mutex;
    std::vector<Id> ids;
  };
  class Claim;

  Database& db_;
  Committer& committer_;
  const Clock& clock_;
  Bell bell_;
  std::mutex mutex_;
  std::map<const Destination*, InHand> in_hand_;
};

}  // namespace core
