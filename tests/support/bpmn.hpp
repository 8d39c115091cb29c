// Writes small BPMN files for tests.
#pragma once

#include <initializer_list>
#include <string>

#include <fmt/core.h>

namespace support {

inline std::string process(const std::string& id, const std::string& body,
                           const std::string& role = "worker") {
  return fmt::format(R"(<definitions>
    <error id="oops" errorCode="oops"/><error id="review" errorCode="review"/>
    <message id="ping" name="ping"><extensionElements><zeebe:subscription correlationKey="=key"/></extensionElements></message>
    <process id="{}" quayside:role="{}">{}</process></definitions>)",
                     id, role, body);
}

// A service task whose id is also its type.
inline std::string task(const std::string& id) {
  return fmt::format(
      R"(<serviceTask id="{0}"><extensionElements><zeebe:taskDefinition type="{0}"/></extensionElements></serviceTask>)",
      id);
}

// Flows from each element to the next.
inline std::string flows(std::initializer_list<const char*> ids) {
  std::string xml;
  for (const auto* id = ids.begin(); id + 1 != ids.end(); ++id) {
    xml += fmt::format(R"(<sequenceFlow id="{0}-{1}" sourceRef="{0}" targetRef="{1}"/>)", id[0],
                       id[1]);
  }
  return xml;
}

}  // namespace support
