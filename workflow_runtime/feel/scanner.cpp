#include "workflow_runtime/feel/scanner.hpp"

#include <cctype>

#include <fmt/core.h>
#include <re2/re2.h>
#include <utf8proc.h>

#include "core/base/text.hpp"

namespace feel {
namespace {

constexpr int parse_depth_max = 400;

template <class... Captures>
bool consume(std::string_view& text, const RE2& pattern, const Captures&... captures) {
  re2::StringPiece rest(text);
  const bool found = RE2::Consume(&rest, pattern, captures...);
  text = {rest.data(), rest.size()};
  return found;
}

bool is_word_byte(unsigned char c) { return std::isalnum(c) || c == '_' || c >= 0x80; }

}  // namespace

void Scanner::skip_blanks() {
  static const RE2 blanks(R"((?s)(?:[\s\pZ]|//[^\n]*|/\*.*?\*/)*)");
  if (!rest_.empty() && !std::isalnum(static_cast<unsigned char>(rest_.front())))
    consume(rest_, blanks);
}

bool Scanner::take(std::string_view phrase) {
  const auto first = phrase.substr(0, phrase.find(' '));
  if (!rest_.starts_with(first)) return false;
  auto after = *this;
  after.rest_.remove_prefix(first.size());
  if (is_word_byte(first.back()) && !after.at_end() && is_word_byte(after.rest_.front()))
    return false;
  after.skip_blanks();
  if (first.size() < phrase.size() && !after.take(phrase.substr(first.size() + 1))) return false;
  *this = after;
  return true;
}

void Scanner::expect(std::string_view phrase) {
  if (!take(phrase)) refuse(fmt::format("\"{}\"", phrase));
}

std::optional<std::string> Scanner::take_word() {
  static const RE2 word(R"(([\pL\p{So}_][\pL\pM\pN\p{So}_]*))");
  std::string found;
  if (!consume(rest_, word, &found)) return std::nullopt;
  skip_blanks();
  return found;
}

std::optional<Decimal> Scanner::take_number() {
  static const RE2 digits(R"(((?:\d+(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d{1,5})?))");
  std::string found;
  if (!consume(rest_, digits, &found)) return std::nullopt;
  skip_blanks();
  return Decimal::parse(found);
}

std::string Scanner::take_escape() {
  static const RE2 pair(R"(\\u([dD][89abAB][[:xdigit:]]{2})\\u([dD][c-fC-F][[:xdigit:]]{2}))");
  static const RE2 short_form(R"(\\u([[:xdigit:]]{4}))");
  static const RE2 long_form(R"(\\U([[:xdigit:]]{6}))");
  int letter = 0;
  int low = 0;
  if (consume(rest_, pair, RE2::Hex(&letter), RE2::Hex(&low))) {
    letter = 0x10000 + ((letter - 0xD800) << 10) + (low - 0xDC00);
  } else if (!consume(rest_, short_form, RE2::Hex(&letter)) &&
             !consume(rest_, long_form, RE2::Hex(&letter))) {
    // Any other escape stays as it is, for regular expressions.
    const auto known =
        rest_.size() < 2 ? std::string_view::npos : std::string_view("nrt\"'\\`").find(rest_[1]);
    rest_.remove_prefix(known == std::string_view::npos ? 1 : 2);
    return {known == std::string_view::npos ? '\\' : "\n\r\t\"'\\`"[known]};
  }
  if (letter == 0 || !utf8proc_codepoint_valid(letter)) refuse("a character's code to end");
  return core::encode_letter(letter);
}

std::optional<std::string> Scanner::take_quoted(char quote) {
  if (!rest_.starts_with(quote)) return std::nullopt;
  rest_.remove_prefix(1);
  std::string text;
  while (!rest_.starts_with(quote)) {
    if (rest_.empty()) refuse("a closing quote");
    if (rest_.starts_with('\\')) {
      text += take_escape();
    } else {
      text += rest_.front();
      rest_.remove_prefix(1);
    }
  }
  rest_.remove_prefix(1);
  skip_blanks();
  return text;
}

void Scanner::refuse(std::string_view wanted) const {
  throw SyntaxError(at_end() ? fmt::format("expected {} at the end", wanted)
                             : fmt::format("expected {} at \"{:.30}\"", wanted, rest_));
}

void Nesting::deepen() {
  if (++depth_ > parse_depth_max) {
    throw SyntaxError(fmt::format("it nests over the limit of {} levels", parse_depth_max));
  }
}

}  // namespace feel
