#pragma once

#include <optional>
#include <string>

#include "core/base/result.hpp"
#include "core/db/connection.hpp"

namespace core {

// A chat group that an operator has given a purpose: drivers report in it, or one customer is told.
struct Group {
  std::string channel;
  std::string name;
  // 0 for a drivers' group.
  Id customer = 0;
  std::string language = "vi";
};

// Fails if the customer has another group.
Result<void> put_group(Connection& db, Id tenant, const Group& group);

std::optional<Group> find_group(Connection& db, Id tenant, std::string_view channel,
                                std::string_view name);

std::optional<Group> find_customer_group(Connection& db, Id tenant, Id customer);

}  // namespace core
