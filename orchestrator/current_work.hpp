// Which of a driver's assignments a message of theirs can be about.
#pragma once

#include <algorithm>

#include "orchestrator/context.hpp"

namespace orchestrator {

// These point into a Context.
using FoundMoves = std::vector<const core::FoundMove*>;

template <class Test>
FoundMoves where(FoundMoves moves, Test test) {
  std::erase_if(moves, [&](const core::FoundMove* found) { return !test(*found); });
  return moves;
}

// Those that have no box yet, and whose time has come.
FoundMoves waiting_moves(const Context& context);

// Those of the size that the photos show; all of them if none is.
FoundMoves of_the_size_seen(const FoundMoves& moves, const Content& content);

// Those whose box has yet to get its seal or, for an import, may have it checked.
FoundMoves boxes_to_seal(const Context& context);

// Those on the road or, with none, those about to be.
FoundMoves current_job(const Context& context);

}  // namespace orchestrator
