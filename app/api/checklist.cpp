// How far a tenant has come in setting up. It is read off the records, so nobody ticks anything.
#include "app/api/api.hpp"
#include "app/api/listing.hpp"

namespace app {

void add_checklist_routes(Routes& routes, Services& services) {
  const auto show = [&db = services.db](const core::Request& request) {
    const auto rows = db.query(R"(SELECT json_build_object(
      'drivers_group', EXISTS (SELECT FROM groups WHERE (tenant_id, purpose) = ($1, 'drivers')),
      'customer_group', EXISTS (SELECT FROM groups WHERE (tenant_id, purpose) = ($1, 'customer')),
      'booking', EXISTS (SELECT FROM cases WHERE tenant_id = $1),
      'album', EXISTS (SELECT FROM messages
                       WHERE tenant_id = $1 AND case_id IS NOT NULL AND photos <> '[]'),
      'password', EXISTS (SELECT FROM passwords WHERE (tenant_id, user_name) = ($1, $2)),
      'users', EXISTS (SELECT FROM role_members WHERE tenant_id = $1),
      'channel', EXISTS (SELECT FROM channel_sessions WHERE tenant_id = $1 AND kind <> 'email'),
      'alerts', EXISTS (SELECT FROM alert_routes WHERE tenant_id = $1)))",
                               {request.tenant, admin_user});
    return json_text_response(rows.front().text(0));
  };
  routes.push_back({"GET", "/api/v1/checklist", show, Route::For::admin});
}

}  // namespace app
