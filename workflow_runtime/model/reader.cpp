#include "workflow_runtime/model/reader.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>
#include <pugixml.hpp>

#include "core/base/text.hpp"
#include "workflow_runtime/model/checker.hpp"

namespace workflow_runtime {
namespace {

constexpr std::size_t file_bytes_max = std::size_t{5} * 1024 * 1024;
constexpr int nesting_max = 50;

const std::map<std::string_view, Kind> kinds_by_tag = {
    {"subProcess", Kind::sub_process},
    {"callActivity", Kind::call_activity},
    {"serviceTask", Kind::service_task},
    {"userTask", Kind::user_task},
    {"startEvent", Kind::start_event},
    {"intermediateCatchEvent", Kind::catch_event},
    {"boundaryEvent", Kind::boundary_event},
    {"endEvent", Kind::end_event},
    {"exclusiveGateway", Kind::exclusive_gateway},
    {"parallelGateway", Kind::parallel_gateway},
};

// What a scope may hold that is no flow node.
const std::set<std::string_view> passive_tags = {
    "sequenceFlow", "extensionElements", "documentation",       "incoming",
    "outgoing",     "laneSet",           "association",         "textAnnotation",
    "group",        "dataObject",        "dataObjectReference", "dataStoreReference"};

// Tools choose their own prefixes.
std::string_view local_name(std::string_view name) { return name.substr(name.find(':') + 1); }

pugi::xml_node child(pugi::xml_node parent, std::string_view tag) {
  return parent.find_child([&](pugi::xml_node node) { return local_name(node.name()) == tag; });
}

pugi::xml_node extension(pugi::xml_node node, std::string_view tag) {
  return child(child(node, "extensionElements"), tag);
}

std::string attribute(pugi::xml_node node, std::string_view name) {
  return node.find_attribute([&](auto found) { return local_name(found.name()) == name; }).value();
}

class BpmnReader {
 public:
  BpmnReader(std::string_view xml, Diagnostics& found) : xml_(xml), found_(found) {
    for (auto at = xml.find('\n'); at != std::string_view::npos; at = xml.find('\n', at + 1)) {
      line_ends_.push_back(static_cast<std::ptrdiff_t>(at));
    }
  }

  Definition read() {
    if (const auto process = find_process()) {
      definition_.id = attribute(process, "id");
      definition_.role = attribute(process, "role");
      if (definition_.role.find_first_of(" ,") != std::string::npos) {
        refuse(process, "has several roles; a workflow has exactly one");
      }
      if (auto* root = add_element(process, Kind::process)) read_scope(process, *root, 0);
    }
    return std::move(definition_);
  }

 private:
  int line_at(std::ptrdiff_t offset) const {
    return static_cast<int>(std::ranges::lower_bound(line_ends_, offset) - line_ends_.begin()) + 1;
  }

  void refuse(pugi::xml_node node, std::string message) {
    found_.push_back({Diagnostic::Severity::error, line_at(node.offset_debug()),
                      attribute(node, "id"), std::move(message)});
  }

  pugi::xml_node find_process() {
    const auto parsed = document_.load_buffer(xml_.data(), xml_.size());
    if (!parsed) {
      found_.push_back({Diagnostic::Severity::error, line_at(parsed.offset), "",
                        fmt::format("the file is not XML: {}", parsed.description())});
      return {};
    }
    pugi::xml_node process;
    for (const auto node : document_.document_element()) {
      roots_[attribute(node, "id")] = node;
      if (local_name(node.name()) != "process") continue;
      if (process) refuse(node, "is a second process; put each in a file of its own");
      process = node;
    }
    if (!process) refuse(document_.document_element(), "the file holds no BPMN process");
    return process;
  }

  Element* add_element(pugi::xml_node node, Kind kind) {
    const auto id = attribute(node, "id");
    if (id.empty() || definition_.elements.contains(id)) {
      refuse(node, "needs an id of its own");
      return nullptr;
    }
    return &(definition_.elements[id] = {id, kind, line_at(node.offset_debug())});
  }

  std::optional<Expression> expression(pugi::xml_node owner, std::string_view source) {
    auto parsed = Expression::parse(source);
    if (parsed) return std::move(*parsed);
    refuse(owner, "has a bad expression: " + parsed.error().message);
    return std::nullopt;
  }

  void read_scope(pugi::xml_node node, Element& scope, int depth) {
    if (depth > nesting_max) return refuse(node, fmt::format("nests deeper than {}", nesting_max));
    Members members;
    for (const auto inner : node) {
      const auto tag = local_name(inner.name());
      if (tag.empty() || passive_tags.contains(tag) || tag.ends_with("Characteristics")) continue;
      const auto kind = kinds_by_tag.find(tag);
      if (kind == kinds_by_tag.end()) {
        refuse(inner, fmt::format("is a {}, which the engine does not run", tag));
      } else if (auto* element = add_element(inner, kind->second)) {
        read_element(inner, *element, scope);
        if (tag == "subProcess") read_scope(inner, *element, depth + 1);
        scope.children.push_back(element);
        members[element->id] = {element, inner};
      }
    }
    for (const auto inner : node) {
      const auto tag = local_name(inner.name());
      if (tag == "sequenceFlow") read_flow(inner, members);
      if (tag == "boundaryEvent") attach(inner, members);
    }
  }

