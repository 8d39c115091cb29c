#pragma once

#include "app/hosting/server_settings.hpp"
#include "core/mail/outbox.hpp"
#include "core/records/groups.hpp"
#include "gateway/gateway.hpp"

namespace app {

// Tells each role of its open tasks and incidents: urgent ones at once, the rest as a digest.
class Alerts {
 public:
  Alerts(core::Database& db, core::Outbox& outbox, const gateway::Gateway& gateway,
         const core::Clock& clock, AlertTimes times)
      : db_(db), outbox_(outbox), gateway_(gateway), clock_(clock), times_(times) {}

  // Where an alert for this target goes. Fails unless it is an e-mail address, or a bound group
  // that is not a customer's.
  core::Result<core::Group> find_target(core::Id tenant, const std::string& target) const;

  // Puts what is due in the outbox. Nodes may call it at once.
  void send_due();

 private:
  struct Route;
  struct Item;

  void alert(core::Connection& db, const Route& route, std::vector<Item> items);
  void fall_back(core::Connection& db);

  core::Database& db_;
  core::Outbox& outbox_;
  const gateway::Gateway& gateway_;
  const core::Clock& clock_;
  AlertTimes times_;
};

}  // namespace app
