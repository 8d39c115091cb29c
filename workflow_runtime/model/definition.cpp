#include "workflow_runtime/model/definition.hpp"

#include <algorithm>

namespace workflow_runtime {

const Trigger* Element::trigger(Trigger::Type type) const {
  const auto found = std::ranges::find(triggers, type, &Trigger::type);
  return found == triggers.end() ? nullptr : &*found;
}

const Element* Element::start_event() const {
  const auto found = std::ranges::find(children, Kind::start_event, &Element::kind);
  return found == children.end() ? nullptr : *found;
}

bool Element::stands_first() const {
  return incoming.empty() && !is_for_compensation && !instantiates &&
         (is_activity(kind) || is_gateway(kind));
}

bool Element::joins_inclusively() const {
  return (kind == Kind::inclusive_gateway || kind == Kind::complex_gateway) && incoming.size() > 1;
}

std::vector<const Element*> Element::successors() const {
  auto next = boundary_events;
  for (const auto* flow : outgoing) next.push_back(flow->target);
  if (link != nullptr) next.push_back(link);
  return next;
}

std::vector<const Element*> Element::predecessors() const {
  auto previous = linked_from;
  for (const auto* flow : incoming) previous.push_back(flow->source);
  if (host != nullptr) previous.push_back(host);
  return previous;
}

}  // namespace workflow_runtime
