// Matching patterns.
//
// A clause has few enough words for a set of places in it to be one integer. A pattern takes the
// places where a match may start to those where one ends, all at once, so nothing backtracks.
#pragma once

#include <cstdint>
#include <vector>

#include "orchestrator/routing/vocabulary.hpp"

namespace orchestrator {

// Bit n is the place before word n, or word n itself.
using Places = std::uint64_t;

// A clause's words, as patterns see them.
class Phrase {
 public:
  Phrase(const Vocabulary& vocabulary, std::size_t size);

  Places words() const { return (Places{1} << size_) - 1; }
  Places everywhere() const { return words() << 1 | 1; }

  // Add all of a word's symbols before the first match.
  void add(Symbol symbol, Places words) { symbols_[symbol] |= words; }
  // No symbol matches these words from now on.
  void hide(Places words);
  // No short gap passes these words from now on.
  void bar(Places words) { barred_ |= words; }

  // Where the matches end that start at one of `from`.
  Places ends(const Pattern& pattern, Places from) const { return follow(pattern, from, true); }
  Places starts(const Pattern& pattern) const { return follow(pattern, everywhere(), false); }
  bool has(const Pattern& pattern) const { return ends(pattern, everywhere()) != 0; }
  // The words of every match.
  Places covered_by(const Pattern& pattern) const;

 private:
  Places follow(const Pattern& pattern, Places from, bool forwards) const;
  static Places step(Places from, Places words, bool forwards);

  const Vocabulary* vocabulary_;
  std::size_t size_;
  std::vector<Places> symbols_;
  Places hidden_ = 0;
  Places barred_ = 0;
  // Most terms are nowhere in a clause, and finding that out once saves most of the work.
  enum class Presence : char { unknown, absent, present };
  mutable std::vector<Presence> terms_;
};

}  // namespace orchestrator
