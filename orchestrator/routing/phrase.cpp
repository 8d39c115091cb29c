#include "orchestrator/routing/phrase.hpp"

#include <algorithm>
#include <bit>

namespace orchestrator {

constexpr int gap_words_max = 3;

Phrase::Phrase(const Vocabulary& vocabulary, std::size_t size)
    : vocabulary_(&vocabulary),
      size_(size),
      symbols_(vocabulary.symbol_count()),
      terms_(vocabulary.terms().size()) {}

void Phrase::hide(Places words) {
  if (words == 0) return;
  hidden_ |= words;
  std::ranges::fill(terms_, Presence::unknown);
}

Places Phrase::covered_by(const Pattern& pattern) const {
  Places covered = 0;
  for (auto rest = starts(pattern); rest != 0; rest &= rest - 1) {
    const auto start = Places{1} << std::countr_zero(rest);
    covered |= std::bit_floor(ends(pattern, start) | start) - start;
  }
  return covered;
}

Places Phrase::step(Places from, Places words, bool forwards) {
  return forwards ? (from & words) << 1 : from >> 1 & words;
}

Places Phrase::follow(const Pattern& pattern, Places from, bool forwards) const {
  const auto& parts = pattern.parts;
  switch (pattern.is) {
    case Pattern::Is::symbol:
      return step(from, symbols_[pattern.value] & ~hidden_, forwards);
    case Pattern::Is::choice: {
      Places reached = 0;
      for (const auto& part : parts) reached |= follow(part, from, forwards);
      return reached;
    }
    case Pattern::Is::sequence:
      for (std::size_t i = 0; i < parts.size() && from != 0; ++i)
        from = follow(parts[forwards ? i : parts.size() - 1 - i], from, forwards);
      return from;
    case Pattern::Is::term: {
      const auto& term = vocabulary_->terms()[pattern.value];
      auto& presence = terms_[pattern.value];
      if (presence == Presence::unknown)
        presence = has(term) ? Presence::present : Presence::absent;
      return presence == Presence::present ? follow(term, from, forwards) : 0;
    }
    case Pattern::Is::gap:
      for (int i = 0; i < gap_words_max; ++i) from |= step(from, words() & ~barred_, forwards);
      return from;
    case Pattern::Is::wide_gap:
      return from == 0 ? 0
                       : everywhere() & (forwards ? from | -from : std::bit_floor(from) * 2 - 1);
    case Pattern::Is::absence:
      return from & ~starts(parts.front());
    case Pattern::Is::start:
      return from & 1;
    case Pattern::Is::end:
      return from & ~words();
  }
  return 0;
}

}  // namespace orchestrator
