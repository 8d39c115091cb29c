#include "adapters/photo_reader/markings/seal_format.hpp"

#include <algorithm>

#include <re2/re2.h>

#include "core/records/container_number.hpp"

namespace adapters::photo {
namespace {

// Print hardly tells O from 0. Among digits it is a digit, and in a carrier's prefix a letter.
std::string with_zeros_settled(std::string number) {
  static const RE2 among_digits(R"((\d)O(\d))");
  RE2::GlobalReplace(&number, among_digits, R"(\10\2)");
  std::string lettered = number;
  const auto last_letter =
      std::ranges::find_if(lettered.rbegin(), lettered.rend(), [](char c) { return c >= 'A'; });
  std::replace(last_letter, lettered.rend(), '0', 'O');
  return has_carrier_format(lettered) ? lettered : number;
}

}  // namespace

std::optional<std::string> seal_number_in(std::string line) {
  static const RE2 caption(
      R"(^\W*((SEAL|N[O0]\b|NR\b|S/N|MAERSK|EVERGREEN|COSCO|CMA ?CGM|HAPAG|(MSC|ONE|HMM) )\W*)*)"
      R"(|\W+$)");
  static const RE2 other_print(R"([^A-Z0-9 -]|\d-\d+-\d|^(TEL|FAX|ISO|LOT|EXP)|(KG|LB)S?$)");
  static const RE2 separators("[ -]");
  static const RE2 shape(R"([A-Z]{0,6}\d{6,10}[A-Z]?|[A-Z]{1,6}\d{5}[A-Z]?|[A-Z]{4,6}\d{4})");
  static const RE2 look_alike(R"(0\d{9}|[A-Z]{3}U\d{6})");

  RE2::GlobalReplace(&line, caption, "");
  if (RE2::PartialMatch(line, other_print)) return std::nullopt;
  RE2::GlobalReplace(&line, separators, "");
  line = with_zeros_settled(line);
  if (RE2::FullMatch(line, look_alike) || core::is_container_number(line)) return std::nullopt;
  if (!RE2::FullMatch(line, shape) && !has_carrier_format(line)) return std::nullopt;
  return line;
}

bool has_carrier_format(std::string_view number) {
  static const RE2 formats(R"(ML[A-Z]{2}\d{7})"          // Maersk
                           R"(|F[XJ]\d{8})"              // MSC
                           R"(|(OOL|EMC)[A-Z]{3}\d{4})"  // OOCL, Evergreen
                           R"(|VN\d{5}[A-Z])"            // ONE
                           R"(|(HL|WH)[A-Z]\d{7})"       // Hapag-Lloyd, Wan Hai
                           R"(|\d\dH\d{7})"              // HMM
                           R"(|YM[A-Z]{2}\d{6})");       // Yang Ming
  return RE2::FullMatch(std::string(number), formats);
}

}  // namespace adapters::photo
