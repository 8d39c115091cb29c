// What a case still needs, and by when. It follows from the facts alone, so it is the same in
// whatever order they came, and every clock moves with its deadline.
#pragma once

#include "core/records/cases.hpp"
#include "executors/settings.hpp"

namespace executors {

struct Standing {
  // What is due now, each with the containers that it concerns.
  std::map<std::string, std::vector<std::string>> due{};
  // When the next thing comes due.
  std::optional<core::Time> alarm{};
};

Standing standing_of(const core::Case& record, const Settings& settings, core::Time now);

// Whether the move still lacks that milestone or paper. A later event stands for those that it
// needs: a box that has left the port had its delivery order.
bool lacks(const core::Case& record, const core::Move& move, std::string_view step);

// Whether it is waiting for a truck.
bool is_unassigned(const core::Case& record, const core::Move& move);

// When the wait for the move's seal is over; nothing if there is no such wait.
std::optional<core::Time> seal_deadline(const core::Case& record, const core::Move& move,
                                        const Settings& settings);

}  // namespace executors
