#include "core/base/json.hpp"

#include <fmt/core.h>

#include "core/base/text.hpp"

namespace core {

Result<Json> parse_json_object(std::string_view text) {
  constexpr int depth_max = 64;
  const auto guard = [](int depth, Json::parse_event_t, const Json& value) {
    if (depth > depth_max) throw std::invalid_argument("it nests deeper than 64 levels");
    if (value.is_string() && !is_text(value.get_ref<const std::string&>())) {
      throw std::invalid_argument("it holds a NUL character");
    }
    return true;
  };
  try {
    auto parsed = Json::parse(text, guard);
    if (parsed.is_object()) return parsed;
    return fail(Fault::invalid, "The JSON must be an object.");
  } catch (const std::exception& refusal) {
    return fail(Fault::invalid, fmt::format("That is not usable JSON: {}", refusal.what()));
  }
}

}  // namespace core
