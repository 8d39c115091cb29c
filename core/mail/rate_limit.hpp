#pragma once

#include <string_view>

#include "core/db/connection.hpp"

namespace core {

// Keeps the uses of a key `spacing` apart, across nodes and restarts. Takes the turn and returns
// zero, or takes nothing and returns how long it is until the next.
Duration take_turn(Connection& db, Id tenant, std::string_view key, Duration spacing, Time now);

// The next turn is free at once.
void give_back_turn(Connection& db, Id tenant, std::string_view key);

}  // namespace core
