#include <fmt/core.h>

#include "app/api/api.hpp"
#include "app/api/rights.hpp"
#include "app/api/views.hpp"

namespace app {
namespace {

namespace command = workflow_runtime::command;

core::Result<std::string> listed_instance(core::Database& db, const core::Request& request) {
  return Listing(db, views::instance, request.tenant).one(request.id(), "instance");
}

// Any variable may hold an amount.
core::Result<core::Response> show_instance(Services& services, const core::Request& request) {
  const auto listed = listed_instance(services.db, request);
  if (!listed) return std::unexpected(listed.error());
  auto described = services.workflows.instances.describe({request.tenant, request.id()});
  if (!described) return std::unexpected(described.error());
  (*described)["instance"] = core::Json::parse(*listed);
  if (!sees_money(services, request)) (*described)["variables"] = nullptr;
  return core::json_response(*described);
}

// History names elements and not their processes, so an id that two of these share is left out.
core::Result<core::Response> list_entered_processes(Services& services,
                                                    const core::Request& request) {
  if (const auto found = listed_instance(services.db, request); !found)
    return std::unexpected(found.error());
  const auto db = services.db.borrow();
  const core::Parameters unit = {request.tenant, request.id()};
  const auto root =
      db->query("SELECT revision, process FROM units WHERE (tenant_id, id) = ($1, $2)", unit);
  const core::Pin pin{request.tenant, root.front().integer(0)};
  std::set<std::string> entered = {root.front().text(1)};
  for (const auto& row : db->query(R"(
    SELECT DISTINCT line ->> 2 FROM history, json_array_elements(records::json) AS line
    WHERE (tenant_id, unit_id) = ($1, $2) AND line ->> 0 = 'entered')",
                                   unit)) {
    entered.insert(row.text(0));
  }
  const auto versions = db->query(R"(
    SELECT name, max(version) FROM documents
    WHERE (tenant_id, kind) = ($1, $2) AND revision <= $3 AND name = ANY($4) GROUP BY 1 ORDER BY 1)",
                                  {pin.tenant, workflow_runtime::Definition::kind, pin.revision,
                                   std::vector(entered.begin(), entered.end())});
  const auto library = services.workflows.runtime.setting_at(*db, pin, {}).library;
  std::map<std::string, int> holders;
  for (const auto& row : versions) {
    for (const auto& [id, element] : library(row.text(0))->elements) ++holders[id];
  }
  auto items = core::Json::array();
  for (const auto& row : versions) {
    const auto& definition = *library(row.text(0));
    auto reached = core::Json::array();
    for (const auto& [id, element] : definition.elements) {
      if (entered.contains(id) && holders.at(id) == 1) reached.push_back(id);
    }
    // Only a namesake of one of its elements may have been entered.
    if (reached.empty() && definition.id != root.front().view(1)) continue;
    items.push_back({{"process", definition.id},
                     {"name", definition.root().name},
                     {"version", row.integer(1)},
                     {"reached", reached}});
  }
  return core::json_response({{"items", items}, {"next", nullptr}});
}

core::Result<core::Response> start_instance(Services& services, const core::Request& request) {
  const auto body =
      json_body(request, R"({"required": ["process"], "additionalProperties": false, "properties": {
    "process": {"type": "string", "maxLength": 200}, "business_id": {"type": "string", "maxLength": 200},
    "variables": {"type": "object"}}})");
  if (!body) return std::unexpected(body.error());
  if (const auto admitted = services.workflows.admit(request.tenant); !admitted)
    return std::unexpected(admitted.error());
  const auto started = services.workflows.instances.start(
      request.tenant, {body->at("process"), body->value("variables", core::Json())},
      body->value("business_id", ""), operation_of(request, "start", *body));
  if (!started) return std::unexpected(started.error());
  return core::json_response({{"id", started->unit}, {"new", started->is_new}},
                             started->is_new ? 201 : 200);
}

core::Result<core::Response> list_instances(core::Database& db, const core::Request& request) {
  const auto known =
      require_choice(request, "status", {"active", "suspended", "completed", "cancelled"});
  if (!known) return std::unexpected(known.error());
  return Listing(db, views::instance, request.tenant)
      .filter(request, "process", "unit.process = ?")
      .filter(request, "business_id", "unit.business_id = ?")
      .filter(request, "status", "unit.status = ?")
      .page(request);
}

void drop_variables(core::Json& commits) {
  for (auto& commit : commits) {
    for (auto& record : commit.at("records")) {
      if (auto& detail = record.at("detail"); detail.is_object()) detail.erase("variables");
    }
  }
}

core::Result<core::Response> list_history(Services& services, const core::Request& request) {
  if (const auto found = listed_instance(services.db, request); !found)
    return std::unexpected(found.error());
  auto page = Listing(services.db, views::commit, request.tenant)
                  .where("past.unit_id = ?", request.id())
                  .page(request);
  if (!page || sees_money(services, request)) return page;
  auto json = core::Json::parse(page->body);
  drop_variables(json.at("items"));
  return core::json_response(json);
}

core::Result<core::Response> operate(Services& services, const core::Request& request,
                                     const char* action, workflow_runtime::Command command,
                                     const core::Json& body = core::Json::object()) {
  return core::no_content(services.workflows.runtime
                              .send({request.tenant, request.id()}, std::move(command),
                                    operation_of(request, action, body))
                              .get());
}

