#include "workflow_runtime/engine/elements/elements.hpp"
#include "workflow_runtime/engine/variables.hpp"

namespace workflow_runtime {
namespace {

// An exact code beats the catch-all.
const Element* boundary_for(const Element& activity, const std::string& code) {
  const Element* catch_all = nullptr;
  for (const auto* event : activity.boundary_events) {
    if (event->trigger.name == code) return event;
    if (event->trigger.name.empty()) catch_all = event;
  }
  return catch_all;
}

}  // namespace

// Searches outward, through call activities too.
core::Result<void> throw_error(Step& step, const Activation& thrower, const std::string& code,
                               const core::Json& variables) {
  for (Key key = thrower.key; key != 0; key = step.state().active.at(key).parent) {
    const auto& activity = step.state().active.at(key);
    const auto* catcher = boundary_for(step.element_of(activity), code);
    if (catcher == nullptr) continue;
    const auto& scope = step.state().active.at(activity.parent);
    step.terminate(key);
    assign_locally(step.enter(scope.key, scope.process, *catcher), variables);
    return {};
  }
  return core::fail(core::Fault::invalid, "Nothing catches the error " + code + ".");
}

}  // namespace workflow_runtime
