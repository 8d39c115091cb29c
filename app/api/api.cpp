#include "app/api/api.hpp"

namespace app {

Router make_router(Services& services, core::Id demo_tenant) {
  const auto alive = [](const core::Request&) { return core::json_response({{"status", "ok"}}); };
  const auto ready = [&services, alive](const core::Request& request) {
    services.db.query("SELECT 1");
    return alive(request);
  };
  const auto openapi = [](const core::Request&) { return serve_shipped("openapi.json"); };
  Routes routes = {{"GET", "/healthz", alive, false},
                   {"GET", "/readyz", ready, false},
                   {"GET", "/api/v1/openapi.json", openapi, false}};
  add_session_routes(routes, services, demo_tenant);
  add_chat_routes(routes, services);
  add_case_routes(routes, services);
  add_task_routes(routes, services);
  add_photo_routes(routes, services);
  add_sheet_routes(routes, services);
  return {std::move(routes),
          [&services](core::Request& request) { return authenticate(services.access, request); },
          serve_page};
}

}  // namespace app
