// Trying a process or routing rules before they are deployed. Nothing here writes.
#include <fmt/core.h>

#include "app/api/api.hpp"
#include "app/models.hpp"
#include "orchestrator/routing/route.hpp"
#include "roles/tool_broker.hpp"

namespace app {
namespace {

using workflow_runtime::Definition;
using workflow_runtime::Diagnostic;

constexpr std::size_t trace_lines_shown_max = 5000;
constexpr std::chrono::days replayed_days(7);
constexpr int replayed_messages_max = 20'000;
constexpr std::size_t differences_shown_max = 200;

// The draft's own processes, and the tenant's latest of the rest. It reads through `db`.
workflow_runtime::Setting draft_setting(Services& services, core::Connection& db, core::Id tenant,
                                        const workflow_runtime::Model& draft) {
  auto setting = services.workflows.runtime.setting_at(db, core::current_pin(db, tenant),
                                                       services.clock.now());
  setting.library = [&draft, deployed = std::move(setting.library)](const std::string& id) {
    const auto own = std::ranges::find(draft.processes, id, &Definition::id);
    return own == draft.processes.end() ? deployed(id) : &*own;
  };
  return setting;
}

// What would hold the element up in this tenant, or "".
std::string obstacle_of(const workflow_runtime::Element& element, const std::string& role,
                        const roles::Catalog& catalog, const workflow_runtime::Library& library) {
  using enum workflow_runtime::Kind;
  if (element.kind == call_activity) {
    const auto called = element.expression ? element.expression->literal() : std::nullopt;
    if (!called || called->empty() || library(*called) != nullptr) return "";
    return fmt::format("calls {}, which is not deployed", *called);
  }
  const auto task = catalog.tasks.find(element.job_type);
  if (task == catalog.tasks.end()) {
    if (element.kind != job_task || element.job_type.empty()) return "";
    return fmt::format("waits for an outside worker, as the catalog has no {}", element.job_type);
  }
  if ((task->second.kind == roles::ExecutorKind::human) != (element.kind == user_task)) {
    return fmt::format("must {}be a user task to run {}", element.kind == user_task ? "not " : "",
                       element.job_type);
  }
  if (!catalog.roles.contains(role)) return "";
  const auto admitted = roles::ToolBroker::admit(catalog, role, element.job_type);
  return admitted ? "" : "would be refused. " + admitted.error().message;
}

core::Result<core::Response> check_draft(Services& services, const core::Request& request) {
  const auto draft = workflow_runtime::read_bpmn(request.body);
  const auto& catalog = services.current<roles::Catalog>(request.tenant);
  const auto db = services.db.borrow();
  const auto library = draft_setting(services, *db, request.tenant, draft).library;
  auto findings = draft.findings;
  for (const auto& process : draft.processes) {
    for (const auto& [id, element] : process.elements) {
      if (id == process.id && !process.role.empty() && !catalog.roles.contains(process.role)) {
        findings.push_back(
            {Diagnostic::Severity::error, element.line, id,
             fmt::format("has the role {:.80}, which is not in the catalog", process.role)});
      }
      if (auto obstacle = obstacle_of(element, process.role, catalog, library); !obstacle.empty())
        findings.push_back({Diagnostic::Severity::warning, element.line, id, std::move(obstacle)});
    }
  }
  std::ranges::stable_sort(findings, {}, &Diagnostic::line);
  return core::json_response({{"findings", findings_json(findings)}});
}

core::Result<core::Response> dry_run_draft(Services& services, const core::Request& request) {
  const auto body = json_body(request, R"({"required": ["xml"], "additionalProperties": false,
    "properties": {"xml": {"type": "string"}, "scenario": {"type": "object"}}})");
  if (!body) return std::unexpected(body.error());
  const auto draft = workflow_runtime::read_bpmn(body->value("xml", ""));
  if (const auto runs = draft.runnable(); !runs)
    return core::problem(422, runs.error().message, {{"findings", findings_json(draft.findings)}});
  const auto db = services.db.borrow();
  const auto setting = draft_setting(services, *db, request.tenant, draft);
  core::Json given = {{"process", draft.processes.front().id}, {"time_zone", setting.time_zone}};
  given.update(body->value("scenario", core::Json::object()));
  const auto scenario = workflow_runtime::Scenario::parse(given.dump(), setting.now);
  if (!scenario) return std::unexpected(scenario.error());
  auto trace = workflow_runtime::dry_run(setting.library, *scenario);
  if (!trace) return std::unexpected(trace.error());
  const bool is_cut = trace->lines.size() > trace_lines_shown_max;
  if (is_cut) trace->lines.resize(trace_lines_shown_max);
  auto json = trace_json(*trace);
  json["cut"] = is_cut;
  return core::json_response(json);
}

core::Json routing_json(const orchestrator::Route& route) {
  using Reply = orchestrator::Route::Reply;
  auto intents = core::Json::array();
  for (const auto& one : route.intents) {
    intents.push_back(
        {{"intent", one.name}, {"detail", one.detail}, {"rule", one.rule}, {"clause", one.clause}});
  }
  const char* outcome = route.undecided ? "undecided" : "none";
  if (route.reply != Reply::none) outcome = route.reply == Reply::yes ? "yes" : "no";
  return {{"outcome", intents.empty() ? outcome : "intents"}, {"intents", intents}};
}

// Which rule fired, and on which words, changes nothing that follows.
bool lead_alike(const orchestrator::Route& one, const orchestrator::Route& other) {
  const auto effect = [](const orchestrator::Intent& intent) {
    return std::tie(intent.name, intent.detail);
  };
  return one.undecided == other.undecided && one.reply == other.reply &&
         std::ranges::equal(one.intents, other.intents, {}, effect, effect);
}

core::Result<core::Response> route_by_draft(const core::Request& request) {
  const auto body =
      json_body(request, R"({"required": ["rules", "text"], "additionalProperties": false,
    "properties": {"rules": {"type": "string"}, "text": {"type": "string", "maxLength": 10000}}})");
  if (!body) return std::unexpected(body.error());
  const auto rules = orchestrator::Rules::parse(body->value("rules", ""));
  if (!rules) return std::unexpected(rules.error());
  return core::json_response(routing_json(route_text(*rules, body->value("text", ""))));
}

