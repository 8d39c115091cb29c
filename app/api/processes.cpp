// Deploying processes, and the tenant's users.
#include <fmt/core.h>

#include "app/api/api.hpp"
#include "app/api/views.hpp"
#include "core/base/crypto.hpp"
#include "core/base/text.hpp"
#include "roles/members.hpp"

namespace app {
namespace {

// Above the reader's own limit, so that it is the one to name it.
constexpr std::size_t bpmn_bytes_max = std::size_t{6} << 20;

core::Result<core::Response> deploy_file(Services& services, const core::Request& request) {
  const auto model =
      workflow_runtime::read_bpmn(request.body, std::string(request.parameter("role")));
  auto findings = core::Json::array();
  for (const auto& one : model.findings) {
    findings.push_back({{"severity", one.is_error() ? "error" : "warning"},
                        {"line", one.line},
                        {"element", one.element},
                        {"message", one.text()}});
  }
  if (const auto runs = model.runnable(); !runs)
    return core::problem(422, runs.error().message, {{"findings", findings}});
  for (const auto& process : model.processes) {
    const auto known = process.role.empty()
                           ? core::Result<void>()
                           : require_in_catalog(services, request.tenant, process.role);
    if (!known) return std::unexpected(known.error());
  }
  const auto db = services.db.borrow();
  const auto deployed = db->attempt(
      [&] { return workflow_runtime::deploy(*db, publisher_of(services, request), model); });
  if (!deployed) return std::unexpected(deployed.error());
  services.workflows.runtime.bell().ring();
  auto processes = core::Json::array();
  for (const auto& [process, version, is_new] : *deployed) {
    processes.push_back({{"process", process}, {"version", version}, {"new", is_new}});
  }
  return core::json_response({{"processes", processes}, {"findings", findings}});
}

core::Result<core::Response> list_versions(core::Database& db, const core::Request& request) {
  return Listing(db, views::process_version, request.tenant)
      .where("version.kind = ?", workflow_runtime::Definition::kind)
      .filter(request, "process", "version.name = ?")
      .page(request);
}

core::Result<core::Response> download_version(core::Database& db, const core::Request& request) {
  const auto rows = db.query(
      "SELECT body FROM documents WHERE (tenant_id, kind, name, version) = ($1, $2, $3, $4)",
      {request.tenant, workflow_runtime::Definition::kind, request.parameter("process"),
       core::parse_integer(request.parameter("version")).value_or(0)});
  if (rows.empty()) return core::fail(core::Fault::not_found, "There is no such version.");
  return core::Response{
      200, "application/xml", rows.front().text(0), {{"Content-Disposition", "attachment"}}};
}

core::Result<core::Response> list_users(core::Database& db, const core::Request& request) {
  const auto rows = db.query(R"(
    SELECT json_build_object('next', NULL, 'items', coalesce(json_agg(one ORDER BY name), '[]'))
    FROM (SELECT user_name AS name, array_agg(role ORDER BY role) AS roles FROM role_members
          WHERE tenant_id = $1 GROUP BY 1) AS one)",
                             {request.tenant});
  return json_text_response(rows.front().text(0));
}

core::Result<core::Response> put_user(Services& services, const core::Request& request) {
  const auto body = json_body(request, R"({"required": ["roles"],
    "properties": {"roles": {"type": "array", "maxItems": 50, "items": {"type": "string"}}}})");
  if (!body) return std::unexpected(body.error());
  const auto user = request.parameter("user");
  if (core::count_letters(user) > 100)
    return core::fail(core::Fault::invalid, "A user's name has at most 100 characters.");
  for (const auto& role : body->at("roles")) {
    if (const auto known = require_in_catalog(services, request.tenant, role); !known)
      return std::unexpected(known.error());
  }
  const auto db = services.db.borrow();
  db->transaction([&] { roles::set_roles(*db, request.tenant, user, body->at("roles")); });
  return core::Response();
}

core::Result<core::Response> add_user_token(Services& services, const core::Request& request) {
  const Caller caller{request.tenant, std::string(request.parameter("user"))};
  if (!services.access.may_call(caller))
    return core::fail(core::Fault::not_found, "There is no such user. Give them a role first.");
  const auto token = core::new_secret();
  services.access.add_token(caller, token);
  return core::json_response({{"token", token}}, 201);
}

}  // namespace

core::Result<void> require_in_catalog(Services& services, core::Id tenant, const std::string& role) {
  if (services.current<roles::Catalog>(tenant).roles.contains(role)) return {};
return core::fail(core::Fault::invalid, fmt::format("The catalog has no role {:.80}.", role));
}

void add_process_routes(Routes& routes, Services& services) {
  const auto all = std::ref(services);
  const auto db = std::ref(services.db);
  routes.push_back({"POST", "/api/v1/deployments", std::bind_front(deploy_file, all),
                    Route::For::admin, bpmn_bytes_max});
  routes.push_back({"GET", "/api/v1/processes", std::bind_front(list_versions, db)});
  routes.push_back(
      {"GET", "/api/v1/processes/{process}/{version}", std::bind_front(download_version, db)});
  routes.push_back({"GET", "/api/v1/users", std::bind_front(list_users, db)});
  routes.push_back(
      {"PUT", "/api/v1/users/{user}", std::bind_front(put_user, all), Route::For::admin});
  routes.push_back({"POST", "/api/v1/users/{user}/tokens", std::bind_front(add_user_token, all),
                    Route::For::admin});
}

}  // namespace app
