#include "intake/words.hpp"

#include <re2/re2.h>

#include "core/base/text.hpp"

namespace intake {

std::vector<Word> split_words(std::string_view text) {
  static const RE2 next(R"(([^\pL\pN]*)([\pL\pN]+))");
  const auto composed = core::compose(text);
  re2::StringPiece rest(composed);
  std::vector<Word> words;
  for (Word word; RE2::Consume(&rest, next, &word.gap, &word.typed);) {
    word.key = core::compact(word.typed);
    words.push_back(word);
  }
  return words;
}

}  // namespace intake
