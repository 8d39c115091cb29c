#include "workflow_runtime/model/bpmn_file.hpp"

#include <algorithm>
#include <sstream>

#include <fmt/core.h>

#include "core/base/text.hpp"

namespace workflow_runtime {
namespace {

constexpr std::size_t file_bytes_max = std::size_t{5} << 20;

std::string_view local_name(std::string_view name) { return name.substr(name.find(':') + 1); }

}  // namespace

std::string_view tag_of(XmlNode node) { return local_name(node.name()); }

std::string attribute(XmlNode node, std::string_view name) {
  auto found = node.attribute(std::string(name).c_str());
  if (!found) {
    found = node.find_attribute([&](pugi::xml_attribute one) {
      return local_name(one.name()) == name && !std::string_view(one.name()).starts_with("xsi:");
    });
  }
  return found.value();
}

std::string text_of(XmlNode node) {
  std::string text;
  for (const auto part : node) {
    if (part.type() == pugi::node_pcdata || part.type() == pugi::node_cdata) text += part.value();
  }
  return std::string(core::trim(text));
}

XmlNode child(XmlNode parent, std::string_view tag) {
  return parent.find_child([&](XmlNode node) { return tag_of(node) == tag; });
}

std::vector<XmlNode> children(XmlNode parent, std::string_view tag) {
  std::vector<XmlNode> found;
  for (const auto node : parent) {
    if (tag_of(node) == tag) found.push_back(node);
  }
  return found;
}

XmlNode extension(XmlNode node, std::string_view tag) {
  return child(child(node, "extensionElements"), tag);
}

std::vector<XmlNode> extensions(XmlNode node, std::string_view tag) {
  return children(child(node, "extensionElements"), tag);
}

bool flag(XmlNode node, std::string_view name, bool otherwise) {
  const auto value = attribute(node, name);
  return value.empty() ? otherwise : value == "true" || value == "1";
}

std::string reference(std::string_view qualified) {
  return std::string(local_name(core::trim(qualified)));
}

bool is_bpmn(XmlNode node) {
  if (node.type() != pugi::node_element) return false;
  const std::string_view name = node.name();
  const auto declaration =
      name.contains(':') ? "xmlns:" + std::string(name.substr(0, name.find(':'))) : "xmlns";
  for (; node; node = node.parent()) {
    if (const auto space = node.attribute(declaration.c_str())) {
      return std::string_view(space.value()).ends_with("/BPMN/20100524/MODEL");
    }
  }
  return !name.contains(':');
}

std::string first_of(std::initializer_list<std::string> texts) {
  const auto* found = std::ranges::find(texts, false, &std::string::empty);
  return found == texts.end() ? "" : *found;
}

BpmnFile::BpmnFile(std::string_view xml, Diagnostics& found) : found_(found) {
  const auto refuse_file = [&](int line, std::string message) {
    found_.push_back({Diagnostic::Severity::error, line, "", std::move(message)});
  };
  if (xml.size() > file_bytes_max) {
    refuse_file(1, "the file is over the limit of 5 MB");
    return;
  }
  const auto parsed = document_.load_buffer(
      xml.data(), xml.size(), pugi::parse_default | pugi::parse_doctype | pugi::parse_comments);
  // The parser counts its places in UTF-8, where Latin-1's upper half takes two bytes.
  std::ptrdiff_t place = 0;
  for (const unsigned char byte : xml) {
    if (byte == '\n') line_ends_.push_back(place);
    place += parsed.encoding == pugi::encoding_latin1 && byte >= 0x80 ? 2 : 1;
  }
  const auto doctype =
      document_.find_child([](XmlNode node) { return node.type() == pugi::node_doctype; });
  const auto top = document_.document_element();
  if (!parsed) {
    refuse_file(line_at(parsed.offset),
                fmt::format("the file is not XML: {}", parsed.description()));
  } else if (doctype) {
    refuse_file(line_of(doctype), "the file has a DOCTYPE; entities are not allowed");
  } else if (tag_of(top) != "definitions" || !is_bpmn(top)) {
    refuse_file(line_of(top), "the file is not BPMN 2.0");
  } else if (!core::is_text(text())) {
    refuse_file(1, "the file is not in the encoding that it declares");
  } else {
    root_ = top;
  }
  for (const auto node : root_) root_elements_[attribute(node, "id")] = node;
  root_elements_.erase("");
}

XmlNode BpmnFile::root_element(const std::string& id) const {
  const auto found = root_elements_.find(reference(id));
  return found == root_elements_.end() ? XmlNode() : found->second;
}

bool BpmnFile::is_from_activiti() const {
  const auto declares = [&](std::string_view part) {
    return !root_
                .find_attribute(
                    [&](auto one) { return std::string_view(one.value()).contains(part); })
                .empty();
  };
  return !declares("camunda.org/schema/zeebe") &&
         (declares("activiti.org/bpmn") || declares("flowable.org/bpmn") ||
          declares("camunda.org/schema/1.0/bpmn"));
}

std::string BpmnFile::text() const {
  std::ostringstream out;
  // With no indent, which would grow with the square of the depth.
  document_.save(out, "", pugi::format_indent, pugi::encoding_utf8);
  return std::move(out).str();
}

int BpmnFile::line_at(std::ptrdiff_t offset) const {
  return static_cast<int>(std::ranges::lower_bound(line_ends_, offset) - line_ends_.begin()) + 1;
}

void BpmnFile::report(Diagnostic::Severity severity, XmlNode node, std::string message) {
  auto named = node;
  while (named && (attribute(named, "id").empty() || tag_of(named).ends_with("Definition")))
    named = named.parent();
  found_.push_back({severity, line_of(node), attribute(named, "id"), std::move(message)});
}

void BpmnFile::refuse(XmlNode node, std::string message) {
  report(Diagnostic::Severity::error, node, std::move(message));
}

void BpmnFile::warn(XmlNode node, std::string message) {
  report(Diagnostic::Severity::warning, node, std::move(message));
}

std::optional<Expression> BpmnFile::expression(XmlNode node, const std::string& source,
                                               Expression::Bare bare) {
  if (source.empty()) return std::nullopt;
  auto parsed = Expression::parse(source, bare);
  if (parsed) return std::move(*parsed);
  refuse(node, "has a bad expression: " + parsed.error().message);
  return std::nullopt;
}

}  // namespace workflow_runtime
