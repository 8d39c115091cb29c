#include "intake/words.hpp"

#include <re2/re2.h>

#include "core/base/text.hpp"

namespace intake {

Words::Words(std::string_view text) {
  static const RE2 next(R"(([^\pL\pN]*)([\pL\pN]+))");
  // As in "ContABCU1234567sealX", typed with no spaces.
  static const RE2 run_together(R"((?i)\b(cont)?([a-z]{3}u\d{7})(seal)?)");
  auto composed = core::compose(text);
  static const RE2 has_glued_label(R"((?i)\bcont[a-z]{3}u\d{7}|[a-z]{3}u\d{7}seal)");
  if (RE2::PartialMatch(composed, has_glued_label))
    RE2::GlobalReplace(&composed, run_together, R"(\1 \2 \3 )");
  re2::StringPiece rest(composed);
  for (Word word; RE2::Consume(&rest, next, &word.gap, &word.typed);) {
    word.key = core::compact(word.typed);
    words_.push_back(word);
  }
  after_.gap = rest.as_string();
}

}  // namespace intake
