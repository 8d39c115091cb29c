// Deploying processes.
#include <fmt/core.h>

#include "app/api/api.hpp"
#include "app/api/views.hpp"
#include "app/models.hpp"
#include "core/base/text.hpp"

namespace app {
namespace {

core::Result<core::Response> deploy_file(Services& services, const core::Request& request) {
  const auto model =
      workflow_runtime::read_bpmn(request.body, std::string(request.parameter("role")));
  const auto findings = findings_json(model.findings);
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

// From each file's own parse, which the runtime keeps.
core::Result<core::Response> list_definitions(Services& services, const core::Request& request) {
  const auto db = services.db.borrow();
  const auto pin = core::current_pin(*db, request.tenant);
  const auto library = services.workflows.runtime.setting_at(*db, pin, {}).library;
  const auto latest = db->query(fmt::format(R"(
    SELECT DISTINCT ON (name) name, {} FROM documents version
    WHERE (tenant_id, kind) = ($1, $2) AND revision <= $3 ORDER BY name, revision DESC)",
                                            views::process_version.json),
                                {request.tenant, workflow_runtime::Definition::kind, pin.revision});
  auto items = core::Json::array();
  for (const auto& row : latest) {
    const auto& definition = *library(row.text(0));
    items.push_back(core::Json::parse(row.view(1)));
    items.back().update({{"name", definition.root().name}, {"role", definition.role}});
  }
  return core::json_response({{"items", items}, {"next", nullptr}});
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

}  // namespace

core::Result<void> require_in_catalog(Services& services, core::Id tenant,
                                      const std::string& role) {
  if (services.current<roles::Catalog>(tenant).roles.contains(role)) return {};
  return core::fail(core::Fault::invalid, fmt::format("The catalog has no role {:.80}.", role));
}

void add_process_routes(Routes& routes, Services& services) {
  const auto all = std::ref(services);
  const auto db = std::ref(services.db);
  routes.push_back({"POST", "/api/v1/deployments", std::bind_front(deploy_file, all),
                    Route::For::admin, bpmn_bytes_max});
  routes.push_back({"GET", "/api/v1/definitions", std::bind_front(list_definitions, all)});
  routes.push_back({"GET", "/api/v1/processes", std::bind_front(list_versions, db)});
  routes.push_back(
      {"GET", "/api/v1/processes/{process}/{version}", std::bind_front(download_version, db)});
}

}  // namespace app
