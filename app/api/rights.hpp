// What a user's roles let them do and see. The admin answers for every role.
#pragma once

#include "app/api/listing.hpp"
#include "app/services.hpp"

namespace app {

// The Supervisor may stand in for any role.
core::Result<void> require_role(core::Database& db, core::Id tenant, const std::string& user,
                                const std::vector<std::string>& roles);

// Refuses callers who have none of the roles.
core::Handler for_roles(core::Database& db, std::vector<std::string> roles, core::Handler handler);

// Whether the context profile of one of the caller's roles has money in it.
bool sees_money(Services& services, const core::Request& request);

// Refuses callers who do not see money.
core::Handler for_money(Services& services, core::Handler handler);

// Finance's tasks hold amounts.
inline Listing& without_money(Listing& tasks, bool with_money) {
  return tasks.where("? OR task.role <> 'finance'", with_money);
}

}  // namespace app
