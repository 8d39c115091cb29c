#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

#include <re2/re2.h>

#include "intake/words.hpp"

namespace intake {

// An RE2 pattern in which case does not count and each diacritic may be left out: "tấn" fits "TAN"
// but not "tân". Letters with diacritics must stand outside square brackets.
std::string lenient(std::string_view pattern);

// A lenient pattern for a few whole words.
class Shape {
 public:
  explicit Shape(std::string_view pattern);

  // If the words from `at` on begin with it, fills `groups` and returns the next word's place.
  template <class... Group>
  std::optional<std::size_t> match(const Words& words, std::size_t at, Group*... groups) const {
    if (at >= words.size()) return std::nullopt;
    const auto ahead = words.text(at, std::min(at + words_max, words.size()));
    const re2::StringPiece text(ahead.data(), ahead.size());
    re2::StringPiece whole;
    // Most words fit no shape, and RE2 finds that out far sooner when it has no groups to fill.
    if (!RE2::PartialMatch(text, pattern_) || !RE2::PartialMatch(text, pattern_, &whole, groups...))
      return std::nullopt;
    auto end = at;
    while (end < words.size() && words[end].offset < words[at].offset + whole.size()) ++end;
    return end;
  }

 private:
  static constexpr std::size_t words_max = 8;
  RE2 pattern_;
};

}  // namespace intake
