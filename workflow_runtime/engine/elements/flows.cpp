// notes.flow: the flow that the token came by, where a join needs to know.
#include "workflow_runtime/engine/elements/elements.hpp"

namespace workflow_runtime {
namespace {

// An exclusive gateway takes the first that is open. Everything else takes all.
std::vector<const Flow*> open_flows(Step& step, const Activation& token, const Element& element) {
  std::vector<const Flow*> open;
  const Flow* fallback = nullptr;
  bool any_condition_holds = false;
  for (const auto* flow : element.outgoing) {
    if (flow->is_default) {
      fallback = flow;
    } else if (token.notes.contains("chosen")
                   ? token.notes["chosen"] == flow->target->id
                   : !flow->condition || holds(step, token, *flow->condition)) {
      if (element.kind == Kind::exclusive_gateway) return {flow};
      any_condition_holds |= flow->condition.has_value() || is_gateway(element.kind);
      open.push_back(flow);
    }
  }
  if (fallback != nullptr && !any_condition_holds) open.push_back(fallback);
  if (open.empty() && !element.outgoing.empty())
    throw Stuck("No condition holds, and there is no default flow.");
  return open;
}

}  // namespace

void take_flows(Step& step, Activation& token, const Element& element) {
  const auto flows = open_flows(step, token, element);
  const auto& scope = step.state.at(token.parent);
  // An event gateway has waited for the event on its behalf.
  const auto caught =
      token.notes.contains("chosen") ? std::optional(token.notes["variables"]) : std::nullopt;
  retire(step, token);
  for (int i = 0; i < element.completion_quantity; ++i) {
    for (const auto* flow : flows) {
      auto& next = step.enter(scope, *flow->target);
      if (is_gateway(flow->target->kind) && flow->target->incoming.size() > 1)
        next.notes["flow"] = flow->id;
      if (caught) next.notes["caught"] = *caught;
    }
  }
  if (element.link != nullptr) step.enter(scope, *element.link).notes["caught"] = nullptr;
  step.later(Step::Action::settle, scope);
}

}  // namespace workflow_runtime
