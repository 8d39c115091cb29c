// Work for people: human tasks.
#include "app/api/api.hpp"
#include "app/api/rights.hpp"
#include "app/api/views.hpp"
#include "workflow_runtime/store/human_tasks.hpp"

namespace app {
namespace {

namespace command = workflow_runtime::command;

// An open task of one of the caller's roles.
core::Result<workflow_runtime::Job> callers_task(core::Database& db, const core::Request& request) {
  auto job = workflow_runtime::find_human_task(*db.borrow(), request.tenant, request.id());
  if (!job) return job;
  if (const auto allowed = require_role(db, request.tenant, request.user, {job->role}); !allowed) {
    return std::unexpected(allowed.error());
  }
  return job;
}

Listing tasks_for(Services& services, const core::Request& request) {
  Listing tasks(services.db, views::task, request.tenant);
  return without_money(tasks, sees_money(services, request));
}

core::Result<core::Response> list_tasks(Services& services, const core::Request& request) {
  const auto known = require_choice(request, "state", {"open", "completed", "cancelled"});
  if (!known) return std::unexpected(known.error());
  return tasks_for(services, request)
      .filter(request, "state", "task.state = ?")
      .filter(request, "role", "task.role = ?")
      .filter(request, "assignee", "task.assignee = ?")
      .page(request);
}

// With the form that the catalog gave it when its instance started.
core::Result<core::Response> show_task(Services& services, const core::Request& request) {
  const auto found = tasks_for(services, request).one(request.id(), "task");
  if (!found) return std::unexpected(found.error());
  auto task = core::Json::parse(*found);
  const auto db = services.db.borrow();
  if (const auto job = workflow_runtime::find_human_task(*db, request.tenant, request.id())) {
    const auto& tasks = services.toolbox.documents.at<roles::Catalog>(*db, job->pin).tasks;
    if (tasks.contains(job->type)) task["form"] = tasks.at(job->type).form.source();
  }
  return core::json_response(task);
}

core::Result<core::Response> complete_task(Services& services, const core::Request& request) {
  const auto form = request.json();
  if (!form) return std::unexpected(form.error());
  const auto job = callers_task(services.db, request);
  if (!job) return std::unexpected(job.error());
  const auto doubts = services.workflows.runner.answer(request.id(), *job, {request.user, *form});
  if (!doubts) return std::unexpected(doubts.error());
  if (doubts->empty()) return core::Response();
  return core::problem(422, doubts->front().message(), {{"doubts", *doubts}});
}

// Claiming takes a task from nobody. Otherwise it must be the caller's, unless the caller is the
// admin.
core::Result<core::Response> assign_task(Services& services, const std::string& action,
                                         const core::Request& request) {
  const auto job = callers_task(services.db, request);
  if (!job) return std::unexpected(job.error());
  command::AssignTask change{
      job->key, "", request.user == admin_user ? std::nullopt : std::optional(request.user)};
  if (action == "claim") change = {job->key, request.user, ""};
  if (action == "delegate") {
    const auto to = request.json_text("to", 100);
    if (!to) return std::unexpected(to.error());
    if (const auto allowed = require_role(services.db, request.tenant, *to, {job->role});
        !allowed) {
      return core::fail(core::Fault::invalid, allowed.error().message);
    }
    change.to = *to;
  }
  return core::no_content(services.workflows.runtime
                              .send({request.tenant, job->unit}, change,
                                    operation_of(request, action, {{"task", request.id()}}))
                              .get());
}

}  // namespace

void add_task_routes(Routes& routes, Services& services) {
  const auto all = std::ref(services);
  routes.push_back({"GET", "/api/v1/tasks", std::bind_front(list_tasks, all)});
  routes.push_back({"GET", "/api/v1/tasks/{id}", std::bind_front(show_task, all)});
  routes.push_back({"POST", "/api/v1/tasks/{id}/complete", std::bind_front(complete_task, all)});
  for (const std::string action : {"claim", "unclaim", "delegate"}) {
    routes.push_back(
        {"POST", "/api/v1/tasks/{id}/" + action, std::bind_front(assign_task, all, action)});
  }
}

}  // namespace app
