// Which of a driver's assignments a message of theirs can be about.
#pragma once

#include <algorithm>

#include "orchestrator/context.hpp"

namespace orchestrator {

// An album that was posted first is taken up by an assignment that follows within this time.
inline constexpr std::chrono::hours late_assignment(3);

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

// Those on the road. A newer pickup ends the trip before it, even if nobody said so.
FoundMoves job_on_the_road(const Context& context);

// Those that are about to be.
FoundMoves next_job(const Context& context);

}  // namespace orchestrator
