#include "intake/codes.hpp"

#include <algorithm>

#include <re2/re2.h>

#include "core/records/container_number.hpp"
#include "core/records/size_type.hpp"

namespace intake {
namespace {

constexpr std::size_t code_letters_max = 40;
// Words that often stand between a label and its digits, as in "chì hq 0987654".
constexpr std::string_view no_prefixes =
    " SO NO HQ QUAN KHACH KHO CU MOI DUNG KHAC LAI LA PHAI THANH SANG XANH DO VANG NHA ";

bool is_amount_or_time(const std::string& key) {
  static const RE2 pattern(R"(\d{1,4}(H|G|K|TR|CU|KG|T)\d{0,3}|\d+(D|VND))");
  return RE2::FullMatch(key, pattern);
}

bool starts_something_else(const Words& words, std::size_t at) {
  return is_label(words[at]) || size_type_in(words[at].key) || container_at(words, at);
}

// A serial number has no letters, so an O in it was meant for a zero.
std::string with_zeros(std::string number) {
  if (number.size() > 4) std::replace(number.begin() + 4, number.end(), 'O', '0');
  return number;
}

// A slash or a space parts two numbers, except in seals such as "H/25.1234567" and "ML VN1234567".
bool joins(const std::string& before, const Word& word) {
  if (word.gap == "/") return before == "H" && word.is_digits();
  if (word.gap == " ") return before == "ML" && word.key.starts_with("VN");
  return word.gap.size() == 1 && std::string_view("-_.").contains(word.gap);
}

Code joined(const Words& words, std::size_t at) {
  Code code{words[at].key, at + 1};
  for (; code.end < words.size() && code.number.size() <= code_letters_max &&
         joins(code.number, words[code.end]) && !starts_something_else(words, code.end);
       ++code.end) {
    // After the digits, letters could be the next word, and a dot the end of a sentence or
    // thousands.
    const bool has_digits = code.number.find_first_of("0123456789") != std::string::npos;
    if (has_digits &&
        (!words[code.end].has_digit() || words[code.end].gap == "." || words[at].is_digits())) {
      code.plain = false;
    }
    code.number += words[code.end].key;
  }
  return code;
}

}  // namespace

bool is_label(const Word& word) {
  return word.is_in(booking_labels) || word.is_in(container_labels) || word.is_in(seal_labels);
}

bool is_phone_or_plate(const std::string& number) {
  static const RE2 pattern(R"(0[35789]\d{8}|\d\d[A-Z]{1,2}\d{3,5})");
  return RE2::FullMatch(number, pattern);
}

bool looks_like_booking(const std::string& number) {
  static const RE2 form(
      R"([1-9]\d{7,8}|[2-9]\d{9}|\d{12}|\d{3}[A-Z]{1,2}\d{5,6}|[A-Z]\d{9}|(?:SGN|HPH|HAN|DAD|HCM)[A-Z]{0,3}\d{6,9}|)"
      R"([A-Z]{4,8}\d{8,12}|(?:MEDU|HLCU|ONEY|HDMU|YMLU|CMDU|KMTC|SIT[A-Z])[A-Z][A-Z\d]{1,6}\d{5,10})");
  // A round amount, a customs entry, a citizen's number or a date.
  static const RE2 look_alike(R"(\d+000|(?:10|30|0\d)\d{10}|20[23]\d[01]\d[0-3]\d)");
  return RE2::FullMatch(number, form) && !RE2::FullMatch(number, look_alike);
}

bool looks_like_seal(const std::string& number) {
  static const RE2 form(R"(ML[A-Z]{2}\d{7}|F[XJ]\d{8}|(?:OOL|EMC)[A-Z]{3}\d{4}|VN\d{5,6}[A-Z]|)"
                        R"((?:HL|WH)[A-TV-Z]\d{7}|YM[A-Z][A-TV-Z]\d{6}|\d\dH\d{7})");
  return RE2::FullMatch(number, form);
}

bool is_carriers_prefix(const std::string& key) {
  static const RE2 prefix("EBKG|SGN[A-Z]?|ONEY|COSU|OOLU|EGLV|MAEU");
  return RE2::FullMatch(key, prefix);
}

std::optional<std::string> size_type_in(const std::string& key) {
  static const RE2 size(R"((?:\d+X)?([24][05][A-Z]{2}|[24L][25][A-Z]\d))");
  std::string name;
  return RE2::FullMatch(key, size, &name) ? core::parse_size_type(name) : std::nullopt;
}

std::optional<Code> container_at(const Words& words, std::size_t at) {
  static const RE2 joint("[ ./-]{1,3}");
  std::string number = words[at].key;
  for (std::size_t end = at + 1; end <= at + 4 && words[at].key.size() >= 3; ++end) {
    if (core::has_container_shape(number)) return Code{number, end};
    if (auto mended = with_zeros(number); core::is_container_number(mended))
      return Code{std::move(mended), end};
    if (!RE2::FullMatch(words[end].gap, joint)) break;
    number += words[end].key;
  }
  return std::nullopt;
}

std::optional<Code> code_at(const Words& words, std::size_t at) {
  static const RE2 letters("[A-Z]{1,6}");
  static const RE2 shape(R"([A-Z]*\d[A-Z\d]*)");
  // It cannot start in the midst of joined words, so each run of them is read once.
  const bool is_joined =
      words[at].gap == "-" && words[at - 1].gap == "-" && words[at - 2].gap == "-";
  if (is_joined || !words[at].is_ascii() || (is_label(words[at]) && words[at + 1].gap != "-"))
    return std::nullopt;
  auto code = joined(words, at);
  auto tail = code.number;
  if (RE2::FullMatch(code.number, letters) && !words[at].is_in(no_prefixes) &&
      words[code.end].gap == " " && words[code.end].is_digits()) {
    // Letters with no dash in them could be any word of the sentence.
    const auto digits = joined(words, code.end);
    tail = digits.number;
    code = {code.number + tail, digits.end, code.end > at + 1 && digits.plain};
  }
  if (!RE2::FullMatch(code.number, shape) || tail.size() < 3 ||
      code.number.size() > code_letters_max || size_type_in(tail) || is_amount_or_time(tail)) {
    return std::nullopt;
  }
  return code;
}

}  // namespace intake
