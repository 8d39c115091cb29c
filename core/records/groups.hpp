#pragma once

#include <optional>
#include <string>

#include "core/base/result.hpp"
#include "core/db/connection.hpp"
#include "core/ports/destination.hpp"

namespace core {

// A chat group that an operator has given a purpose: drivers report in it, the office talks in it,
// or one customer is told.
struct Group {
  std::string channel;
  std::string name;
  // 0 unless it is a customer's group.
  Id customer = 0;
  std::string language = "vi";
  bool is_office = false;
  // In a drivers' group: a sender who is not linked to anyone counts as the driver of that name.
  bool anyone_drives = false;
  // False while it is watch-only: what would be said in it is shown, and never sent.
  bool is_live = true;
};

// Something for Quayside to say in a group.
struct ChatMessage {
  // As for an Effect.
  std::string key;
  Group group;
  std::string text;
  // The id of a message in that group, or "".
  std::string quote{};
  // Evidence, by hash.
  std::vector<std::string> photos{};

  Effect effect() const;
};

// Fails if the customer has another group.
Result<void> put_group(Connection& db, Id tenant, const Group& group);

void remove_group(Connection& db, Id tenant, const Group& group);

std::optional<Group> find_group(Connection& db, Id tenant, std::string_view channel,
                                std::string_view name);

std::optional<Group> find_customer_group(Connection& db, Id tenant, Id customer);

}  // namespace core
