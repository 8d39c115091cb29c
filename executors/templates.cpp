#include "executors/templates.hpp"

#include <fmt/args.h>
#include <fmt/format.h>

#include "core/base/json.hpp"

namespace executors {

core::Result<Templates> Templates::parse(std::string_view json) {
  try {
    Templates templates;
    core::Json::parse(json).get_to(templates.texts_);
    return templates;
  } catch (const core::Json::exception& refusal) {
    return core::fail(core::Fault::invalid, fmt::format("In the templates: {}", refusal.what()));
  }
}

core::Result<std::string> Templates::fill(const std::string& language, const std::string& name,
                                          const std::map<std::string, std::string>& values) const {
  const auto texts = texts_.find(language);
  if (texts == texts_.end() || !texts->second.contains(name)) {
    return core::fail(core::Fault::not_found,
                      fmt::format("There is no template {} in the language {}.", name, language));
  }
  fmt::dynamic_format_arg_store<fmt::format_context> arguments;
  for (const auto& [key, value] : values) arguments.push_back(fmt::arg(key.c_str(), value));
  try {
    return fmt::vformat(texts->second.at(name), arguments);
  } catch (const fmt::format_error& refusal) {
    return core::fail(core::Fault::invalid,
                      fmt::format("In the template {}: {}", name, refusal.what()));
  }
}

}  // namespace executors
