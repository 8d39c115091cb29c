// Errors, escalations and cancellations search outward, through call activities too.
#include "workflow_runtime/engine/elements/elements.hpp"

namespace workflow_runtime {
namespace {

// An exact code beats the catch-all.
const Element* catcher_among(const std::vector<const Element*>& events, Trigger::Type type,
                             const std::string& code) {
  const Element* catch_all = nullptr;
  for (const auto* event : events) {
    for (const auto& trigger : event->triggers) {
      if (trigger.type != type) continue;
      if (trigger.name.source() == code) return event;
      if (trigger.name.source().empty()) catch_all = event;
    }
  }
  return catch_all;
}

// The start events of the scope's event sub-processes, but not of the one that is throwing.
std::vector<const Element*> handlers_in(const Activation& token, const Element& scope,
                                        const Activation* from) {
  std::vector<const Element*> starts;
  if (from == nullptr || token.is_loop() || token.note("interrupted", false)) return starts;
  for (const auto* inner : scope.children) {
    if (inner->kind == Kind::event_sub_process && inner->id != from->element)
      starts.push_back(inner->start_event());
  }
  return starts;
}

}  // namespace

bool throw_outward(Step& step, const Activation& thrower, Trigger::Type type,
                   const std::string& code, const core::Json& variables) {
  const Activation* from = nullptr;
  for (auto* token = step.state.find(thrower.key); token != nullptr;
       token = step.state.find(token->parent)) {
    const auto& element = step.element_of(*token);
    const auto* catcher = catcher_among(handlers_in(*token, element, from), type, code);
    if (catcher == nullptr && step.loop_of(*token) == nullptr)
      catcher = catcher_among(element.boundary_events, type, code);
    if (catcher != nullptr) {
      auto caught = variables;
      if (const auto& name = catcher->trigger(type)->code_variable; !name.empty())
        caught[name] = code;
      catch_event(step, *token, *catcher, caught);
      return true;
    }
    from = token;
  }
  return false;
}

}  // namespace workflow_runtime
