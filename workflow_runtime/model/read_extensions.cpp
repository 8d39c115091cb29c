// Mappings and listeners, which each family of tools writes in its own way.
#include <ranges>

#include "workflow_runtime/model/bpmn_file.hpp"

namespace workflow_runtime {
namespace {

constexpr std::size_t target_depth_max = 20;

void add_mapping(BpmnFile& file, XmlNode node, std::vector<Mapping>& list,
                 const std::string& source, const std::string& target) {
  Mapping mapping{file.expression(node, source.empty() ? "=null" : source).value_or(Expression()),
                  {}};
  for (const auto name : std::views::split(target, '.'))
    mapping.target.emplace_back(name.begin(), name.end());
  if (mapping.target.empty() || mapping.target.size() > target_depth_max) {
    return file.refuse(node, "has a mapping with no target, or one over 20 levels deep");
  }
  list.push_back(std::move(mapping));
}

void read_parameters(BpmnFile& file, XmlNode parameters, Element& element) {
  for (const auto node : parameters) {
    if (node.type() != pugi::node_element) continue;
    if (node.find_child([](XmlNode inner) { return inner.type() == pugi::node_element; })) {
      file.refuse(node, "has a parameter that is a script, list or map; write it as an expression");
    }
    add_mapping(file, node, tag_of(node) == "inputParameter" ? element.inputs : element.outputs,
                text_of(node), attribute(node, "name"));
  }
}

void add_listener(BpmnFile& file, XmlNode node, Element& element, const std::string& type) {
  using enum Listener::Event;
  static const std::map<std::string, Listener::Event> events = {
      {"start", start},       {"end", end},
      {"create", create},     {"creating", create},
      {"assignment", assign}, {"assigning", assign},
      {"complete", complete}, {"completing", complete},
      {"delete", cancel},     {"cancel", cancel},
      {"canceling", cancel}};
  const auto name = first_of({attribute(node, "eventType"), attribute(node, "event")});
  const auto event = events.find(name);
  if (event == events.end())
    return file.refuse(node, "listens for \"" + name + "\", which the engine does not tell");
  if (type.empty()) return file.refuse(node, "has a listener with no job type, Java class or bean");
  element.listeners.push_back({event->second, type});
}

}  // namespace

void read_mappings(BpmnFile& file, XmlNode node, Element& element) {
  for (const auto mapping : extension(node, "ioMapping")) {
    if (mapping.type() != pugi::node_element) continue;
    add_mapping(file, mapping, tag_of(mapping) == "input" ? element.inputs : element.outputs,
                attribute(mapping, "source"), attribute(mapping, "target"));
  }
  read_parameters(file, extension(node, "inputOutput"), element);
  read_parameters(file, child(extension(node, "connector"), "inputOutput"), element);
  for (const auto* way : {"in", "out"}) {
    for (const auto mapping : extensions(node, way)) {
      const auto variable = attribute(mapping, "source");
      const auto source =
          variable.empty() ? attribute(mapping, "sourceExpression") : "=`" + variable + "`";
      if (source.empty()) continue;
      add_mapping(file, mapping, tag_of(mapping) == "in" ? element.inputs : element.outputs, source,
                  attribute(mapping, "target"));
    }
  }
  // What would be injected into a Java class, or configure an HTTP task, is the job's input.
  for (const auto field : extensions(node, "field")) {
    add_mapping(file, field, element.inputs,
                first_of({attribute(field, "stringValue"), attribute(field, "expression"),
                          text_of(child(field, "string")), text_of(child(field, "expression"))}),
                attribute(field, "name"));
  }
}

void report_ignored(BpmnFile& file, XmlNode node) {
  const auto warn_if = [&](bool present, const std::string& name) {
    if (present) file.warn(node, "has " + name + ", which the engine ignores");
  };
  const auto signal =
      file.root_element(attribute(child(node, "signalEventDefinition"), "signalRef"));
  warn_if(!attribute(node, "skipExpression").empty(), "a skipExpression");
  warn_if(!extension(node, "mapException").empty(), "a mapException");
  warn_if(flag(child(node, "terminateEventDefinition"), "terminateMultiInstance"),
          "terminateMultiInstance");
  warn_if(attribute(signal, "scope") == "processInstance",
          "a signal with the scope processInstance");
}

void read_listeners(BpmnFile& file, XmlNode node, Element& element) {
  for (const std::string tag : {"executionListener", "taskListener"}) {
    for (const auto listener : children(extension(node, tag + "s"), tag)) {
      add_listener(file, listener, element, attribute(listener, "type"));
    }
    for (const auto listener : extensions(node, tag))
      add_listener(file, listener, element, job_type_of(listener));
  }
}

}  // namespace workflow_runtime
