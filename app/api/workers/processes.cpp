// Deploying, starting and signalling. A worker of one role reaches only the workflows of that role
// that users have deployed.
#include <fmt/format.h>

#include "app/api/workers/workers.hpp"
#include "core/base/text.hpp"
#include "core/http/multipart.hpp"
#include "core/records/incidents.hpp"
#include "workflow_runtime/deployment.hpp"
#include "workflow_runtime/model/reader.hpp"

namespace app::workers {
namespace {

using executors::or_refuse;
using workflow_runtime::Definition;

constexpr std::int64_t await_default_ms = 10'000;
constexpr std::int64_t await_max_ms = 600'000;

// Passes if there is no such process.
void require_own(Gate& gate, const Worker& worker, core::Pin pin, const std::string& process) {
  if (!worker.roles) return;
  const auto db = gate.services.db.borrow();
  if (pin.revision == 0) pin = core::current_pin(*db, pin.tenant);
  const auto* definition =
      gate.services.workflows.runtime.setting_at(*db, pin, {}).library(process);
  if (definition == nullptr) return;
  const auto shipped_versions = db->query(
      "SELECT FROM documents WHERE (tenant_id, kind, name) = ($1, $2, $3) AND published_by IS NULL",
      {pin.tenant, Definition::kind, process});
  worker.require_role(shipped_versions.empty() ? definition->role : "");
}

// A call or a message could set another role's workflow going.
bool reaches_beyond(const Definition& definition) {
  using workflow_runtime::Kind;
  using Type = workflow_runtime::Trigger::Type;
  return std::ranges::any_of(definition.elements, [](const auto& one) {
    const auto& element = one.second;
    const bool throws = element.kind == Kind::throw_event || element.kind == Kind::end_event ||
                        element.kind == Kind::send_task;
    return element.kind == Kind::call_activity ||
           (throws && std::ranges::any_of(element.triggers, [](const auto& trigger) {
              return trigger.type == Type::message || trigger.type == Type::signal;
            }));
  });
}

workflow_runtime::Model deployable_model(Gate& gate, const core::Request& request,
                                         std::string_view xml) {
  const auto worker = gate.worker(request);
  auto model =
      workflow_runtime::read_bpmn(xml, worker.roles ? worker.roles->front() : core::supervisor);
  require(model.runnable());
  for (const auto& process : model.processes) {
    if (!process.role.empty())
      require(require_in_catalog(gate.services, request.tenant, process.role));
    worker.require_role(reaches_beyond(process) ? "" : process.role);
    require_own(gate, worker, {request.tenant}, process.id);
  }
  return model;
}

// The last revision at which that version was the latest.
std::pair<core::Id, std::string> chosen_version(core::Database& db, core::Id tenant,
                                                const Body& body) {
  const auto rows =
      db.query(R"(
    SELECT coalesce((SELECT min(revision) - 1 FROM documents later
                     WHERE (tenant_id, kind, name) = ($1, $2, d.name) AND revision > d.revision), 0), name
    FROM documents d WHERE (tenant_id, kind) = ($1, $2) AND (revision = $3 OR (name, version) = ($4, $5)))",
               {tenant, Definition::kind,
                core::parse_integer(body.text("processDefinitionKey", "")).value_or(0),
                body.text("processDefinitionId", ""),
                body.number("processDefinitionVersion", -1, 1'000'000'000, -1)});
  if (rows.empty()) refuse(core::Fault::not_found, "There is no such version of a process.");
  return {rows.front().integer(0), rows.front().text(1)};
}

core::Json only_wanted(const core::Json& variables, const std::vector<std::string>& wanted) {
  auto shown = core::Json::object();
  for (const auto& [name, value] : variables.items()) {
    if (wanted.empty() || std::ranges::count(wanted, name) != 0) shown[name] = value;
  }
  return shown;
}

void start_instance(Gate& gate, const core::Request& request, const Body& body,
                    const std::shared_ptr<Line>& line, core::Pin pin, const std::string& process) {
  const auto business_id = body.text("businessId", "");
  const auto answer = [&gate, line, path = request.path, process, business_id,
                       wanted = body.names("fetchVariables")](core::Pin at, core::Id unit,
                                                              const core::Json& variables) {
    guarded(*line, path, [&] {
      core::Json reply;
      gate.describe_process(reply, at, process);
      reply["processInstanceKey"] = std::to_string(unit);
      reply["tags"] = core::Json::array();
      reply["businessId"] = business_id.empty() ? core::Json() : core::Json(business_id);
      reply["variables"] = only_wanted(variables, wanted);
      line->send(core::json_response(reply));
    });
  };
  const auto wait_ms = body.number("requestTimeout", 0, await_max_ms, 0);
  const auto until =
      std::chrono::steady_clock::now() + core::Duration(wait_ms == 0 ? await_default_ms : wait_ms);
  auto on_started = [&gate, line, answer, until, awaits = body.flag("awaitCompletion")](
                        core::Pin at, workflow_runtime::Started started) {
    if (!started.is_new) {
      return line->send(problem("/v2/process-instances", 409,
                                fmt::format("The instance {} has that businessId.", started.unit)));
    }
    if (!awaits) return answer(at, started.unit, core::Json::object());
    gate.services.workflows.endings.await(
        {at.tenant, started.unit}, until, [=](const core::Json& end) {
          if (end.is_object() && end["status"] == "completed")
            return answer(at, started.unit, end["variables"]);
          line->send(problem("/v2/process-instances", end.is_null() ? 504 : 409,
                             fmt::format("The instance {} {}.", started.unit,
                                         end.is_null() ? "is still running" : "was cancelled")));
        });
  };
  gate.services.workflows.start({pin,
                                 {process, body.object("variables")},
                                 business_id,
                                 operation_of(request, "start", core::Json::object()),
                                 std::move(on_started)},
                                [line, path = request.path](const core::Result<void>& outcome) {
                                  if (!outcome) line->send(problem(path, outcome.error()));
                                });
}

core::Response send_to_unit(Gate& gate, const core::Request& request, core::Id id,
                            const char* action, workflow_runtime::Command order) {
  const auto unit =
      or_refuse(workflow_runtime::read_unit(*gate.services.db.borrow(), {request.tenant, id}));
  if (unit.is_case)
    refuse(core::Fault::conflict, "This is a case's process, which follows its facts.");
  if (unit.state.has_ended()) refuse(core::Fault::not_found, "The instance has ended.");
  require_own(gate, gate.worker(request), unit.pin, unit.process);
  require(gate.services.workflows.runtime
              .send({request.tenant, id}, std::move(order),
                    operation_of(request, action, core::Json::object()))
              .get());
  return {};
}

core::Response publish(Gate& gate, const core::Request& request,
                       const workflow_runtime::Publication& publication) {
  gate.worker(request).require_role("");
  require(gate.services.workflows.admit(request.tenant));
  if (!or_refuse(gate.services.workflows.runtime.publish(request.tenant, publication)))
    refuse(core::Fault::conflict, "A message with that id has been published.");
  const auto key = gate.services.db.query("SELECT nextval('positions')").front().text(0);
  return core::json_response({{publication.type + "Key", key}, {"tenantId", only_tenant}});
}

}  // namespace

core::Response deploy(Gate& gate, const core::Request& request) {
  std::vector<std::pair<std::string, workflow_runtime::Model>> files;
  for (const auto& part :
       or_refuse(core::read_multipart(request.header("content-type"), request.body))) {
    if (part.name == "resources")
      files.emplace_back(part.file_name.value_or(""),
                         deployable_model(gate, request, part.content));
  }
  if (files.empty()) refuse(core::Fault::invalid, "resources needs a BPMN file.");
  const auto db = gate.services.db.borrow();
  db->transaction([&] {
    for (const auto& [name, model] : files)
      or_refuse(workflow_runtime::deploy(*db, publisher_of(gate.services, request), model));
  });
  gate.services.workflows.runtime.bell().ring();
  const auto pin = core::current_pin(*db, request.tenant);
  auto deployments = core::Json::array();
  for (const auto& [name, model] : files) {
    for (const auto& process : model.processes) {
      core::Json described = {{"resourceName", name}};
      gate.describe_process(described, pin, process.id);
      deployments.push_back({{"processDefinition", described},
                             {"decisionDefinition", nullptr},
                             {"decisionRequirements", nullptr},
                             {"form", nullptr},
                             {"resource", nullptr}});
    }
  }
  return core::json_response({{"deploymentKey", std::to_string(pin.revision)},
                              {"tenantId", only_tenant},
                              {"deployments", deployments}});
}

void create_instance(Gate& gate, const core::Request& request, const std::shared_ptr<Line>& line) {
  const Body body(request);
  body.refuse_any({"startInstructions", "runtimeInstructions"});
  const auto worker = gate.worker(request);
  const bool is_latest =
      !body.has("processDefinitionKey") && body.number("processDefinitionVersion", -1, 1, -1) == -1;
  if (is_latest && !worker.roles)
    return start_instance(gate, request, body, line, {request.tenant},
                          body.text("processDefinitionId"));
  line->defer([=, &gate] {
    guarded(*line, request.path, [&] {
      const auto [revision, process] =
          is_latest ? std::pair(core::Id{0}, body.text("processDefinitionId"))
                    : chosen_version(gate.services.db, request.tenant, body);
      require_own(gate, worker, {request.tenant, revision}, process);
      start_instance(gate, request, body, line, {request.tenant, revision}, process);
    });
  });
}

core::Response cancel_instance(Gate& gate, const core::Request& request) {
  return send_to_unit(gate, request, request.id(), "cancel", workflow_runtime::command::Cancel{});
}

// An element instance's key is its job's, or the process instance's own.
core::Response set_variables(Gate& gate, const core::Request& request) {
  const Body body(request);
  workflow_runtime::command::SetVariables change{body.object("variables")};
  auto unit = request.id();
  if (const auto job =
          workflow_runtime::find_job(*gate.services.db.borrow(), request.tenant, unit)) {
    std::tie(unit, change.at) = std::pair(job->job.unit, job->job.key);
  } else if (const auto failed = workflow_runtime::failed_job_called(*gate.services.db.borrow(),
                                                                     request.tenant, unit)) {
    std::tie(unit, change.at) = std::pair(failed->unit, failed->key);
  }
  if (unit != request.id() && body.flag("local"))
    refuse(core::Fault::invalid, "Quayside cannot set variables that are local to a job.");
  return send_to_unit(gate, request, unit, "set_variables", std::move(change));
}

core::Response publish_message(Gate& gate, const core::Request& request) {
  const Body body(request);
  const auto life = body.number("timeToLive", 0, 10LL * 365 * 24 * 3600 * 1000, 0);
  return publish(
      gate, request,
      {"message", body.text("name"), body.text("correlationKey", ""), body.object("variables"),
       core::unix_ms(gate.services.clock.now()) + life, 0,
       body.text("messageId", "").empty() ? std::nullopt : std::optional(body.text("messageId"))});
}

core::Response broadcast_signal(Gate& gate, const core::Request& request) {
  const Body body(request);
  return publish(gate, request,
                 {"signal", body.text("signalName"), "", body.object("variables"),
                  core::unix_ms(gate.services.clock.now())});
}

}  // namespace app::workers
