#include "intake/words.hpp"

#include <algorithm>
#include <array>
#include <span>

#include <re2/re2.h>
#include <utf8proc.h>

#include "core/base/text.hpp"

namespace intake {
namespace {

std::uint64_t marks_of(std::string_view word) {
  constexpr int first_mark = 0x300;
  constexpr int tilde = 0x303;
  constexpr int hook = 0x309;
  constexpr int stroke = 0x335;
  std::array<utf8proc_int32_t, 32> letters{};
  const auto count = utf8proc_decompose(
      reinterpret_cast<const utf8proc_uint8_t*>(word.data()), std::ssize(word), letters.data(),
      letters.size(), static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_CASEFOLD));
  std::uint64_t marks = 0;
  for (auto letter : std::span(letters).first(std::clamp<long>(count, 0, letters.size()))) {
    if (static_cast<char32_t>(letter) == U'đ') letter = stroke;
    // The South speaks these two tones alike, and types either.
    if (letter == tilde) letter = hook;
    if (letter >= first_mark && letter < first_mark + 64) marks |= 1ULL << (letter - first_mark);
  }
  return marks;
}

}  // namespace

Words::Words(std::string_view text) : text_(core::compose(text)) {
  static const RE2 next(R"(([^\pL\pN]*)([\pL\pN]+))");
  // As in "ContABCU1234567sealX", typed with no spaces.
  static const RE2 run_together(R"((?i)\b(cont)?([a-z]{3}u\d{7})(seal)?)");
  static const RE2 has_glued_label(R"((?i)\bcont[a-z]{3}u\d{7}|[a-z]{3}u\d{7}seal)");
  if (RE2::PartialMatch(text_, has_glued_label))
    RE2::GlobalReplace(&text_, run_together, R"(\1 \2 \3 )");
  re2::StringPiece rest(text_);
  for (Word word; RE2::Consume(&rest, next, &word.gap, &word.typed);) {
    word.key = core::compact(word.typed);
    word.marks = word.is_ascii() ? 0 : marks_of(word.typed);
    word.offset = text_.size() - rest.size() - word.typed.size();
    words_.push_back(word);
  }
  after_.gap = rest.as_string();
  after_.offset = text_.size();
}

std::string_view Words::text(std::size_t first, std::size_t end) const {
  if (first >= end) return {};
  const auto start = (*this)[first].offset;
  const auto& last = (*this)[end - 1];
  return text().substr(start, last.offset + last.typed.size() - start);
}

std::string_view Words::text_around(std::size_t first, std::size_t end) const {
  const auto start = (*this)[first].offset - (*this)[first].gap.size();
  return text().substr(start, (*this)[end].offset - start);
}

}  // namespace intake
