#include "workflow_runtime/model/definition.hpp"

#include <algorithm>

namespace workflow_runtime {

const Element* Element::start_event() const {
  const auto found = std::ranges::find(children, Kind::start_event, &Element::kind);
  return found == children.end() ? nullptr : *found;
}

}  // namespace workflow_runtime
