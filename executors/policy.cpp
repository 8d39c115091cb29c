#include "executors/policy.hpp"

#include "executors/settings.hpp"
#include "roles/schema.hpp"

namespace executors {

const IntentPolicy* Policy::find(const std::string& intent, const std::string& detail) const {
  auto found = intents.find(intent + "." + detail);
  if (found == intents.end()) found = intents.find(intent);
  return found == intents.end() ? nullptr : &found->second;
}

core::Result<Policy> Policy::parse(std::string_view json) {
  const auto source = core::parse_json_object(json);
  if (!source) return std::unexpected(source.error());
  const core::Json text = {{"type", "string"}};
  const core::Json texts = {{"type", "array"}, {"items", text}};
  const auto object_of = [](const core::Json& members) {
    return core::Json{{"type", "object"}, {"additionalProperties", false}, {"properties", members}};
  };
  auto intents = core::Json::object();
  const auto named = source->value("intents", core::Json::object());
  for (const auto& [name, unused] : named.items()) {
    intents[name] = object_of({{"step", {{"enum", all_steps}}},
                               {"in_case", text},
                               {"without_case", text},
                               {"acts", texts},
                               {"asks", texts}});
  }
  const auto reviewer =
      object_of({{"doubt", text}, {"role", text}, {"urgent", {{"type", "boolean"}}}});
  const auto schema = object_of({{"intents", object_of(intents)},
                                 {"reviewers", {{"type", "array"}, {"items", reviewer}}},
                                 {"driver_settles", texts},
                                 {"needs_photo", texts}});
  if (const auto fits = roles::Schema::parse(schema).value().check(*source, "policy"); !fits) {
    return std::unexpected(fits.error());
  }
  return source->get<Policy>();
}

}  // namespace executors