  void read_element(pugi::xml_node node, Element& element, const Element& scope) {
    if (node.attribute("triggeredByEvent").as_bool()) element.kind = Kind::event_sub_process;
    if (scope.kind == Kind::event_sub_process && element.kind == Kind::start_event &&
        node.attribute("isInterrupting").as_bool(true)) {
      refuse(node, "interrupts its scope, which the engine does not run");
    }
    element.calls = attribute(extension(node, "taskDefinition"), "type") +
                    attribute(extension(node, "formDefinition"), "externalReference") +
                    attribute(extension(node, "calledElement"), "processId");
    element.takes_all_variables =
        extension(node, "calledElement").attribute("propagateAllChildVariables").as_bool(true);
    for (const auto mapping : extension(node, "ioMapping")) {
      auto& list = local_name(mapping.name()) == "input" ? element.inputs : element.outputs;
      if (auto source = expression(node, attribute(mapping, "source"))) {
        list.push_back({std::move(*source), attribute(mapping, "target")});
      }
    }
    for (const auto inner : node) {
      const auto tag = local_name(inner.name());
      if (tag.ends_with("EventDefinition")) read_trigger(node, inner, element.trigger);
      if (tag.ends_with("Characteristics")) refuse(node, "loops, which the engine does not run");
    }
  }

  void read_trigger(pugi::xml_node event, pugi::xml_node node, Trigger& trigger) {
    const auto tag = local_name(node.name());
    if (tag == "errorEventDefinition") {
      trigger = {Trigger::Type::error, attribute(roots_[attribute(node, "errorRef")], "errorCode")};
    } else if (tag == "messageEventDefinition") {
      const auto message = roots_[attribute(node, "messageRef")];
      const auto key = attribute(extension(message, "subscription"), "correlationKey");
      trigger = {Trigger::Type::message, attribute(message, "name"), expression(event, key)};
      if (trigger.name.empty() || key.empty()) {
        refuse(event, "needs a message with a name and a correlation key");
      }
    } else {
      refuse(event, fmt::format("has a {}, which the engine does not run", tag));
    }
  }

  struct Member {
    Element* element = nullptr;
    pugi::xml_node node;
  };
  using Members = std::map<std::string, Member>;

  void read_flow(pugi::xml_node node, Members& members) {
    const auto source = members[attribute(node, "sourceRef")];
    auto* target = members[attribute(node, "targetRef")].element;
    if (source.element == nullptr || target == nullptr) {
      return refuse(node, "must join two elements of its own scope");
    }
    Flow flow{attribute(node, "id"), target};
    if (flow.id.empty()) return refuse(node, "needs an id of its own");
    flow.is_default = attribute(source.node, "default") == flow.id;
    if (const auto condition = child(node, "conditionExpression")) {
      const auto text = core::trim(condition.text().get());
      if (!text.starts_with('=')) refuse(node, "needs a condition in FEEL, starting with \"=\"");
      flow.condition = expression(node, text);
    }
    target->incoming.push_back(flow.id);
    source.element->outgoing.push_back(std::move(flow));
  }

  void attach(pugi::xml_node node, Members& members) {
    auto* host = members[attribute(node, "attachedToRef")].element;
    const auto* event = members[attribute(node, "id")].element;
    if (host == nullptr) return refuse(node, "must be attached to an activity of its own scope");
    if (event != nullptr) host->boundary_events.push_back(event);
  }

  std::string_view xml_;
  Diagnostics& found_;
  std::vector<std::ptrdiff_t> line_ends_;
  pugi::xml_document document_;
  std::map<std::string, pugi::xml_node> roots_;
  Definition definition_;
};

}  // namespace

core::Result<Definition> read_bpmn(std::string_view xml, Diagnostics& found) {
  if (xml.size() > file_bytes_max) {
    found.push_back({Diagnostic::Severity::error, 1, "", "the file is over the limit of 5 MB"});
    return core::fail(core::Fault::too_large, found.back().message);
  }
  auto definition = BpmnReader(xml, found).read();
  check_definition(definition, found);
  std::ranges::stable_sort(found, {}, &Diagnostic::line);
  const auto error = std::ranges::find(found, Diagnostic::Severity::error, &Diagnostic::severity);
  if (error == found.end()) return definition;
  return core::fail(core::Fault::invalid,
                    fmt::format("line {}: {} {}", error->line, error->element, error->message));
}

core::Result<Definition> Definition::parse(std::string_view xml) {
  Diagnostics ignored;
  return read_bpmn(xml, ignored);
}

}  // namespace workflow_runtime
