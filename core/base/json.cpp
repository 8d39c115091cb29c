#include "core/base/json.hpp"

#include <fmt/core.h>

namespace core {
namespace {

// Apart from the parser, whose own callback takes quadratic time over an array of objects.
void require_storable(std::string_view text) {
  constexpr int depth_max = 64;
  int depth = 0;
  bool in_string = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '\\' && text.substr(++at, 5) == "u0000") {
      throw std::invalid_argument("it holds a NUL character");
    }
    if (c == '"') in_string = !in_string;
    if (in_string) continue;
    if (c == ']' || c == '}') --depth;
    if ((c == '[' || c == '{') && ++depth > depth_max) {
      throw std::invalid_argument("it nests deeper than 64 levels");
    }
  }
}

}  // namespace

Result<Json> parse_json_object(std::string_view text) {
  try {
    require_storable(text);
    auto parsed = Json::parse(text);
    if (parsed.is_object()) return parsed;
    return fail(Fault::invalid, "The JSON must be an object.");
  } catch (const std::exception& refusal) {
    return fail(Fault::invalid, fmt::format("That is not usable JSON: {}", refusal.what()));
  }
}

}  // namespace core
