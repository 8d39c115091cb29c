#include <array>

#include <re2/re2.h>
#include <utf8proc.h>

#include "core/base/text.hpp"
#include "workflow_runtime/feel/functions/functions.hpp"

namespace feel {
namespace {

std::u32string letters_of(std::string_view text) {
  std::u32string letters;
  while (!text.empty()) {
    utf8proc_int32_t letter = 0;
    const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                       std::ssize(text), &letter);
    if (size <= 0) throw Mismatch();
    letters.push_back(letter);
    text.remove_prefix(size);
  }
  return letters;
}

Value substring(const Arguments& a) {
  const auto letters = letters_of(a.text(0));
  if (a.integer(1) > std::ssize(letters)) return std::string();
  const auto [offset, count] = slice_of(
      letters.size(), a.integer(1), a[2].is_null() ? std::nullopt : std::optional(a.integer(2)));
  std::string text;
  for (const auto letter : letters.substr(offset, count))
    text += core::encode_letter(static_cast<int>(letter));
  return text;
}

template <utf8proc_int32_t (*Change)(utf8proc_int32_t)>
Value change_case(const Arguments& a) {
  std::string text;
  for (const auto letter : letters_of(a.text(0)))
    text += core::encode_letter(Change(static_cast<int>(letter)));
  return text;
}

Value substring_before(const Arguments& a) {
  const auto place = core::find_bytes(a.text(0), a.text(1));
  return a.text(0).substr(0, place == std::string::npos ? 0 : place);
}

Value substring_after(const Arguments& a) {
  const auto place = core::find_bytes(a.text(0), a.text(1));
  return place == std::string::npos ? "" : a.text(0).substr(place + a.text(1).size());
}

// The "x" flag: blanks count only inside brackets.
std::string without_blanks(const std::string& pattern) {
  std::string kept;
  bool in_class = false;
  for (const char c : pattern) {
    if (!kept.ends_with('\\') && (c == '[' || c == ']')) in_class = c == '[';
    if (in_class || !std::string_view(" \t\r\n").contains(c)) kept += c;
  }
  return kept;
}

// RE2 takes time in proportion to the text, so it has no back-references.
std::unique_ptr<RE2> compile_pattern(const Arguments& a, std::size_t flags_place) {
  const auto flags = a[flags_place].is_null() ? "" : a.text(flags_place);
  if (flags.find_first_not_of("smixq") != std::string::npos) throw Mismatch();
  RE2::Options options(RE2::Quiet);
  options.set_case_sensitive(!flags.contains('i'));
  options.set_dot_nl(flags.contains('s'));
  auto pattern = flags.contains('x') ? without_blanks(a.text(1)) : a.text(1);
  if (flags.contains('q')) pattern = RE2::QuoteMeta(a.text(1));
  auto compiled = std::make_unique<RE2>(flags.contains('m') ? "(?m)" + pattern : pattern, options);
  if (!compiled->ok()) throw Mismatch();
  a.evaluation.spend(100 + compiled->ProgramSize() * (1 + a.text(0).size() / 1000));
  return compiled;
}

// Calls `visit` with the text before each match and the match's groups, and returns what is left.
template <class Visit>
std::string_view each_match(const Arguments& a, const RE2& pattern, Visit visit) {
  if (RE2::FullMatch("", pattern)) throw Mismatch();
  // Half a letter would be no text.
  if (pattern.pattern().contains("\\C")) throw Mismatch();
  const std::string_view text = a.text(0);
  std::array<re2::StringPiece, 10> groups;
  const int count = std::min<int>(groups.size(), pattern.NumberOfCapturingGroups() + 1);
  std::size_t from = 0;
  while (pattern.Match(text, from, text.size(), RE2::UNANCHORED, groups.data(), count) &&
         !groups[0].empty()) {
    // Finding one match can take a look at all the rest.
    a.evaluation.spend(1 + (text.size() - from) / 1000);
    const std::size_t start = groups[0].data() - text.data();
    visit(text.substr(from, start - from), groups);
    from = start + groups[0].size();
  }
  return text.substr(from);
}

Value replace(const Arguments& a) {
  const auto& replacement = a.text(2);
  std::string result;
  const auto rest =
      each_match(a, *compile_pattern(a, 3), [&](std::string_view before, const auto& groups) {
        result += before;
        for (std::size_t i = 0; i < replacement.size(); ++i) {
          const char next = replacement[i + 1];
          if (replacement[i] == '$' && next >= '0' && next <= '9') {
            result += groups.at(replacement[++i] - '0').as_string();
          } else {
            result +=
                replacement[replacement[i] == '\\' && (next == '$' || next == '\\') ? ++i : i];
          }
          require_weight(result.size());
        }
      });
  return result.append(rest);
}

Value split(const Arguments& a) {
  List parts;
  const auto rest = each_match(
      a, *compile_pattern(a, 2),
      [&](std::string_view before, const auto&) { parts.emplace_back(std::string(before)); });
  parts.emplace_back(std::string(rest));
  return parts;
}

Value join(const Arguments& a) {
  const auto delimiter = a[1].is_null() ? "" : a.text(1);
  std::optional<std::string> joined;
  for (const auto& item : a.list(0)) {
    if (item.is_null()) continue;
    (joined ? joined->append(delimiter) : joined.emplace()) +=
        Arguments::required<std::string>(item);
    require_weight(joined->size());
  }
  return joined.value_or("");
}

}  // namespace

Builtins string_functions() {
  using A = const Arguments&;
  return {
      {"string", "from", [](A a) { return a[0].is_null() ? Value() : to_text(a[0]); }},
      {"substring", "string, start position, length?", substring},
      {"string length", "string", [](A a) { return number(core::count_letters(a.text(0))); }},
      {"upper case", "string", change_case<utf8proc_toupper>},
      {"lower case", "string", change_case<utf8proc_tolower>},
      {"trim", "string", [](A a) -> Value { return std::string(core::trim(a.text(0))); }},
      {"substring before", "string, match", substring_before},
      {"substring after", "string, match", substring_after},
      {"contains", "string, match",
       [](A a) -> Value { return core::find_bytes(a.text(0), a.text(1)) != std::string::npos; }},
      {"starts with", "string, match",
       [](A a) -> Value { return a.text(0).starts_with(a.text(1)); }},
      {"ends with", "string, match", [](A a) -> Value { return a.text(0).ends_with(a.text(1)); }},
      {"matches", "input, pattern, flags?",
       [](A a) -> Value { return RE2::PartialMatch(a.text(0), *compile_pattern(a, 2)); }},
      {"replace", "input, pattern, replacement, flags?", replace},
      {"split", "string, delimiter", split},
      {"string join", "list, delimiter?", join},
  };
}

}  // namespace feel
