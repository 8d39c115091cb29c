#include "intake/shape.hpp"

#include <fmt/core.h>

#include "core/base/text.hpp"

namespace intake {

std::string lenient(std::string_view pattern) {
  static const RE2 next(R"(([[:ascii:]]*)([^[:ascii:]]))");
  std::string result = "(?i)";
  re2::StringPiece rest(pattern.data(), pattern.size());
  for (std::string ascii, letter; RE2::Consume(&rest, next, &ascii, &letter);) {
    const auto plain = core::fold(letter);
    result += ascii + (plain == letter ? letter : fmt::format("[{}{}]", letter, plain));
  }
  return result + rest.as_string();
}

// RE2's \b knows only ASCII letters.
Shape::Shape(std::string_view pattern)
    : pattern_("^(" + lenient(pattern) + R"()(?:$|[^0-9A-Za-z\x{C0}-\x{D6}\x{D8}-\x{1EFF}]))") {}

}  // namespace intake
