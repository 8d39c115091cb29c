#include "workflow_runtime/engine/elements/elements.hpp"
#include "workflow_runtime/engine/variables.hpp"

namespace workflow_runtime {

core::Result<void> choose_flow(Step& step, Activation& token, const Element& element) {
  const Flow* chosen = nullptr;
  for (const auto& flow : element.outgoing) {
    if (flow.is_default) {
      chosen = &flow;
    } else if (!flow.condition || evaluate(step.state(), token, *flow.condition) == true) {
      chosen = &flow;
      break;
    }
  }
  if (chosen == nullptr && !element.outgoing.empty()) {
    return core::fail(core::Fault::invalid, "No condition holds, and there is no default flow.");
  }
  step.complete(token, {}, chosen);
  return {};
}

// Tokens wait in the gateway until there is one from each flow. A surplus stays for the next round.
core::Result<void> join_flows(Step& step, Activation& token, const Element& element) {
  std::map<std::string, Key> arrived = {{token.flow, token.key}};
  for (const Key key : step.children_of(token.parent)) {
    const auto& other = step.state().active.at(key);
    if (other.element == element.id) arrived.emplace(other.flow, key);
  }
  if (arrived.size() < element.incoming.size()) return {};
  for (const auto& [flow, key] : arrived) {
    if (key != token.key) step.consume(key);
  }
  step.complete(token);
  return {};
}

}  // namespace workflow_runtime
