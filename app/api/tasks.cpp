// Work for people: human tasks and incidents.
#include "app/api/api.hpp"
#include "app/api/views.hpp"
#include "core/records/incidents.hpp"

namespace app {
namespace {

core::Result<core::Response> list_tasks(core::Database& db, const core::Request& request) {
  const auto known = require_choice(request, "state", {"open", "completed", "cancelled"});
  if (!known) return std::unexpected(known.error());
  return Listing(db, views::task, request.tenant)
      .filter(request, "state", "task.state = ?")
      .page(request);
}

core::Result<core::Response> show_task(core::Database& db, const core::Request& request) {
  return json_text_response(Listing(db, views::task, request.tenant).one(request.id(), "task"));
}

core::Result<core::Response> complete_task(Services& services, const core::Request& request) {
  const auto form = request.json();
  if (!form) return std::unexpected(form.error());
  const auto doubts =
      services.workflows.runner.answer(request.tenant, request.id(), {request.user, *form});
  if (!doubts) return std::unexpected(doubts.error());
  if (doubts->empty()) return core::Response();
  return core::problem(422, doubts->front().message(), {{"doubts", *doubts}});
}

core::Result<core::Response> list_incidents(core::Database& db, const core::Request& request) {
  return Listing(db, views::incident, request.tenant)
      .where("(incident.resolved_at IS NULL) = ?", true)
      .page(request);
}

core::Result<core::Response> retry_incident(Services& services, const core::Request& request) {
  const auto subject =
      core::find_open_incident(*services.db.borrow(), request.tenant, request.id());
  if (!subject) return core::fail(core::Fault::not_found, "There is no such open incident.");
  auto& workflows = services.workflows;
  if (subject->unit == 0)
    return core::no_content(workflows.outbox.send_again(subject->tenant, subject->key));
  return core::no_content(workflows.runtime.send(
      {subject->tenant, subject->unit}, workflow_runtime::command::RetryIncident{subject->key}));
}

}  // namespace

void add_task_routes(Routes& routes, Services& services) {
  const auto db = std::ref(services.db);
  routes.push_back({"GET", "/api/v1/tasks", std::bind_front(list_tasks, db)});
  routes.push_back({"GET", "/api/v1/tasks/{id}", std::bind_front(show_task, db)});
  routes.push_back(
      {"POST", "/api/v1/tasks/{id}/complete", std::bind_front(complete_task, std::ref(services))});
  routes.push_back({"GET", "/api/v1/incidents", std::bind_front(list_incidents, db)});
  routes.push_back({"POST", "/api/v1/incidents/{id}/retry",
                    std::bind_front(retry_incident, std::ref(services))});
}

}  // namespace app
