// The words and patterns of routing rules. docs/routing.md gives their syntax.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "intake/words.hpp"

namespace orchestrator {

// A longer clause is cut in pieces.
inline constexpr std::size_t clause_words_max = 63;

// A spelling of a word, a kind of mention such as <container>, or an earlier result such as
// @correction.
using Symbol = std::uint32_t;

struct Pattern {
  enum class Is { choice, sequence, symbol, term, gap, wide_gap, absence, start, end };
  // By default a choice of nothing, which never matches.
  Is is = Is::choice;
  // The symbol, or the term's number.
  std::uint32_t value = 0;
  std::vector<Pattern> parts{};

  bool is_given() const { return is != Is::choice || !parts.empty(); }
};

// The symbols and terms of one set of rules. What adds to it throws std::invalid_argument.
class Vocabulary {
 public:
  // Its pattern is parsed when it is first used, so terms may use each other in any order.
  void add_term(const std::string& name, std::string pattern);
  // Lets patterns use a name such as "<container>" or "@correction".
  Symbol add_name(const std::string& name);
  // Lets `typed` count as `word` too.
  void add_spelling(std::string_view typed, std::string_view word);
  Pattern parse(std::string_view text);

  // What a word may be. One with no diacritics may be any word of those letters, unless it stands
  // `among_marked` words and is itself a word of the vocabulary: "chi" there is not "chì".
  std::vector<Symbol> symbols_of(const intake::Word& word, bool among_marked) const;

  std::size_t symbol_count() const { return symbol_count_; }
  const std::vector<Pattern>& terms() const { return terms_; }

 private:
  class Parser;
  struct Spelling {
    std::uint64_t marks;
    Symbol symbol;
    // For "=hả": the word, typed with its diacritics.
    Symbol exactly;
    std::vector<Symbol> also{};
  };
  struct Term {
    std::string text;
    // Its place in terms_, and the steps that matching it takes. 0 steps until it is parsed.
    std::uint32_t number = 0;
    std::size_t steps = 0;
  };

  Symbol new_symbol();
  Spelling& spelling_of(std::string_view word);

  std::unordered_map<std::string, std::vector<Spelling>> spellings_;
  std::map<std::string, Symbol, std::less<>> names_;
  std::map<std::string, Term, std::less<>> terms_by_name_;
  std::vector<Pattern> terms_;
  Symbol symbol_count_ = 0;
  // Of all patterns so far, with their terms written out.
  std::size_t steps_ = 0;
};

}  // namespace orchestrator
