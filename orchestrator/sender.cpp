#include "orchestrator/sender.hpp"

#include <algorithm>

#include "core/records/customers.hpp"
#include "core/records/groups.hpp"
#include "roles/members.hpp"

namespace orchestrator {

bool Sender::is_in(const std::set<std::string>& allowed) const {
  return std::ranges::any_of(kinds,
                             [&](const std::string& kind) { return allowed.contains(kind); });
}

Sender identify(core::Connection& db, const intake::MessageEvent& message) {
  const auto& envelope = message.envelope;
  Sender sender{.name = envelope.sender_name.empty() ? envelope.sender : envelope.sender_name};
  const auto group = core::find_group(db, message.tenant, message.channel, envelope.group);
  if (!group) return sender;
  const auto link = core::find_sender(db, message.tenant, message.channel, envelope.sender);
  // A driver's report in the wrong group waits for a person, since nothing may be asked there.
  sender.may_be_driver = group->customer != 0 && link && !link->driver.empty();
  if (sender.may_be_driver) return sender;
  if (group->customer != 0) {
    sender.customer = group->customer;
    sender.customer_name = core::customer_name(db, message.tenant, group->customer);
    if (!link) sender.kinds = {"customer"};
    return sender;
  }
  auto driver = link ? link->driver : "";
  if (!link && group->anyone_drives) driver = sender.name;
  if (link && !link->user.empty()) {
    sender.name = link->user;
    sender.kinds = roles::roles_of(db, message.tenant, link->user);
  }
  if (!driver.empty()) {
    // Added if new, so that a dispatcher can name them.
    sender.driver = core::ensure_driver(db, message.tenant, driver);
    sender.name = sender.driver.name;
    sender.kinds.emplace("driver");
  }
  sender.may_be_driver = !link && driver.empty() && !group->is_office;
  return sender;
}

}  // namespace orchestrator
