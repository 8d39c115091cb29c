// A scope completes when its last token has left, which Step sees to.
#include "workflow_runtime/engine/elements/elements.hpp"

namespace workflow_runtime {

core::Result<void> open_scope(Step& step, Activation& token, const Element& element) {
  if (auto armed = subscribe_event_sub_processes(step, token, element); !armed) return armed;
  step.enter(token.key, token.process, *element.start_event());
  return {};
}

core::Result<void> call_process(Step& step, Activation& token, const Element& element) {
  const auto* called = step.find_definition(element.calls);
  if (called == nullptr) {
    return core::fail(core::Fault::not_found, "No process " + element.calls + " is deployed.");
  }
  step.enter(token.key, called->id, called->elements.at(called->id)).variables =
      visible_variables(step.state(), token.key);
  return {};
}

}  // namespace workflow_runtime
