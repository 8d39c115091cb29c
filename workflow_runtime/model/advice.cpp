#include <algorithm>
#include <set>

#include "workflow_runtime/model/checker.hpp"

namespace workflow_runtime {
namespace {

using Elements = std::vector<const Element*>;

// `from`, and all that `next` leads to from there.
std::set<const Element*> closure(Elements from, Elements (Element::*next)() const) {
  std::set<const Element*> seen(from.begin(), from.end());
  while (!from.empty()) {
    const auto neighbours = (from.back()->*next)();
    from.pop_back();
    for (const auto* neighbour : neighbours) {
      if (seen.insert(neighbour).second) from.push_back(neighbour);
    }
  }
  return seen;
}

bool is_entrance(const Element& element, bool scope_has_start_event) {
  return element.kind == Kind::start_event || element.kind == Kind::event_sub_process ||
         element.is_for_compensation || element.instantiates ||
         (!scope_has_start_event && element.stands_first());
}

bool merges_tokens(const Element& element) {
  return element.start_quantity > 1 || element.joins_inclusively() ||
         (element.kind == Kind::parallel_gateway && element.incoming.size() > 1);
}

bool splits_tokens(const Element& element) {
  return element.outgoing.size() > 1 && element.kind != Kind::exclusive_gateway &&
         element.kind != Kind::event_gateway;
}

bool may_find_no_flow(const Element& element) {
  return !element.outgoing.empty() && std::ranges::all_of(element.outgoing, [](const Flow* flow) {
    return flow->condition.has_value();
  });
}

bool has_deadline(const Element& task) {
  for (const auto* around = &task; around != nullptr; around = around->scope) {
    for (const auto* event : around->boundary_events) {
      if (event->trigger(Trigger::Type::timer) != nullptr) return true;
    }
  }
  return task.human.due.has_value();
}

void advise_on_scope(const Element& scope, Diagnostics& found) {
  Elements entrances;
  Elements joins;
  const bool has_start_event = scope.start_event() != nullptr;
  for (const auto* element : scope.children) {
    if (is_entrance(*element, has_start_event)) entrances.push_back(element);
    if (merges_tokens(*element))
      std::ranges::copy(element->predecessors(), std::back_inserter(joins));
    // It ends the other paths, which is as good as waiting for them.
    if (std::ranges::count(element->triggers, Trigger::Type::terminate, &Trigger::type) != 0)
      joins.push_back(element);
  }
  const auto reached = closure(entrances, &Element::successors);
  const auto before_a_join = closure(joins, &Element::predecessors);
  for (const auto* element : scope.children) {
    const auto warn_if = [&](bool holds, const char* message) {
      if (holds)
        found.push_back({Diagnostic::Severity::warning, element->line, element->id, message});
    };
    warn_if(!reached.contains(element), "is never reached");
    warn_if(may_find_no_flow(*element), "has no default flow, so it fails when no condition holds");
    warn_if(splits_tokens(*element) && !before_a_join.contains(element),
            "splits into paths that no gateway joins");
    warn_if(element->kind == Kind::user_task && !has_deadline(*element),
            "has no due date and no timer, so it can wait for ever");
  }
}

}  // namespace

void advise_on(const Definition& definition, Diagnostics& found) {
  for (const auto& [id, element] : definition.elements) {
    if (is_scope(element.kind)) advise_on_scope(element, found);
  }
}

}  // namespace workflow_runtime
