#include "core/records/incidents.hpp"

#include "app/api/api.hpp"
#include "app/api/rights.hpp"
#include "app/api/views.hpp"

namespace app {
namespace {

core::Result<core::Response> list_incidents(core::Database& db, const core::Request& request) {
  if (const auto known = require_choice(request, "state", {"open", "resolved"}); !known)
    return std::unexpected(known.error());
  return Listing(db, views::incident, request.tenant)
      .where("(incident.resolved_at IS NULL) = ?", request.parameter("state") != "resolved")
      .filter(request, "role", "incident.role = ?")
      .filter(request, "instance_id", "incident.unit_id::text = ?")
      .page(request);
}

// An open incident of one of the caller's roles.
core::Result<core::IncidentSubject> callers_incident(core::Database& db,
                                                     const core::Request& request, core::Id id) {
  const auto incident = core::find_open_incident(*db.borrow(), request.tenant, id);
  if (!incident) return core::fail(core::Fault::not_found, "There is no such open incident.");
  if (const auto allowed = require_role(db, request.tenant, request.user, {incident->role});
      !allowed) {
    return std::unexpected(allowed.error());
  }
  return incident->subject;
}

core::Result<void> settle_subject(Services& services, const core::Request& request,
                                  const core::IncidentSubject& subject, std::string_view action,
                                  const core::Json& body) {
  namespace command = workflow_runtime::command;
  const auto [tenant, unit, key] = subject;
  const bool is_retry = action == "retry";
  auto& workflows = services.workflows;
  if (unit == 0) return workflows.outbox.settle_by_hand(tenant, key, is_retry);
  const auto variables = body.value("variables", core::Json());
  // Variables can stand in for a step's checked result, which is for the admin to decide.
  if ((!is_retry || !variables.empty()) && request.user != admin_user) {
    return core::fail(core::Fault::forbidden,
                      "Only the admin may skip a step or set its variables.");
  }
  const auto order = is_retry ? workflow_runtime::Command(command::RetryIncident{key, variables})
                              : command::ResolveIncident{key, variables};
  return workflows.runtime.send({tenant, unit}, order, operation_of(request, action, body)).get();
}

core::Result<core::Response> settle_incident(Services& services, const std::string& action,
                                             const core::Request& request) {
  const auto body = json_body(
      request,
      R"({"additionalProperties": false, "properties": {"variables": {"type": "object"}}})");
  if (!body) return std::unexpected(body.error());
  const auto subject = callers_incident(services.db, request, request.id());
  if (!subject) return std::unexpected(subject.error());
  return core::no_content(settle_subject(services, request, *subject, action, *body));
}

core::Result<void> retry_among_many(Services& services, const core::Request& request, core::Id id) {
  const auto subject = callers_incident(services.db, request, id);
  if (!subject) return std::unexpected(subject.error());
  const auto is_dead_send = [&] {
    return !services.db
                .query("SELECT FROM outbox WHERE (tenant_id, id, state) = ($1, $2, 'dead')",
                       {subject->tenant, subject->key})
                .empty();
  };
  // A send that may have arrived needs a look at the chat, and a channel needs mending.
  if (subject->unit == 0 && !is_dead_send())
    return core::fail(core::Fault::conflict, "This incident must be settled by itself.");
  return settle_subject(services, request, *subject, "retry", core::Json::object());
}

core::Result<core::Response> retry_incidents(Services& services, const core::Request& request) {
  const auto body = json_body(request, R"({"required": ["ids"], "additionalProperties": false,
    "properties": {"ids": {"type": "array", "maxItems": 1000, "items": {"type": "integer"}}}})");
  if (!body) return std::unexpected(body.error());
  auto retried = core::Json::array();
  auto refused = core::Json::array();
  for (const core::Id id : body->at("ids")) {
    if (const auto outcome = retry_among_many(services, request, id)) {
      retried.push_back(id);
    } else {
      refused.push_back({{"id", id}, {"detail", outcome.error().message}});
    }
  }
  return core::json_response({{"retried", retried}, {"refused", refused}});
}

}  // namespace

void add_incident_routes(Routes& routes, Services& services) {
  const auto all = std::ref(services);
  routes.push_back(
      {"GET", "/api/v1/incidents", std::bind_front(list_incidents, std::ref(services.db))});
  routes.push_back({"POST", "/api/v1/incidents/retry", std::bind_front(retry_incidents, all)});
  for (const std::string action : {"retry", "resolve"}) {
    routes.push_back({"POST", "/api/v1/incidents/{id}/" + action,
                      std::bind_front(settle_incident, all, action)});
  }
}

}  // namespace app