core::Result<core::Response> cancel_instance(Services& services, const core::Request& request) {
  if (core::load_case(*services.db.borrow(), request.tenant, request.id())) {
    return core::fail(core::Fault::conflict, "This is a case's process. Close the case instead.");
  }
  return operate(services, request, "cancel", command::Cancel{});
}

core::Result<core::Response> set_variables(Services& services, const core::Request& request) {
  const auto body = json_body(request, R"({"required": ["variables"], "additionalProperties": false,
    "properties": {"variables": {"type": "object"}, "token": {"type": "integer"}}})");
  if (!body) return std::unexpected(body.error());
  return operate(services, request, "set_variables",
                 command::SetVariables{body->at("variables"),
                                       body->value("token", workflow_runtime::root_key)},
                 *body);
}

core::Result<core::Response> activate_element(Services& services, const core::Request& request) {
  const auto body =
      json_body(request, R"({"required": ["token", "element"], "additionalProperties": false,
    "properties": {"token": {"type": "integer"}, "element": {"type": "string", "maxLength": 200}}})");
  if (!body) return std::unexpected(body.error());
  return operate(services, request, "activate",
                 command::ActivateElement{body->at("token"), body->at("element")}, *body);
}

core::Result<core::Response> migrate_instance(Services& services, const core::Request& request) {
  const auto body = json_body(request, R"({"additionalProperties": false,
    "properties": {"mapping": {"type": "object"}, "dry_run": {"type": "boolean"}}})");
  if (!body) return std::unexpected(body.error());
  const auto mapping = body->value("mapping", core::Json::object());
  if (!std::ranges::all_of(mapping, &core::Json::is_string)) {
    return core::fail(core::Fault::invalid, "The mapping must give a new id for each old one.");
  }
  const auto plan = services.workflows.instances.migrate(
      {request.tenant, request.id()}, mapping,
      body->value("dry_run", false) ? core::Json() : operation_of(request, "migrate", *body));
  if (!plan) return std::unexpected(plan.error());
  return core::json_response(*plan);
}

core::Result<core::Response> publish(Services& services, const std::string& type,
                                     const core::Request& request) {
  const auto body =
      json_body(request, type == "signal" ? R"({"required": ["name"], "additionalProperties": false,
    "properties": {"name": {"type": "string", "maxLength": 200}, "variables": {"type": "object"}}})"
                                          : R"({"required": ["name"], "additionalProperties": false,
    "properties": {"name": {"type": "string", "maxLength": 200}, "variables": {"type": "object"},
      "correlation_key": {"maxLength": 200}, "id": {"type": "string", "maxLength": 100}, "time_to_live": {"type": "string"}}})");
  if (!body) return std::unexpected(body.error());
  const auto key = workflow_runtime::key_text(body->value("correlation_key", core::Json("")));
  const auto life = workflow_runtime::parse_duration(
      body->value("time_to_live", type == "signal" ? "PT0S" : "PT1H"));
  if (!key) return core::fail(core::Fault::invalid, "correlation_key must be text or a number.");
  if (!life)
    return core::fail(core::Fault::invalid, "time_to_live must be a duration, such as PT1H.");
  const auto is_new = services.workflows.runtime.publish(
      request.tenant, {type, body->at("name"), *key, body->value("variables", core::Json()),
                       core::unix_ms(services.clock.now() + *life), 0,
                       body->value("id", std::optional<std::string>())});
  if (!is_new) return std::unexpected(is_new.error());
  return core::json_response({{"duplicate", !*is_new}}, 202);
}

}  // namespace

void add_instance_routes(Routes& routes, Services& services) {
  const auto all = std::ref(services);
  const auto for_admin = [&](const char* path, core::Handler handler) {
    routes.push_back(
        {"POST", fmt::format("/api/v1/{}", path), std::move(handler), Route::For::admin});
  };
  routes.push_back(
      {"GET", "/api/v1/instances", std::bind_front(list_instances, std::ref(services.db))});
  routes.push_back({"GET", "/api/v1/instances/{id}", std::bind_front(show_instance, all)});
  routes.push_back({"GET", "/api/v1/instances/{id}/history", std::bind_front(list_history, all)});
  routes.push_back(
      {"GET", "/api/v1/instances/{id}/processes", std::bind_front(list_entered_processes, all)});
  for_admin("instances", std::bind_front(start_instance, all));
  for_admin("instances/{id}/suspend", [&](const core::Request& request) {
    return operate(services, request, "suspend", command::Suspend{});
  });
  for_admin("instances/{id}/resume", [&](const core::Request& request) {
    return operate(services, request, "resume", command::Resume{});
  });
  for_admin("instances/{id}/cancel", std::bind_front(cancel_instance, all));
  for_admin("instances/{id}/variables", std::bind_front(set_variables, all));
  for_admin("instances/{id}/activate", std::bind_front(activate_element, all));
  for_admin("instances/{id}/migrate", std::bind_front(migrate_instance, all));
  for_admin("publish/message", std::bind_front(publish, all, "message"));
  for_admin("publish/signal", std::bind_front(publish, all, "signal"));
}

}  // namespace app
