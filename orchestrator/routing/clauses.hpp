// Cutting a message into clauses, and telling what each denies, foresees or asks.
#pragma once

#include <optional>
#include <vector>

#include "intake/reading.hpp"
#include "orchestrator/routing/phrase.hpp"
#include "orchestrator/routing/rules.hpp"

namespace orchestrator {

// A day's dispatch list has a few hundred.
inline constexpr std::size_t clauses_max = 1000;

struct Clause {
  // Its words in the reading, up to but not including `end`.
  std::size_t first;
  std::size_t end;
  // Here a mention such as "cont QSDU 482913 8" is one word.
  Phrase phrase;
  // The places just after a negation, and those where no fact can start: all after a word such as
  // "if", and all in a clause with one such as "probably".
  Places denied = 0;
  Places unreal = 0;
  bool asks = false;
};

// Nothing if there are more than clauses_max.
std::optional<std::vector<Clause>> split_clauses(const Rules& rules,
                                                 const intake::Reading& reading);

}  // namespace orchestrator
