#include "app/api/rights.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/records/incidents.hpp"
#include "roles/members.hpp"

namespace app {

core::Result<void> require_role(core::Database& db, core::Id tenant, const std::string& user,
                                const std::vector<std::string>& roles) {
  if (user == admin_user) return {};
  const auto held = roles::roles_of(*db.borrow(), tenant, user);
  if (held.contains(core::supervisor) ||
      std::ranges::any_of(roles, [&](const auto& role) { return held.contains(role); }))
    return {};
  return core::fail(core::Fault::forbidden,
                    fmt::format("{} does not have the role {}.", user, fmt::join(roles, " or ")));
}

core::Handler for_roles(core::Database& db, std::vector<std::string> roles, core::Handler handler) {
  return [&db, roles = std::move(roles), handler = std::move(handler)](
             const core::Request& request) -> core::Result<core::Response> {
    if (const auto allowed = require_role(db, request.tenant, request.user, roles); !allowed)
      return std::unexpected(allowed.error());
    return handler(request);
  };
}

bool sees_money(Services& services, const core::Request& request) {
  if (request.user == admin_user) return true;
  const auto held = roles::roles_of(*services.db.borrow(), request.tenant, request.user);
  return std::ranges::any_of(
      services.current<roles::Catalog>(request.tenant).roles, [&](const auto& role) {
        return held.contains(role.first) && role.second.context.contains("money");
      });
}

core::Handler for_money(Services& services, core::Handler handler) {
  return [&services, handler = std::move(handler)](
             const core::Request& request) -> core::Result<core::Response> {
    if (!sees_money(services, request))
      return core::fail(core::Fault::forbidden, "None of your roles sees money.");
    return handler(request);
  };
}

}  // namespace app
