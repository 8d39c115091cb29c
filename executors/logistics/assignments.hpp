// Putting trucks and drivers on moves.
#pragma once

#include "core/records/cases.hpp"
#include "core/records/fleet.hpp"

namespace executors {

struct Assignment {
  std::string driver{};
  std::string plate{};
  std::string trailer{};
  // A fact's time, or "".
  std::string planned{};
  // Which move, if it is said.
  std::string container{};
  core::Id move_id = 0;
};
QUAYSIDE_JSON(Assignment, driver, plate, trailer, planned, container, move_id)

// The facts that put it on the move. Whatever it does not say is kept if the truck or driver is the
// same as before, and withdrawn if not. Names and plates are as the fleet knows them.
std::map<std::string, std::string> assignment_facts(const Assignment& given, const core::Move& move,
                                                    const core::Fleet& fleet);

}  // namespace executors
