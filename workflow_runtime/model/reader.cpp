#include "workflow_runtime/model/reader.hpp"

#include <algorithm>
#include <set>
#include <span>

#include <fmt/core.h>

#include "core/base/text.hpp"
#include "workflow_runtime/model/bpmn_file.hpp"
#include "workflow_runtime/model/checker.hpp"

namespace workflow_runtime {
namespace {

constexpr int nesting_max = 50;
constexpr int quantity_max = 1000;

const std::map<std::string_view, Kind> kinds_by_tag = {
    {"subProcess", Kind::sub_process},
    {"transaction", Kind::transaction},
    {"adHocSubProcess", Kind::ad_hoc_sub_process},
    {"callActivity", Kind::call_activity},
    {"task", Kind::plain_task},
    {"manualTask", Kind::plain_task},
    {"serviceTask", Kind::job_task},
    {"businessRuleTask", Kind::job_task},
    {"userTask", Kind::user_task},
    {"scriptTask", Kind::script_task},
    {"sendTask", Kind::send_task},
    {"receiveTask", Kind::receive_task},
    {"startEvent", Kind::start_event},
    {"intermediateCatchEvent", Kind::catch_event},
    {"boundaryEvent", Kind::boundary_event},
    {"intermediateThrowEvent", Kind::throw_event},
    {"endEvent", Kind::end_event},
    {"exclusiveGateway", Kind::exclusive_gateway},
    {"parallelGateway", Kind::parallel_gateway},
    {"inclusiveGateway", Kind::inclusive_gateway},
    {"complexGateway", Kind::complex_gateway},
    {"eventBasedGateway", Kind::event_gateway},
};

// What a scope may hold that takes no token.
constexpr std::string_view passive_tags =
    " extensionElements documentation incoming outgoing laneSet textAnnotation group dataObject"
    " dataObjectReference dataStoreReference property ioSpecification ioBinding "
    "dataInputAssociation"
    " dataOutputAssociation auditing monitoring categoryValueRef supports supportedInterfaceRef"
    " performer humanPerformer potentialOwner resourceRole correlationSubscription"
    " completionCondition standardLoopCharacteristics multiInstanceLoopCharacteristics ";

// Reads one process in two passes: the elements, and then what joins them.
class ProcessReader {
 public:
  explicit ProcessReader(BpmnFile& file) : file_(file) {}

  Definition read(XmlNode process) {
    definition_.id = attribute(process, "id");
    definition_.role = attribute(process, "role");
    definition_.from_activiti = file_.is_from_activiti();
    if (auto* root = add_element(process, Kind::process, nullptr)) read_scope(process, *root, 0);
    for (const auto node : boundary_events_) attach(node);
    for (const auto node : flows_) read_flow(node);
    for (const auto node : associations_) read_association(node);
    link_events();
    for (const auto& [id, element] : definition_.elements) {
      if (element.joins_inclusively()) edit(element.scope).inclusive_joins.push_back(&element);
    }
    return std::move(definition_);
  }

 private:
  Element* find(const std::string& id) {
    const auto found =
        definition_.elements.find(definition_.elements.contains(id) ? id : reference(id));
    return found == definition_.elements.end() ? nullptr : &found->second;
  }

  Element& edit(const Element* element) { return definition_.elements.at(element->id); }

  Element* add_element(XmlNode node, Kind kind, const Element* scope) {
    const auto id = attribute(node, "id");
    if (id.empty() || id.size() > 200 || definition_.elements.contains(id)) {
      file_.refuse(node, fmt::format("has a {} that needs an id of its own, of up to 200 bytes",
                                     tag_of(node)));
      return nullptr;
    }
    auto& element = definition_.elements[id] = {
        id, attribute(node, "name"), std::string(tag_of(node)), kind, file_.line_of(node), scope};
    defaults_[id] = attribute(node, "default");
    if (const auto role = attribute(node, "role"); !role.empty() && role != definition_.role) {
      file_.refuse(
          node, fmt::format("names the role {}, but a workflow has exactly one, set on its process",
                            role));
    }
    read_mappings(file_, node, element);
    read_listeners(file_, node, element);
    report_ignored(file_, node);
    return &element;
  }

