// What the parts of the reader share.
#pragma once

#include <pugixml.hpp>

#include "workflow_runtime/model/definition.hpp"
#include "workflow_runtime/model/diagnostic.hpp"

namespace workflow_runtime {

using XmlNode = pugi::xml_node;

// Tools choose their own prefixes, so these go by local name. What is absent reads as empty.
std::string_view tag_of(XmlNode node);
std::string attribute(XmlNode node, std::string_view name);
std::string text_of(XmlNode node);
XmlNode child(XmlNode parent, std::string_view tag);
std::vector<XmlNode> children(XmlNode parent, std::string_view tag);
XmlNode extension(XmlNode node, std::string_view tag);
std::vector<XmlNode> extensions(XmlNode node, std::string_view tag);
bool flag(XmlNode node, std::string_view name, bool otherwise = false);
// An id that an attribute or an element's text refers to, without any prefix.
std::string reference(std::string_view qualified);
// False for an element of some tool's own namespace.
bool is_bpmn(XmlNode node);
// The first that is not empty.
std::string first_of(std::initializer_list<std::string> texts);

// A parsed file, and the findings about it.
class BpmnFile {
 public:
  BpmnFile(std::string_view xml, Diagnostics& found);

  // Empty, with a finding, if the file is not well-formed BPMN.
  XmlNode root() const { return root_; }
  // A message, error, global task or the like.
  XmlNode root_element(const std::string& id) const;
  bool is_from_activiti() const;
  // In UTF-8, with any changes made to the nodes.
  std::string text() const;

  int line_of(XmlNode node) const { return line_at(node.offset_debug()); }
  // The finding names the nearest element that has an id.
  void refuse(XmlNode node, std::string message);
  void warn(XmlNode node, std::string message);

  // Nothing if `source` is empty or, with a finding, malformed.
  std::optional<Expression> expression(XmlNode node, const std::string& source,
                                       Expression::Bare bare = Expression::Bare::text);

 private:
  int line_at(std::ptrdiff_t offset) const;
  void report(Diagnostic::Severity severity, XmlNode node, std::string message);

  Diagnostics& found_;
  std::vector<std::ptrdiff_t> line_ends_;
  pugi::xml_document document_;
  XmlNode root_;
  std::map<std::string, XmlNode> root_elements_;
};

// read_events.cpp
void read_event(BpmnFile& file, XmlNode node, Element& element);
std::optional<Trigger> read_trigger(BpmnFile& file, XmlNode definition);
Trigger read_message(BpmnFile& file, XmlNode node);

// read_tasks.cpp: these may change the element's kind to what it turns out to be.
void read_task(BpmnFile& file, XmlNode node, Element& element);
void read_call(BpmnFile& file, XmlNode node, Element& element);
// A Zeebe job type, or the name of a Java class or bean; or "".
std::string job_type_of(XmlNode node);

// read_loops.cpp
void read_loop(BpmnFile& file, XmlNode node, Element& element);

// read_extensions.cpp
void read_mappings(BpmnFile& file, XmlNode node, Element& element);
void read_listeners(BpmnFile& file, XmlNode node, Element& element);
// Warns of extensions that change what runs elsewhere, and do nothing here.
void report_ignored(BpmnFile& file, XmlNode node);

}  // namespace workflow_runtime
