// Who changed what. Every route that can change something is logged unless it is excused here, and
// no body is kept unless it is known to hold no secret.
#include "app/api/audit.hpp"

#include "app/api/api.hpp"
#include "app/api/listing.hpp"

namespace app {
namespace {

constexpr std::string_view audited_prefix = "/api/v1/";
constexpr std::size_t audited_body_bytes_max = 4096;

// Drafts change nothing. The rest is the day's traffic, which messages and instances record.
const std::vector<std::string_view> unaudited_routes = {"drafts/", "chat/", "publish/", "tasks/"};

const std::vector<std::string_view> routes_with_plain_bodies = {
    "alerts/",   "cases/", "customers/", "drivers/", "groups/", "incidents/", "instances/",
    "messages/", "pause",  "senders",    "settings", "sheet/",  "trucks/",    "users/"};

bool is_below(const std::vector<std::string_view>& starts, std::string_view route) {
  return std::ranges::any_of(starts, [&](auto start) { return route.starts_with(start); });
}

bool is_audited(const Route& route) {
  if (route.method == "GET" || route.callers == Route::For::anyone ||
      !route.pattern.starts_with(audited_prefix))
    return false;
  const auto path = route.pattern.substr(audited_prefix.size());
  return path != "instances" && !path.ends_with("/pull") && !path.ends_with("/ack") &&
         !is_below(unaudited_routes, path);
}

// Of a BPMN file, the version of each process that it made.
std::optional<std::string> kept_body(std::string_view route, const core::Request& request,
                                     const core::Response& response) {
  if (route == "deployments") {
    const auto deployment = core::Json::parse(response.body);
    auto versions = core::Json::object();
    for (const auto& one : deployment.at("processes"))
      versions[one.at("process")] = one.at("version");
    return versions.dump();
  }
  if (!is_below(routes_with_plain_bodies, route) || request.body.size() > audited_body_bytes_max)
    return std::nullopt;
  const auto json = request.json();
  return json ? std::optional(json->dump()) : std::nullopt;
}

const View audit_view = {"audit_log", "entry", R"(json_build_object(
  'id', entry.id, 'user', entry.user_name, 'method', entry.method, 'route', entry.route,
  'parameters', entry.parameters, 'body', entry.body, 'status', entry.status,
  'at', entry.happened_at))"};

core::Result<core::Response> list_audit(core::Database& db, const core::Request& request) {
  return Listing(db, audit_view, request.tenant)
      .filter(request, "user", "entry.user_name = ?")
      .page(request);
}

}  // namespace

void write_audit(Services& services, const core::Request& request, std::string_view route,
                 const core::Response& response) {
  auto parameters = core::Json::object();
  for (const auto& [name, value] : request.parameters) {
    if (route.contains("{" + name + "}")) parameters[name] = value;
  }
  services.db.query(R"(
    INSERT INTO audit_log (tenant_id, user_name, method, route, parameters, body, status, happened_at)
    VALUES ($1, $2, $3, $4, $5, $6, $7, $8))",
                    {request.tenant, request.user, request.method, route, parameters.dump(),
                     kept_body(route, request, response), response.status, services.clock.now()});
}

void add_audit_routes(Routes& routes, Services& services) {
  for (auto& route : routes) {
    if (!is_audited(route)) continue;
    route.handler = [&services, path = route.pattern.substr(audited_prefix.size()),
                     handler = std::move(route.handler)](const core::Request& request) {
      auto response = handler(request);
      const bool was_a_preview =
          request.parameter("dry_run") == "true" && path == "bookings/import";
      if (response && response->status < 400 && !was_a_preview)
        write_audit(services, request, path, *response);
      return response;
    };
  }
  routes.push_back({"GET", "/api/v1/audit", std::bind_front(list_audit, std::ref(services.db)),
                    Route::For::admin});
}

}  // namespace app
