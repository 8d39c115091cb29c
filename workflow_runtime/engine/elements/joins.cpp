// Tokens wait in front of a join. When it fires it takes one from each flow; any more stay.
//
// A scope's notes.fired: for each complex gateway that has fired and not yet reset, the flows used.
#include <algorithm>

#include "workflow_runtime/engine/elements/elements.hpp"

namespace workflow_runtime {
namespace {

using Tokens = std::vector<Activation*>;
using FlowIds = std::set<std::string>;

// The oldest token that waits on each flow.
std::map<std::string, Activation*> arrivals(const Tokens& siblings, const Element& join) {
  std::map<std::string, Activation*> arrived;
  for (auto* token : siblings) {
    if (token->waiting == Waiting::join && token->element == join.id)
      arrived.emplace(token->note("flow", std::string()), token);
  }
  return arrived;
}

// The first goes on for all.
void merge(Step& step, const Tokens& tokens) {
  for (auto* token : tokens) {
    if (token != tokens.front()) step.remove(*token, Step::What::merged);
  }
  step.wait(*tokens.front(), Waiting::nothing);
  step.later(Step::Action::activate, *tokens.front());
}

Tokens tokens_of(const std::map<std::string, Activation*>& arrived) {
  Tokens tokens;
  for (const auto& [flow, token] : arrived) tokens.push_back(token);
  return tokens;
}

// The elements from which a token can reach one of the join's flows that is, or is not, filled,
// without passing through the join.
std::set<const Element*> upstream(const Element& join, const FlowIds& filled, bool of_filled) {
  std::set<const Element*> seen;
  std::vector<const Element*> next;
  for (const auto* flow : join.incoming) {
    if (filled.contains(flow->id) == of_filled) next.push_back(flow->source);
  }
  while (!next.empty()) {
    const auto* element = next.back();
    next.pop_back();
    if (element != &join && seen.insert(element).second)
      std::ranges::copy(element->predecessors(), std::back_inserter(next));
  }
  return seen;
}

// The standard's rule: wait for each token that can reach an empty flow and no filled one.
bool awaits_more(Step& step, const Tokens& siblings, const Element& join, const FlowIds& filled) {
  const auto to_empty = upstream(join, filled, false);
  const auto to_filled = upstream(join, filled, true);
  return std::ranges::any_of(siblings, [&](const Activation* token) {
    const auto* element = &step.element_of(*token);
    // One that is about to arrive.
    if (element == &join) return token->notes.contains("flow") && token->waiting != Waiting::join;
    return to_empty.contains(element) && !to_filled.contains(element);
  });
}

// These two return whether they changed anything.
bool settle_inclusive(Step& step, const Tokens& siblings, const Element& join) {
  const auto arrived = arrivals(siblings, join);
  FlowIds filled;
  for (const auto& [flow, token] : arrived) filled.insert(flow);
  if (arrived.empty() || awaits_more(step, siblings, join, filled)) return false;
  for (const auto& [flow, token] : arrived) token->notes.erase("flow");
  merge(step, tokens_of(arrived));
  return true;
}

// It fires when its condition holds. Then it takes the tokens that are still to come, as an
// inclusive join would, and sends none on.
bool settle_complex(Step& step, Activation& scope, const Tokens& siblings, const Element& join) {
  auto arrived = arrivals(siblings, join);
  if (!scope.notes.contains("fired") || !scope.notes["fired"].contains(join.id)) {
    if (arrived.empty() ||
        !holds(step, scope, *join.condition, {{"activationCount", arrived.size()}}))
      return false;
    for (const auto& [flow, token] : arrived) {
      scope.notes["fired"][join.id].push_back(flow);
      token->notes.erase("flow");
    }
    merge(step, tokens_of(arrived));
    return true;
  }
  FlowIds filled = scope.notes["fired"][join.id];
  std::erase_if(arrived, [&](const auto& entry) { return !filled.insert(entry.first).second; });
  if (awaits_more(step, siblings, join, filled)) return false;
  for (const auto& [flow, token] : arrived) step.remove(*token, Step::What::merged);
  scope.notes["fired"].erase(join.id);
  return true;
}

}  // namespace

bool pass_join(Step& step, Activation& token, const Element& element) {
  const bool is_parallel = element.kind == Kind::parallel_gateway && element.incoming.size() > 1;
  const bool counts =
      element.start_quantity > 1 && !element.incoming.empty() && step.loop_of(token) == nullptr;
  if (!is_parallel && !counts && !element.joins_inclusively()) return true;
  step.wait(token, Waiting::join);
  const auto& scope = step.state.at(token.parent);
  if (element.joins_inclusively()) {
    step.later(Step::Action::settle, scope);
    return false;
  }
  auto waiting = step.state.live_children_of(scope);
  if (is_parallel) waiting = tokens_of(arrivals(waiting, element));
  std::erase_if(waiting, [&](auto* other) {
    return other->waiting != Waiting::join || other->element != element.id;
  });
  if (std::ssize(waiting) >= (is_parallel ? std::ssize(element.incoming) : element.start_quantity))
    merge(step, waiting);
  return false;
}

// Any move in a scope can be what an inclusive join was waiting for.
void settle_joins(Step& step, Activation& token, const Element& element) {
  for (const auto* join : element.inclusive_joins) {
    const auto siblings = step.state.live_children_of(token);
    if (join->condition ? settle_complex(step, token, siblings, *join)
                        : settle_inclusive(step, siblings, *join)) {
      step.later(Step::Action::settle, token);
    }
  }
}

}  // namespace workflow_runtime
