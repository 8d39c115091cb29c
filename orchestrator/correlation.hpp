#pragma once

#include "orchestrator/context.hpp"

namespace orchestrator {

// Finds the case of a driver's message, by the first of these that applies:
//
//   1. a number that it calls a booking; if that is unknown, it waits for it
//   2. any other number in it that is a booking
//   3. a container of its that is on an open move
//   4. a booking number that the sender has just posted by itself
//   5. for a seal by itself, the sender's last report, if their unsealed boxes are of one case
//
// It never guesses between two cases, and never takes a case for being the only free one.
intake::Outcome correlate(const Context& context);

}  // namespace orchestrator
