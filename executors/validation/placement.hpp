#pragma once

#include "core/records/cases.hpp"
#include "executors/proposal.hpp"
#include "executors/validation/doubt.hpp"

namespace executors {

// The case's move for each proposed one. Where there is none it is null, and a doubt says why,
// unless the move is yet to be added.
std::vector<const core::Move*> place_moves(const std::vector<ProposedMove>& proposed,
                                           const core::Case& record, Doubts& doubts);

}  // namespace executors
