#pragma once

#include <string_view>
#include <vector>

#include "core/db/connection.hpp"

namespace core {

// 0 if there is none of that name.
Id find_tenant(Connection& db, std::string_view name);

// 0 if the name is taken.
Id add_tenant(Connection& db, std::string_view name);

std::vector<Id> all_tenants(Connection& db);

}  // namespace core
