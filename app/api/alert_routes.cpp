// Where each role is told of its work.
#include <fmt/core.h>

#include "app/api/api.hpp"
#include "app/api/listing.hpp"

namespace app {
namespace {

constexpr std::string_view alert_route_json =
    "json_build_object('role', role, 'to', target, 'fallback', fallback)";

core::Result<core::Response> list_alert_routes(core::Database& db, const core::Request& request) {
  const auto rows = db.query(fmt::format(R"(
    SELECT json_build_object('items', coalesce(json_agg({} ORDER BY role), '[]'), 'next', NULL)
    FROM alert_routes WHERE tenant_id = $1)",
                                         alert_route_json),
                             {request.tenant});
  return json_text_response(rows.front().text(0));
}

core::Result<core::Response> put_alert_route(Services& services, const core::Request& request) {
  const auto body = json_body(request, R"({"required": ["to"], "additionalProperties": false,
    "properties": {"to": {"type": "string", "maxLength": 250},
                   "fallback": {"type": "string", "maxLength": 250}}})");
  if (!body) return std::unexpected(body.error());
  const std::string role(request.parameter("role"));
  if (const auto known = require_in_catalog(services, request.tenant, role); !known) {
    return std::unexpected(known.error());
  }
  for (const auto& target : *body) {
    const auto found = services.alerts.find_target(request.tenant, target);
    if (!found) return core::fail(core::Fault::invalid, found.error().message);
  }
  const auto fallback = body->value("fallback", core::Json()).get<std::optional<std::string>>();
  const auto rows = services.db.query(fmt::format(R"(
    INSERT INTO alert_routes VALUES ($1, $2, $3, $4)
    ON CONFLICT (tenant_id, role) DO UPDATE SET target = $3, fallback = $4 RETURNING {})",
                                                  alert_route_json),
                                      {request.tenant, role, body->value("to", ""), fallback});
  return json_text_response(rows.front().text(0));
}

core::Result<core::Response> remove_alert_route(core::Database& db, const core::Request& request) {
  db.query("DELETE FROM alert_routes WHERE (tenant_id, role) = ($1, $2)",
           {request.tenant, request.parameter("role")});
  return core::Response();
}

}  // namespace

void add_alert_routes(Routes& routes, Services& services) {
  const auto db = std::ref(services.db);
  routes.push_back({"GET", "/api/v1/alerts", std::bind_front(list_alert_routes, db)});
  routes.push_back({"PUT", "/api/v1/alerts/{role}",
                    std::bind_front(put_alert_route, std::ref(services)), Route::For::admin});
  routes.push_back({"DELETE", "/api/v1/alerts/{role}", std::bind_front(remove_alert_route, db),
                    Route::For::admin});
}

}  // namespace app
