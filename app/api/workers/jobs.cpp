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

// A worker's result for a job, on its way to the committer.
struct Settlement {
  Gate& gate;
  std::shared_ptr<Line> line;
  std::string path;
  core::Id tenant;
  core::Id id;
  Worker worker;
  Settle settle;
};

void settle_stored(const std::shared_ptr<const Settlement>& result);

void settle_with(const std::shared_ptr<const Settlement>& result, const SharedJob& job,
                 bool is_recalled) {
  result->worker.require_role(job->job.role);
  result->settle(job, [result, is_recalled](core::Result<void> outcome) {
    if (outcome) return result->line->send({});
    if (outcome.error().fault == core::Fault::conflict) {
      // What this node remembers may be a try that has since failed through another node.
      if (is_recalled) return settle_stored(result);
      // Another result came first.
      outcome.error().fault = core::Fault::not_found;
    }
    result->line->send(problem(result->path, outcome.error()));
  });
}

void settle_stored(const std::shared_ptr<const Settlement>& result) {
  result->line->defer([result] {
    guarded(*result->line, result->path, [&] {
      auto stored = workflow_runtime::find_job(*result->gate.services.db.borrow(), result->tenant,
                                               result->id);
      if (!stored) no_such_job();
      settle_with(result, std::make_shared<const OutsideJob>(std::move(*stored)), false);
    });
  });
}

// Finds the route's job, and answers with what `settle` makes of it.
void with_job(Gate& gate, const core::Request& request, const std::shared_ptr<Line>& line,
              Settle settle) {
  const auto result = std::make_shared<const Settlement>(
      Settlement{gate, line, request.path, request.tenant, request.id(), gate.worker(request),
                 std::move(settle)});
  if (const auto known = gate.services.workflows.jobs.recall(request.tenant, request.id()))
    return settle_with(result, known, true);
  settle_stored(result);
}

// Of a job that is waiting, or that has failed into an incident.
std::string role_of_job(core::Connection& db, core::Id tenant, core::Id id) {
  const auto rows = db.query(R"(
    SELECT role FROM jobs WHERE (tenant_id, id) = ($1, $2)
    UNION ALL
    SELECT role FROM failed_jobs j
    JOIN incidents i ON (i.tenant_id, i.unit_id, i.subject) = (j.tenant_id, j.unit_id, j.key)
    WHERE (j.tenant_id, j.id) = ($1, $2) AND resolved_at IS NULL)",
                             {tenant, id});
  if (rows.empty()) no_such_job();
  return rows.front().text(0);
}

// A task listener's refusal is a member of its result.
core::Json result_in(const Body& body) {
  auto variables = body.object("variables");
  if (const Body result(body.object("result")); result.flag("denied"))
    variables.update({{"denied", true}, {"reason", result.text("deniedReason", "")}});
  return variables;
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
           [&workflows = gate.services.workflows, variables = result_in(Body(request))](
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
  const auto retries = static_cast<int>(change.number("retries", 1, retries_max, 0));
  const auto deadline =
      gate.services.clock.now() + core::Duration(change.number("timeout", 0, a_year_ms, 0));
  const auto db = gate.services.db.borrow();
  const auto [tenant, id] = std::pair(request.tenant, request.id());
  gate.worker(request).require_role(role_of_job(*db, tenant, id));
  if (change.has("timeout") && !workflow_runtime::set_job_deadline(*db, tenant, id, deadline))
    no_such_job();
  if (change.has("retries") && !workflow_runtime::set_job_retries(*db, tenant, id, retries))
    no_such_job();
  return {};
}

}  // namespace app::workers
