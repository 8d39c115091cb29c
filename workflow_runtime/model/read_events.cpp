#include <fmt/core.h>

#include "workflow_runtime/model/bpmn_file.hpp"
#include "workflow_runtime/timers/schedule.hpp"

namespace workflow_runtime {
namespace {

using TriggerType = Trigger::Type;

Trigger named(BpmnFile& file, XmlNode node, TriggerType type, const std::string& name) {
  return {type, file.expression(node, name).value_or(Expression())};
}

// A reference that names no root element is taken as the name or code itself, as Flowable does.
Trigger referred(BpmnFile& file, XmlNode node, TriggerType type, const char* link,
                 const char* member) {
  const auto id = reference(attribute(node, link));
  const auto target = file.root_element(id);
  auto trigger =
      named(file, node, type, first_of({attribute(target, member), attribute(target, "name"), id}));
  trigger.code_variable =
      first_of({attribute(node, "errorCodeVariable"), attribute(node, "errorVariableName"),
                attribute(node, "escalationCodeVariable")});
  return trigger;
}

Trigger read_timer(BpmnFile& file, XmlNode node) {
  auto text = first_of({text_of(child(node, "timeDate")), text_of(child(node, "timeDuration")),
                        text_of(child(node, "timeCycle"))});
  if (const auto until = attribute(child(node, "timeCycle"), "endDate"); !until.empty())
    text += "/" + until;
  if (text.empty()) file.refuse(node, "is a timer with no date, duration or cycle");
  Trigger trigger{.type = TriggerType::timer, .expression = file.expression(node, text)};
  if (trigger.expression && trigger.expression->literal()) {
    const auto first = Schedule{text, {}, "", file.is_from_activiti()}.first();
    if (!first) file.refuse(node, "has a bad timer: " + first.error().message);
  }
  return trigger;
}

Trigger read_condition(BpmnFile& file, XmlNode node) {
  const auto text = text_of(child(node, "condition"));
  if (text.empty()) file.refuse(node, "is a conditional event with no condition");
  return {.type = TriggerType::conditional,
          .expression = file.expression(node, text, Expression::Bare::feel)};
}

}  // namespace

Trigger read_message(BpmnFile& file, XmlNode node) {
  auto trigger = referred(file, node, TriggerType::message, "messageRef", "name");
  const auto message = file.root_element(attribute(node, "messageRef"));
  trigger.expression =
      file.expression(node, attribute(extension(message, "subscription"), "correlationKey"));
  if (const auto life = attribute(message, "timeToLive"); !life.empty()) {
    const auto duration = parse_duration(life);
    if (!duration) file.refuse(message, "needs a duration as its timeToLive");
    trigger.time_to_live = duration.value_or(core::Duration());
  }
  return trigger;
}

std::optional<Trigger> read_trigger(BpmnFile& file, XmlNode definition) {
  auto tag = tag_of(definition);
  if (!tag.ends_with("EventDefinition")) return std::nullopt;
  tag.remove_suffix(std::string_view("EventDefinition").size());
  if (tag == "message") return read_message(file, definition);
  if (tag == "timer") return read_timer(file, definition);
  if (tag == "conditional") return read_condition(file, definition);
  if (tag == "signal") return referred(file, definition, TriggerType::signal, "signalRef", "name");
  if (tag == "error")
    return referred(file, definition, TriggerType::error, "errorRef", "errorCode");
  if (tag == "escalation") {
    return referred(file, definition, TriggerType::escalation, "escalationRef", "escalationCode");
  }
  if (tag == "link") {
    return named(file, definition, TriggerType::link,
                 first_of({attribute(definition, "name"), attribute(definition.parent(), "name")}));
  }
  if (tag == "compensate") {
    if (!flag(definition, "waitForCompletion", true) &&
        !tag_of(definition.parent()).starts_with("boundary")) {
      file.warn(definition, "waits for its compensation to complete, though it asks not to");
    }
    return named(file, definition, TriggerType::compensation,
                 reference(attribute(definition, "activityRef")));
  }
  if (tag == "terminate")
    return Trigger{.type = TriggerType::terminate, .ends_all = flag(definition, "terminateAll")};
  if (tag == "cancel") return Trigger{TriggerType::cancel};
  file.refuse(definition, fmt::format("has a {} event definition, which BPMN does not know", tag));
  return std::nullopt;
}

void read_event(BpmnFile& file, XmlNode node, Element& element) {
  element.interrupts = flag(node, "cancelActivity", flag(node, "isInterrupting", true));
  element.needs_all_triggers = flag(node, "parallelMultiple");
  for (auto inner : node) {
    if (tag_of(inner) == "eventDefinitionRef") {
      inner = file.root_element(text_of(inner));
      if (!inner) file.refuse(node, "refers to an event definition that the file does not have");
    }
    if (auto trigger = read_trigger(file, inner)) element.triggers.push_back(std::move(*trigger));
    // Zeebe and Camunda 7 send a message through a job.
    if (tag_of(inner) == "messageEventDefinition" && element.kind >= Kind::throw_event) {
      element.job_type = first_of({job_type_of(node), job_type_of(inner)});
    }
  }
}

}  // namespace workflow_runtime
