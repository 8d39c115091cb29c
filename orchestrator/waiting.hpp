// What an unmatched message may wait for: a compact booking number, or one of these.
#pragma once

#include "intake/messages.hpp"

namespace orchestrator {

// Its sender is given a move, or is linked to someone.
inline constexpr const char* awaiting_assignment = "an assignment";
inline constexpr const char* awaiting_link = "a link";

// That message finds its case.
std::string awaiting_message(core::Id id);

// The unmatched messages that are worth another try, oldest first. It asks whether what they wait
// for is there, not whether it has just come, so nothing can be missed.
std::vector<intake::MessageEvent> worth_another_try(core::Connection& db, core::Time now);

}  // namespace orchestrator
