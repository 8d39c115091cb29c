#include "core/records/size_type.hpp"

#include <array>

#include <re2/re2.h>

#include "core/base/text.hpp"

namespace core {
namespace {

struct TradeName {
  std::string_view code;
  std::string_view usual;
  std::string_view others;
};

constexpr auto trade_names = std::to_array<TradeName>({
    {"22G1", "20DC", " 20 20GP 20DV 20ST 20SD 20DRY "},
    {"25G1", "20HC", " 20HQ "},
    {"42G1", "40DC", " 40 40GP 40DV 40ST 40SD 40DRY "},
    {"45G1", "40HC", " 40H 40HQ 40HIGHCUBE "},
    {"L5G1", "45HC", " 45 45HQ "},
    {"22R1", "20RF", " 20RE 20REEFER "},
    {"45R1", "40RF", " 40RH 40HR 40RQ 40RE 40REEFER "},
    {"22U1", "20OT", ""},
    {"42U1", "40OT", ""},
    {"22P1", "20FR", ""},
    {"42P1", "40FR", ""},
    {"22T1", "20TK", " 20TANK "},
});

}  // namespace

std::optional<std::string> parse_size_type(std::string_view text) {
  static const RE2 feet(R"(^(?:CONT)?(\d\d)(?:FEET|FT)?)");
  static const RE2 code(R"([1-4L][0-9C-F][GVBRHUPTKS]\d)");
  auto name = compact(text);
  RE2::Replace(&name, feet, R"(\1)");
  for (const auto& known : trade_names) {
    if (name == known.usual || known.others.contains(" " + name + " ")) {
      return std::string(known.code);
    }
  }
  if (RE2::FullMatch(name, code)) return name;
  return std::nullopt;
}

std::string trade_name(std::string_view code) {
  for (const auto& known : trade_names) {
    if (same_size_type(code, known.code)) return std::string(known.usual);
  }
  return std::string(code);
}

bool same_size_type(std::string_view a, std::string_view b) {
  return a.substr(0, 3) == b.substr(0, 3);
}

}  // namespace core