  void read_scope(XmlNode node, Element& scope, int depth) {
    if (depth > nesting_max) {
      return file_.refuse(node, fmt::format("nests over the limit of {} levels", nesting_max));
    }
    for (const auto inner : node) {
      const auto tag = tag_of(inner);
      if (!is_bpmn(inner) || passive_tags.contains(fmt::format(" {} ", tag))) continue;
      if (tag == "sequenceFlow") {
        flows_.push_back(inner);
      } else if (tag == "association") {
        associations_.push_back(inner);
      } else {
        read_element(inner, scope, depth);
      }
    }
  }

  void read_element(XmlNode node, Element& scope, int depth) {
    const auto known = kinds_by_tag.find(tag_of(node));
    if (known == kinds_by_tag.end()) {
      return file_.refuse(node,
                          fmt::format("has a {}, which is no part of a process", tag_of(node)));
    }
    const auto kind = flag(node, "triggeredByEvent") ? Kind::event_sub_process : known->second;
    auto* element = add_element(node, kind, &scope);
    if (element == nullptr) return;
    element->instantiates = flag(node, "instantiate");
    if (kind == Kind::boundary_event) {
      boundary_events_.push_back(node);
    } else {
      scope.children.push_back(element);
    }
    if (is_gateway(kind)) {
      read_gateway(node, *element);
    } else if (kind >= Kind::start_event) {
      read_event(file_, node, *element);
    } else {
      read_activity(node, *element, depth);
    }
  }

  void read_gateway(XmlNode node, Element& element) {
    element.condition =
        file_.expression(node, text_of(child(node, "activationCondition")), Expression::Bare::feel);
    if (attribute(node, "eventGatewayType") == "Parallel") {
      file_.refuse(node, "is a parallel event gateway; use a parallel multiple catch event");
    }
  }

  void read_activity(XmlNode node, Element& element, int depth) {
    element.is_for_compensation = flag(node, "isForCompensation");
    element.start_quantity = quantity(node, "startQuantity");
    element.completion_quantity = quantity(node, "completionQuantity");
    read_loop(file_, node, element);
    if (element.kind == Kind::ad_hoc_sub_process) {
      element.expression =
          file_.expression(node, attribute(extension(node, "adHoc"), "activeElementsCollection"));
      element.condition = file_.expression(node, text_of(child(node, "completionCondition")),
                                           Expression::Bare::feel);
      element.is_sequential = attribute(node, "ordering") == "Sequential";
      element.cancels_remaining = flag(node, "cancelRemainingInstances", true);
    }
    if (is_scope(element.kind)) return read_scope(node, element, depth + 1);
    element.kind == Kind::call_activity ? read_call(file_, node, element)
                                        : read_task(file_, node, element);
    // Some files put a boundary event inside its host.
    for (const auto inner : children(node, "boundaryEvent")) read_element(inner, element, depth);
  }

  int quantity(XmlNode node, const char* name) {
    const auto count = core::parse_integer(first_of({attribute(node, name), "1"})).value_or(0);
    if (count >= 1 && count <= quantity_max) return static_cast<int>(count);
    file_.refuse(node, fmt::format("needs a {} from 1 to {}", name, quantity_max));
    return 1;
  }

  void attach(XmlNode node) {
    auto& event = definition_.elements.at(attribute(node, "id"));
    auto* host = find(attribute(node, "attachedToRef"));
    if (host == nullptr || !is_activity(host->kind))
      return file_.refuse(node, "is attached to no activity");
    event.host = host;
    event.scope = host->scope;
    host->boundary_events.push_back(&event);
    edit(host->scope).children.push_back(&event);
  }

  void read_flow(XmlNode node) {
    auto* source = find(attribute(node, "sourceRef"));
    auto* target = find(attribute(node, "targetRef"));
    if (source == nullptr || target == nullptr || source->scope != target->scope ||
        source->scope == nullptr) {
      return file_.refuse(node, "has a sequence flow that does not join two elements of one scope");
    }
    const auto id = first_of(
        {attribute(node, "id"), fmt::format("{} {}", source->id, source->outgoing.size())});
    const auto [entry, is_new] = definition_.flows.try_emplace(id, Flow{id, source, target});
    if (!is_new || definition_.elements.contains(id))
      return file_.refuse(node, "needs an id of its own");
    auto& flow = entry->second;
    flow.is_default = defaults_[source->id] == id;
    // The standard has these ignore any condition.
    if (!flow.is_default && source->kind != Kind::parallel_gateway &&
        source->kind != Kind::event_gateway) {
      flow.condition = file_.expression(node, text_of(child(node, "conditionExpression")),
                                        Expression::Bare::feel);
    }
    if (extension(node, "executionListener"))
      file_.refuse(node, "has a listener, which only an element can have");
    source->outgoing.push_back(&flow);
    target->incoming.push_back(&flow);
  }

