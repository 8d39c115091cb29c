#include <algorithm>

#include <re2/re2.h>

#include "core/base/text.hpp"
#include "workflow_runtime/model/bpmn_file.hpp"

namespace workflow_runtime {
namespace {

// "${orders.check(execution)}" gives "orders.check". Anything else gives "".
std::string bean_in(const std::string& expression) {
  static const RE2 call(R"([$#]\{\s*([\w.]+)\s*(?:\(.*\))?\s*\})");
  std::string name;
  RE2::FullMatch(core::trim(expression), call, &name);
  return name;
}

// Camunda's form fields and Activiti's form properties, as a JSON Schema; or null.
core::Json form_schema(XmlNode node) {
  auto fields = extensions(node, "formProperty");
  std::ranges::copy(children(extension(node, "formData"), "formField"), std::back_inserter(fields));
  if (fields.empty()) return nullptr;
  core::Json schema = {{"type", "object"},
                       {"additionalProperties", false},
                       {"properties", core::Json::object()},
                       {"required", core::Json::array()}};
  static const std::map<std::string, std::string> types = {
      {"long", "integer"}, {"double", "number"}, {"boolean", "boolean"}};
  for (const auto field : fields) {
    if (!flag(field, "writable", true)) continue;
    const auto name = first_of({attribute(field, "variable"), attribute(field, "id")});
    const auto type = types.find(attribute(field, "type"));
    auto& property = schema["properties"][name];
    property = {
        {"type", type == types.end() ? "string" : type->second},
        {"description", first_of({attribute(field, "name"), attribute(field, "label"), name})}};
    for (const auto choice : children(field, "value"))
      property["enum"].push_back(attribute(choice, "id"));
    const auto is_required = [](XmlNode rule) { return attribute(rule, "name") == "required"; };
    if (flag(field, "required") || child(field, "validation").find_child(is_required)) {
      schema["required"].push_back(name);
    }
  }
  return schema;
}

void read_user_task(BpmnFile& file, XmlNode node, Element& element) {
  element.job_type = first_of({attribute(extension(node, "formDefinition"), "externalReference"),
                               attribute(node, "formKey"), element.id});
  element.human = {
      file.expression(node,
                      first_of({attribute(extension(node, "assignmentDefinition"), "assignee"),
                                attribute(node, "assignee")})),
      attribute(node, "assignment") == "least-loaded",
      file.expression(node, first_of({attribute(extension(node, "taskSchedule"), "dueDate"),
                                      attribute(node, "dueDate")})),
      form_schema(node)};
}

// FEEL and ${...} run in the engine. A script in any other language is a job.
void read_script(BpmnFile& file, XmlNode node, Element& element) {
  const auto inline_script = extension(node, "script");
  const auto language =
      core::fold(first_of({attribute(node, "scriptFormat"), attribute(node, "scriptLanguage")}));
  const auto text =
      first_of({attribute(inline_script, "expression"), text_of(child(node, "script"))});
  element.result_variable =
      first_of({attribute(inline_script, "resultVariable"), attribute(node, "resultVariable")});
  element.job_type = job_type_of(node);
  if (text.empty() && element.job_type.empty()) return file.refuse(node, "has no script");
  if (!text.empty() && (inline_script || language.contains("feel") || language == "juel")) {
    element.expression = file.expression(node, text, Expression::Bare::feel);
    return;
  }
  element.kind = Kind::job_task;
  if (!element.job_type.empty()) return;
  element.job_type = "script";
  element.headers.update({{"script", text}, {"language", language}});
}

void read_service(BpmnFile& file, XmlNode node, Element& element) {
  element.result_variable =
      first_of({attribute(node, "resultVariable"), attribute(node, "resultVariableName")});
  // An expression that calls no bean needs no job.
  if (const auto text = attribute(node, "expression"); !text.empty() && Expression::parse(text)) {
    element.kind = Kind::script_task;
    element.expression = file.expression(node, text);
    return;
  }
  element.job_type = job_type_of(node);
  if (element.kind == Kind::send_task && element.job_type.empty()) {
    element.triggers = {read_message(file, node)};
    return;
  }
  element.kind = Kind::job_task;
  if (element.job_type.empty()) file.refuse(node, "names no job type, Java class or bean");
}

}  // namespace

std::string job_type_of(XmlNode node) {
  const auto type = attribute(node, "type");
  const auto connector = text_of(child(extension(node, "connector"), "connectorId"));
  const auto decision = first_of(
      {attribute(extension(node, "calledDecision"), "decisionId"), attribute(node, "decisionRef")});
  if (type == "http" || connector == "http-connector") return "connector.http";
  return first_of(
      {attribute(extension(node, "taskDefinition"), "type"), attribute(node, "topic"),
       attribute(node, "class"), bean_in(attribute(node, "delegateExpression")),
       bean_in(attribute(node, "expression")), connector.empty() ? "" : "connector." + connector,
       decision.empty() ? "" : "decision." + decision, type.starts_with("external") ? "" : type});
}

void read_task(BpmnFile& file, XmlNode node, Element& element) {
  for (const auto header : children(extension(node, "taskHeaders"), "header")) {
    element.headers[attribute(header, "key")] = attribute(header, "value");
  }
  if (const auto tries =
          core::parse_integer(attribute(extension(node, "taskDefinition"), "retries")))
    element.retries = static_cast<int>(std::clamp<std::int64_t>(*tries, 1, 1'000'000));
  switch (element.kind) {
    case Kind::user_task:
      return read_user_task(file, node, element);
    case Kind::script_task:
      return read_script(file, node, element);
    case Kind::job_task:
    case Kind::send_task:
      return read_service(file, node, element);
    case Kind::receive_task:
      element.triggers = {read_message(file, node)};
      return;
    default:
      return;
  }
}

void read_call(BpmnFile& file, XmlNode node, Element& element) {
  static const std::map<std::string_view, Kind> global_tasks = {
      {"globalTask", Kind::plain_task},
      {"globalManualTask", Kind::plain_task},
      {"globalUserTask", Kind::user_task},
      {"globalScriptTask", Kind::script_task},
      {"globalBusinessRuleTask", Kind::job_task}};
  const auto zeebe = extension(node, "calledElement");
  auto called = first_of({attribute(zeebe, "processId"), attribute(node, "calledElement")});
  if (!called.contains('{') && !called.starts_with('=')) called = reference(called);
  const auto target = file.root_element(called);
  if (const auto global = global_tasks.find(tag_of(target)); global != global_tasks.end()) {
    element.kind = global->second;
    return read_task(file, target, element);
  }
  if (called.empty()) file.refuse(node, "names no process to call");
  element.expression = file.expression(node, called);
  // Activiti's heirs pass only what is mapped, unless told "all".
  const auto passes_all = [&](const char* way) {
    return !file.is_from_activiti() ||
           std::ranges::any_of(extensions(node, way), [](XmlNode mapping) {
             return attribute(mapping, "variables") == "all";
           });
  };
  element.gives_all_variables =
      flag(zeebe, "propagateAllParentVariables", flag(node, "inheritVariables", passes_all("in")));
  element.takes_all_variables = flag(zeebe, "propagateAllChildVariables", passes_all("out"));
}

}  // namespace workflow_runtime
