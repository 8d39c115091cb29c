#pragma once

#include <set>

#include "core/records/fleet.hpp"
#include "intake/messages.hpp"

namespace orchestrator {

// Who posted a message, as far as the tenant has said. Nothing in the message itself counts.
struct Sender {
  // "driver", "customer" or roles. Empty for someone unknown, and for staff in a customer's group,
  // who are talking to the customer.
  std::set<std::string> kinds{};
  std::string name{};
  core::Driver driver{};
  // In a customer's group.
  core::Id customer = 0;
  std::string customer_name{};
  // Unknown, in a group where drivers report.
  bool may_be_driver = false;

  bool is_in(const std::set<std::string>& allowed) const;
};

Sender identify(core::Connection& db, const intake::MessageEvent& message);

}  // namespace orchestrator
