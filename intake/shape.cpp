#include "intake/shape.hpp"

#include "core/base/text.hpp"

namespace intake {

std::string lenient(std::string_view pattern) {
  static const RE2 next(R"(([[:ascii:]]*)([^[:ascii:]]))");
  std::string result = "(?i)";
  re2::StringPiece rest(pattern.data(), pattern.size());
  for (std::string plain, letter; RE2::Consume(&rest, next, &plain, &letter);)
    result.append(plain).append("[").append(letter).append(core::fold(letter)).append("]");
  return result + rest.as_string();
}

// RE2's \b knows only ASCII letters.
Shape::Shape(const std::string& pattern)
    : pattern_("^(" + lenient(pattern) + R"()(?:$|[^0-9A-Za-z\x{C0}-\x{D6}\x{D8}-\x{1EFF}]))") {}

}  // namespace intake
