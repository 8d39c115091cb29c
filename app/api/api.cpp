#include "app/api/api.hpp"

namespace app {

core::Result<core::Json> json_body(const core::Request& request, std::string_view schema) {
  auto body = request.body.empty() ? core::Json::object() : request.json();
  if (!body) return body;
  const auto fits = roles::Schema::parse(core::Json::parse(schema)).value().check(*body, "body");
  if (!fits) return std::unexpected(fits.error());
  return body;
}

core::Json operation_of(const core::Request& request, std::string_view action, core::Json details) {
  details.update({{"user", request.user}, {"action", action}});
  return details;
}

Router make_router(Services& services, core::Id demo_tenant) {
  const auto alive = [](const core::Request&) { return core::json_response({{"status", "ok"}}); };
  const auto ready = [&services, alive](const core::Request& request) {
    services.db.query("SELECT 1");
    return alive(request);
  };
  const auto openapi = [](const core::Request&) { return serve_shipped("openapi.json"); };
  Routes routes = {{"GET", "/healthz", alive, Route::For::anyone},
                   {"GET", "/readyz", ready, Route::For::anyone},
                   {"GET", "/api/v1/openapi.json", openapi, Route::For::anyone}};
  add_session_routes(routes, services, demo_tenant);
  add_user_routes(routes, services);
  add_channel_routes(routes, services);
  add_group_routes(routes, services);
  add_alert_routes(routes, services);
  add_chat_routes(routes, services);
  add_booking_routes(routes, services);
  add_case_routes(routes, services);
  add_evidence_routes(routes, services);
  add_today_routes(routes, services);
  add_finance_routes(routes, services);
  add_report_routes(routes, services);
  add_desk_routes(routes, services);
  add_directory_routes(routes, services);
  add_document_routes(routes, services);
  add_task_routes(routes, services);
  add_incident_routes(routes, services);
  add_draft_routes(routes, services);
  add_checklist_routes(routes, services);
  add_photo_routes(routes, services);
  add_sheet_routes(routes, services);
  add_process_routes(routes, services);
  add_instance_routes(routes, services);
  add_connector_routes(routes, services);
  add_subscription_routes(routes, services);
  add_payment_routes(routes, services);
  add_live_routes(routes, services);
  add_metric_routes(routes, services);
  add_worker_routes(routes, services);
  // Last, so that it sees every route.
  add_audit_routes(routes, services);
  return {std::move(routes),
          [&services](core::Request& request, Route::For callers) {
            return authenticate(services.access, request, callers);
          },
          serve_page};
}

}  // namespace app
