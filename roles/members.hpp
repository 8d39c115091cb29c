// Which users answer for each role.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "core/db/connection.hpp"

namespace roles {

// Replaces the user's roles. Call it inside a transaction.
void set_roles(core::Connection& db, core::Id tenant, std::string_view user,
               const std::vector<std::string>& roles);

std::set<std::string> roles_of(core::Connection& db, core::Id tenant, const std::string& user);

// In name order.
std::vector<std::string> members_of(core::Connection& db, core::Id tenant, const std::string& role);

}  // namespace roles