  void read_association(XmlNode node) {
    const auto* event = find(attribute(node, "sourceRef"));
    auto* handler = find(attribute(node, "targetRef"));
    if (event == nullptr || handler == nullptr || event->host == nullptr ||
        !is_activity(handler->kind) || event->trigger(Trigger::Type::compensation) == nullptr) {
      return;
    }
    handler->is_for_compensation = true;
    edit(event->host).compensation = handler;
  }

  void link_events() {
    std::map<std::pair<const Element*, std::string>, Element*> catchers;
    for (auto& [id, element] : definition_.elements) {
      const auto* link = element.trigger(Trigger::Type::link);
      if (link != nullptr && element.kind == Kind::catch_event)
        catchers[{element.scope, link->name.source()}] = &element;
      const auto* start = element.kind == Kind::event_sub_process ? element.start_event() : nullptr;
      if (start != nullptr && start->trigger(Trigger::Type::compensation) != nullptr) {
        edit(element.scope).compensation = &element;
      }
    }
    for (auto& [id, element] : definition_.elements) {
      const auto* link = element.trigger(Trigger::Type::link);
      auto* catcher = link != nullptr && element.kind == Kind::throw_event
                          ? catchers[{element.scope, link->name.source()}]
                          : nullptr;
      element.link = catcher;
      if (catcher != nullptr) catcher->linked_from.push_back(&element);
    }
  }

  BpmnFile& file_;
  Definition definition_;
  std::map<std::string, std::string> defaults_;
  std::vector<XmlNode> boundary_events_;
  std::vector<XmlNode> flows_;
  std::vector<XmlNode> associations_;
};

void give_role(XmlNode process, Definition& definition, const std::string& role) {
  if (role.empty() || !definition.role.empty() || needs_role(definition) == nullptr) return;
  definition.role = role;
  if (!process.attribute("xmlns:quayside"))
    process.append_attribute("xmlns:quayside") = "urn:quayside:bpmn";
  process.remove_attribute("quayside:role");
  process.append_attribute("quayside:role") = role.c_str();
}

}  // namespace

Model read_bpmn(std::string_view xml, const std::string& role) {
  Model model;
  BpmnFile file(xml, model.findings);
  const auto nodes = children(file.root(), "process");
  const auto is_executable = [](XmlNode process) { return flag(process, "isExecutable", true); };
  const bool any_executable = std::ranges::any_of(nodes, is_executable);
  std::set<std::string> ids;
  for (const auto node : nodes) {
    const auto findings_before = model.findings.size();
    auto definition = ProcessReader(file).read(node);
    if (definition.elements.size() == 1 || (any_executable && !is_executable(node))) {
      for (auto& finding : std::span(model.findings).subspan(findings_before)) {
        finding.severity = Diagnostic::Severity::warning;
      }
      model.drawn_only.push_back(std::move(definition));
      continue;
    }
    if (!is_executable(node)) file.warn(node, "is not marked as executable");
    if (!ids.insert(definition.id).second) file.refuse(node, "needs an id of its own");
    give_role(node, definition, role);
    check_definition(definition, model.findings);
    advise_on(definition, model.findings);
    model.processes.push_back(std::move(definition));
  }
  if (file.root() && model.processes.empty())
    file.refuse(file.root(), "holds no process with anything in it");
  std::ranges::stable_sort(model.findings, {}, &Diagnostic::line);
  if (file.root()) model.xml = file.text();
  return model;
}

core::Result<void> Model::runnable() const {
  const auto error = std::ranges::find_if(findings, &Diagnostic::is_error);
  if (error == findings.end()) return {};
  return core::fail(core::Fault::invalid, fmt::format("Line {}: {}", error->line, error->text()));
}

core::Result<Definition> Definition::parse(std::string_view xml, std::string_view id) {
  auto model = read_bpmn(xml);
  if (const auto runs = model.runnable(); !runs) return std::unexpected(runs.error());
  const auto found = std::ranges::find(model.processes, id, &Definition::id);
  if (found == model.processes.end())
    return core::fail(core::Fault::not_found, "The file has no such process.");
  return std::move(*found);
}

}  // namespace workflow_runtime
