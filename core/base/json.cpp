#include "core/base/json.hpp"

#include <fmt/core.h>

#include "core/base/text.hpp"

namespace core {
namespace {

// Not as the parser's callback, which takes quadratic time over an array of objects.
void require_storable(const Json& value, int depth) {
  constexpr int depth_max = 64;
  if (depth > depth_max) throw std::invalid_argument("it nests deeper than 64 levels");
  const auto require_text = [](const std::string& text) {
    if (!is_text(text)) throw std::invalid_argument("it holds a NUL character");
  };
  if (value.is_string()) require_text(value.get_ref<const std::string&>());
  if (!value.is_structured()) return;
  for (auto member = value.begin(); member != value.end(); ++member) {
    if (value.is_object()) require_text(member.key());
    require_storable(*member, depth + 1);
  }
}

}  // namespace

Result<Json> parse_json_object(std::string_view text) {
  try {
    auto parsed = Json::parse(text);
    require_storable(parsed, 0);
    if (parsed.is_object()) return parsed;
    return fail(Fault::invalid, "The JSON must be an object.");
  } catch (const std::exception& refusal) {
    return fail(Fault::invalid, fmt::format("That is not usable JSON: {}", refusal.what()));
  }
}

}  // namespace core
