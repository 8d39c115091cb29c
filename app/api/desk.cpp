// What operators do to messages and cases, outside any task.
#include "app/api/api.hpp"
#include "app/api/rights.hpp"
#include "app/api/views.hpp"
#include "core/base/text.hpp"

namespace app {
namespace {

orchestrator::Operator operator_of(const core::Request& request) {
  return {request.tenant, request.user};
}

core::Id move_in(const core::Request& request) {
  return core::parse_integer(request.parameter("move")).value_or(0);
}

core::Result<core::Response> undoable(const core::Result<core::Id>& operation) {
  if (!operation) return std::unexpected(operation.error());
  return core::json_response({{"operation", *operation}});
}

// For a call whose body names the booking that something is to go to.
template <class Action>
core::Handler to_booking(orchestrator::Desk& desk, Action action) {
  return [&desk, action](const core::Request& request) -> core::Result<core::Response> {
    const auto reference = request.json_text("reference", 100);
    if (!reference) return std::unexpected(reference.error());
    const auto target = desk.case_called(request.tenant, *reference);
    return undoable(target ? action(request, *target) : target);
  };
}

core::Result<core::Response> assign_truck(Services& services, const core::Request& request) {
  const auto body = json_body(request, R"({"additionalProperties": false, "properties": {
    "driver": {"type": "string", "maxLength": 100}, "plate": {"type": "string", "maxLength": 20},
    "trailer": {"type": "string", "maxLength": 20}, "planned": {"type": "string", "maxLength": 40}}})");
  if (!body) return std::unexpected(body.error());
  executors::Assignment assignment = *body;
  assignment.driver = core::trim(assignment.driver);
  assignment.move_id = move_in(request);
  if (!assignment.planned.empty()) {
    const auto time =
        services.current<executors::Settings>(request.tenant).zone().parse(assignment.planned);
    if (!time)
      return core::fail(core::Fault::invalid, "planned must be written like 2027-03-20 17:00.");
    assignment.planned = core::iso(*time);
  }
  return core::no_content(
      services.desk.assign_truck(operator_of(request), request.id(), assignment));
}

core::Result<core::Response> open_task(orchestrator::Desk& desk, const core::Request& request) {
  const auto body =
      json_body(request, R"({"required": ["intent"], "additionalProperties": false, "properties": {
    "intent": {"type": "string", "maxLength": 40}, "detail": {"type": "string", "maxLength": 40}, "case_id": {"type": "integer"}}})");
  if (!body) return std::unexpected(body.error());
  return core::no_content(desk.open_task(operator_of(request), body->value("case_id", core::Id{0}),
                                         body->at("intent"), body->value("detail", "")));
}

core::Result<core::Response> mark_told(orchestrator::Desk& desk, const core::Request& request) {
  const auto text = request.json_text("text", 200'000);
  if (!text) return std::unexpected(text.error());
  return core::no_content(desk.mark_told(operator_of(request), request.id(), *text));
}

}  // namespace

void add_desk_routes(Routes& routes, Services& services) {
  auto& desk = services.desk;
  auto& db = services.db;
  const auto add = [&](const char* method, const std::string& path, std::vector<std::string> roles,
                       core::Handler handler) {
    routes.push_back(
        {method, "/api/v1/" + path, for_roles(db, std::move(roles), std::move(handler))});
  };
  const std::vector<std::string> operations = {"field_operations", "fleet_dispatch",
                                               "customer_service"};
  add("POST", "messages/{id}/assign", operations,
      to_booking(desk, [&](const core::Request& request, core::Id to) {
        return desk.assign(operator_of(request), request.id(), to);
      }));
  add("POST", "messages/{id}/dismiss", operations, [&](const core::Request& request) {
    return undoable(desk.dismiss(operator_of(request), request.id()));
  });
  add("POST", "cases/{id}/moves/{move}/move", operations,
      to_booking(desk, [&](const core::Request& request, core::Id to) {
        return desk.move_box(operator_of(request), request.id(), move_in(request), to);
      }));
  add("POST", "cases/{id}/merge", operations,
      to_booking(desk, [&](const core::Request& request, core::Id to) {
        return desk.merge(operator_of(request), request.id(), to);
      }));
  add("POST", "operations/{id}/undo", operations, [&](const core::Request& request) {
    return core::no_content(desk.undo(operator_of(request), request.id()));
  });
  add("POST", "cases/{id}/close", operations, [&](const core::Request& request) {
    return core::no_content(desk.close_case(operator_of(request), request.id()));
  });
  add("PUT", "cases/{id}/moves/{move}/truck", {"fleet_dispatch"},
      std::bind_front(assign_truck, std::ref(services)));
  add("POST", "cases/{id}/told", {"customer_service"}, std::bind_front(mark_told, std::ref(desk)));
  routes.push_back({"POST", "/api/v1/tasks", std::bind_front(open_task, std::ref(desk))});
  routes.push_back({"GET", "/api/v1/operations", listing_of(db, views::operation)});
  routes.push_back({"GET", "/api/v1/not-told", listing_of(db, views::not_told)});
}

}  // namespace app