core::Result<core::Response> replay_by_draft(Services& services, const core::Request& request) {
  using orchestrator::Rules;
  const auto body = json_body(request, R"({"required": ["rules"], "additionalProperties": false,
    "properties": {"rules": {"type": "string"}}})");
  if (!body) return std::unexpected(body.error());
  const auto draft = Rules::parse(body->value("rules", ""));
  if (!draft) return std::unexpected(draft.error());
  const auto db = services.db.borrow();
  const auto stored =
      core::find_document(*db, core::current_pin(*db, request.tenant), Rules::kind, "");
  const auto current = Rules::parse(stored ? stored->body : "");
  if (!current) return std::unexpected(current.error());
  // Ids follow time, so the primary key bounds the scan however old the tenant is.
  const auto messages = db->query(
      R"(
    SELECT text, json_build_object('id', id, 'group', group_name, 'text', text, 'at', received_at,
                                   'sender', coalesce(nullif(sender_name, ''), sender))
    FROM (SELECT * FROM messages WHERE tenant_id = $1 ORDER BY id DESC LIMIT $3) AS latest
    WHERE received_at >= $2 AND text <> '' ORDER BY id DESC)",
      {request.tenant, core::Time(services.clock.now() - replayed_days), replayed_messages_max});
  auto differences = core::Json::array();
  std::size_t differing = 0;
  for (const auto& message : messages) {
    const auto before = route_text(*current, message.view(0));
    const auto after = route_text(*draft, message.view(0));
    if (lead_alike(before, after) || ++differing > differences_shown_max) continue;
    differences.push_back(core::Json::parse(message.view(1)));
    differences.back().update({{"before", routing_json(before)}, {"after", routing_json(after)}});
  }
  return core::json_response(
      {{"replayed", messages.size()}, {"differing", differing}, {"differences", differences}});
}

}  // namespace

void add_draft_routes(Routes& routes, Services& services) {
  const auto all = std::ref(services);
  const auto add = [&](const std::string& name, core::Handler handler) {
    routes.push_back(
        {"POST", "/api/v1/drafts/" + name, std::move(handler), Route::For::admin, bpmn_bytes_max});
  };
  add("check", std::bind_front(check_draft, all));
  add("dry-run", std::bind_front(dry_run_draft, all));
  add("route", route_by_draft);
  add("replay", std::bind_front(replay_by_draft, all));
}

}  // namespace app
