#pragma once

#include <string>
#include <string_view>

#include "core/db/changes.hpp"

namespace core {

// Something that happened to a case, committed with the change itself.
struct Event {
  Id tenant;
  Id case_id;
  // From 1, with no gaps, within the case.
  Id sequence;
  std::string_view type;
  // A JSON object.
  std::string data;
};

void add_event(Changes& changes, const Event& event);

}  // namespace core
