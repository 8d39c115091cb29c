#include <fmt/format.h>

#include "app/api/workers/workers.hpp"

namespace app::workers {
namespace {

namespace command = workflow_runtime::command;
using workflow_runtime::OutsideJob;
using workflow_runtime::SharedJob;

constexpr std::int64_t a_year_ms = 365LL * 24 * 3600 * 1000;
constexpr std::int64_t poll_default_ms = 10'000;
constexpr std::int64_t poll_max_ms = 600'000;
constexpr int retries_max = 1'000'000;

[[noreturn]] void no_such_job() {
  refuse(core::Fault::not_found, "There is no such job, or it is settled.");
}

core::Json variables_for(Gate& gate, const OutsideJob& outside,
                         const std::vector<std::string>& wanted) {
  const auto is_wanted = [&](const std::string& name) {
    return wanted.empty() || std::ranges::count(wanted, name) != 0;
  };
  auto variables = core::Json::object();
  for (const auto& [name, value] : outside.job.variables) {
    if (is_wanted(name)) variables[name] = *value;
  }
  for (const auto& [name, part] : outside.large_variables) {
    if (is_wanted(name))
      variables[name] =
          workflow_runtime::read_large_variable(*gate.services.db.borrow(), outside.job, part);
  }
  return variables;
}

// As text, since most of it is the same for every job.
void append_job(std::string& jobs, Gate& gate, const OutsideJob& outside, const std::string& worker,
                const std::vector<std::string>& wanted) {
  const auto& job = outside.job;
  core::Json own;
  gate.describe_process(own, job.pin, outside.process);
  own["type"] = job.type;
  own["worker"] = worker;
  own["elementId"] = outside.element;
  own["variables"] = variables_for(gate, outside, wanted);
  own["customHeaders"] = job.headers.is_null() ? core::Json::object() : job.headers;
  fmt::format_to(
      std::back_inserter(jobs),
      R"({{"jobKey":"{0}","elementInstanceKey":"{0}","processInstanceKey":"{1}","rootProcessInstanceKey":"{1}",)"
      R"("retries":{2},"deadline":{3},"kind":"BPMN_ELEMENT","listenerEventType":"UNSPECIFIED","userTask":null,)"
      R"("tags":[],"businessId":null,"priority":0,"leaseToken":null,"physicalTenantId":"default",{4})",
      outside.id, job.unit, outside.retries, core::unix_ms(outside.deadline),
      std::string_view(own.dump()).substr(1));
}

using Settle = std::function<void(const SharedJob&, core::Committer::Answer)>;

// Finds the route's job, and answers with what `settle` makes of it.
void with_job(Gate& gate, const core::Request& request, const std::shared_ptr<Line>& line,
              Settle settle) {
  const auto go_on = [line, path = request.path, worker = gate.worker(request),
                      settle = std::move(settle)](const SharedJob& job) {
    worker.require_role(job->job.role);
    settle(job, [line, path](core::Result<void> outcome) {
      // Another result came first.
      if (!outcome && outcome.error().fault == core::Fault::conflict)
        outcome.error().fault = core::Fault::not_found;
      line->send(outcome ? core::Response() : problem(path, outcome.error()));
    });
  };
  if (const auto known = gate.services.workflows.jobs.recall(request.tenant, request.id()))
    return go_on(known);
  line->defer(
      [&gate, line, go_on, path = request.path, tenant = request.tenant, id = request.id()] {
        guarded(*line, path, [&] {
          auto stored = workflow_runtime::find_job(*gate.services.db.borrow(), tenant, id);
          if (!stored) no_such_job();
          go_on(std::make_shared<const OutsideJob>(std::move(*stored)));
        });
      });
}

void commit_command(Workflows& workflows, const SharedJob& job, workflow_runtime::Command order,
                    core::Committer::Answer answer) {
  auto decide = [&workflows, job,
                 order = std::move(order)](core::Changes& changes) -> core::Result<void> {
    auto unit = workflows.runtime.load_for(changes, job->job);
    if (!unit) return std::unexpected(unit.error());
    if (const auto* failure = std::get_if<command::FailJob>(&order);
        failure != nullptr && failure->retries == 0)
      workflow_runtime::add_failed_job(changes, *job);
    return workflows.runtime.apply(changes, std::move(*unit), order);
  };
  workflows.committer.submit(job->job.unit, std::move(decide), std::move(answer));
}

}  // namespace

void activate_jobs(Gate& gate, const core::Request& request, const std::shared_ptr<Line>& line) {
  const Body body(request);
  const auto wait_ms =
      body.number("requestTimeout", std::numeric_limits<std::int64_t>::min(), poll_max_ms, 0);
  auto answer = [&gate, line, path = request.path, worker = body.text("worker", ""),
                 wanted = body.names("fetchVariable")](std::span<const SharedJob> jobs) {
    guarded(*line, path, [&] {
      std::string text = R"({"jobs":[)";
      for (const auto& job : jobs) {
        if (&job != jobs.data()) text += ',';
        append_job(text, gate, *job, worker, wanted);
      }
      line->send({200, "application/json", text + "]}"});
    });
  };
  require(gate.services.workflows.jobs.poll(
      {{request.tenant, body.text("type"), gate.worker(request).roles,
        core::Duration(body.number("timeout", 1, a_year_ms))},
       static_cast<int>(body.number("maxJobsToActivate", 1, 1000)),
       std::chrono::steady_clock::now() +
           core::Duration(wait_ms == 0 ? poll_default_ms : std::max<std::int64_t>(wait_ms, 0)),
       [line] { return line->is_gone(); },
       std::move(answer)}));
}

void complete_job(Gate& gate, const core::Request& request, const std::shared_ptr<Line>& line) {
  with_job(gate, request, line,
           [&workflows = gate.services.workflows, variables = Body(request).object("variables")](
               const SharedJob& job, core::Committer::Answer answer) {
             if (job->is_in_catalog)
               return workflows.runner.finish(job->job, variables, std::move(answer));
             commit_command(workflows, job, command::CompleteJob{job->job.key, variables},
                            std::move(answer));
           });
}

void fail_job(Gate& gate, const core::Request& request, const std::shared_ptr<Line>& line) {
  const Body body(request);
  const auto retries = static_cast<int>(
      std::max<std::int64_t>(body.number("retries", -retries_max, retries_max, 0), 0));
  command::FailJob failure{0,
                           fmt::format("{:.2000}", body.text("errorMessage", "The worker failed.")),
                           std::nullopt, retries, body.object("variables")};
  if (retries > 0)
    failure.retry_at =
        gate.services.clock.now() + core::Duration(body.number("retryBackOff", 0, a_year_ms, 0));
  with_job(gate, request, line,
           [&gate, failure](const SharedJob& job, core::Committer::Answer answer) {
             auto own = failure;
             own.job = job->job.key;
             commit_command(gate.services.workflows, job, std::move(own), std::move(answer));
           });
}

void throw_error(Gate& gate, const core::Request& request, const std::shared_ptr<Line>& line) {
  const Body body(request);
  with_job(gate, request, line,
           [&gate, code = body.text("errorCode"), variables = body.object("variables")](
               const SharedJob& job, core::Committer::Answer answer) {
             commit_command(gate.services.workflows, job,
                            command::ThrowError{job->job.key, code, variables}, std::move(answer));
           });
}

core::Response update_job(Gate& gate, const core::Request& request) {
  const Body change(Body(request).object("changeset"));
  if (!change.has("timeout") && !change.has("retries"))
    refuse(core::Fault::invalid, "changeset needs a timeout or retries.");
  const auto db = gate.services.db.borrow();
  const auto job = workflow_runtime::find_job(*db, request.tenant, request.id());
  if (job) gate.worker(request).require_role(job->job.role);
  if (change.has("retries") && !workflow_runtime::set_job_retries(
                                   *db, request.tenant, request.id(),
                                   static_cast<int>(change.number("retries", 1, retries_max)))) {
    no_such_job();
  }
  if (change.has("timeout") &&
      !workflow_runtime::set_job_deadline(
          *db, request.tenant, request.id(),
          gate.services.clock.now() + core::Duration(change.number("timeout", 0, a_year_ms)))) {
    no_such_job();
  }
  return {};
}

}  // namespace app::workers
