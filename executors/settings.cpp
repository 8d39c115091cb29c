#include "executors/settings.hpp"

#include "roles/schema.hpp"

namespace executors {

core::Result<Settings> Settings::parse(std::string_view json) {
  constexpr int minutes_max = 366 * 24 * 60;
  const auto source = core::parse_json_object(json);
  if (!source) return std::unexpected(source.error());
  core::Json members = {{"time_zone", {{"type", "string"}}},
                        {"steps", {{"type", "array"}, {"items", {{"enum", all_steps}}}}},
                        {"case_per_container", {{"type", "string"}, {"maxLength", 200}}}};
  const core::Json defaults = Settings();
  for (const auto& [name, value] : defaults.items()) {
    if (!value.is_number()) continue;
    members[name] = {{"type", "integer"}, {"minimum", 0}, {"maximum", minutes_max}};
  }
  const auto fits = roles::Schema::parse({{"additionalProperties", false}, {"properties", members}})
                        .value()
                        .check(*source, "settings");
  if (!fits) return std::unexpected(fits.error());
  return source->get<Settings>();
}

}  // namespace executors
