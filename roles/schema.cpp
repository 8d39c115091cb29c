#include "roles/schema.hpp"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "core/base/text.hpp"

namespace roles {
namespace {

using core::Json;
using Test = bool (Json::*)() const noexcept;

const std::map<std::string, Test> type_tests = {
    {"object", &Json::is_object},   {"array", &Json::is_array},
    {"string", &Json::is_string},   {"number", &Json::is_number},
    {"boolean", &Json::is_boolean}, {"integer", &Json::is_number_integer}};

// The first keyword that is unknown or misused, or "".
std::string bad_keyword(const Json& schema) {
  static const std::map<std::string, Test> keywords = {{"type", &Json::is_string},
                                                       {"enum", &Json::is_array},
                                                       {"required", &Json::is_array},
                                                       {"properties", &Json::is_object},
                                                       {"items", &Json::is_object},
                                                       {"additionalProperties", &Json::is_boolean},
                                                       {"description", &Json::is_string},
                                                       {"format", &Json::is_string},
                                                       {"minimum", &Json::is_number},
                                                       {"maximum", &Json::is_number},
                                                       {"maxItems", &Json::is_number_integer},
                                                       {"maxLength", &Json::is_number_integer}};
  for (const auto& [keyword, value] : schema.items()) {
    const auto known = keywords.find(keyword);
    if (known == keywords.end() || !(value.*known->second)()) return "\"" + keyword + "\"";
    if (keyword == "type" && !type_tests.contains(value)) return "the type " + value.dump();
    const auto inner = keyword == "items" ? Json::array({value}) : value;
    if (keyword != "items" && keyword != "properties") continue;
    for (const auto& part : inner) {
      if (auto bad = bad_keyword(part); !bad.empty()) return bad;
    }
  }
  return "";
}

// These give the first thing wrong with the value, or "".
std::string misfit(const Json& schema, const Json& value, const std::string& place);

std::string object_misfit(const Json& schema, const Json& object, const std::string& place) {
  static const auto none = Json::object();
  for (const auto& name : schema.contains("required") ? schema["required"] : none) {
    if (!object.contains(name)) return fmt::format("{} needs {}.", place, name.dump());
  }
  const auto& properties = schema.contains("properties") ? schema["properties"] : none;
  for (const auto& [name, member] : object.items()) {
    if (properties.contains(name)) {
      auto found = misfit(properties[name], member, fmt::format("{}.{}", place, name));
      if (!found.empty()) return found;
    } else if (!schema.value("additionalProperties", true)) {
      return fmt::format("{} has no member \"{}\".", place, name);
    }
  }
  return "";
}

std::string array_misfit(const Json& schema, const Json& array, const std::string& place) {
  if (array.size() > schema.value("maxItems", array.size())) {
    return fmt::format("{} has over {} items.", place, schema["maxItems"].dump());
  }
  for (std::size_t i = 0; schema.contains("items") && i < array.size(); ++i) {
    auto found = misfit(schema["items"], array[i], fmt::format("{}[{}]", place, i));
    if (!found.empty()) return found;
  }
  return "";
}

std::string misfit(const Json& schema, const Json& value, const std::string& place) {
  if (schema.contains("type") && !(value.*type_tests.at(schema["type"]))()) {
    return fmt::format("{} must be of type {}.", place, schema["type"].dump());
  }
  if (schema.contains("enum") && std::ranges::count(schema["enum"], value) == 0) {
    return fmt::format("{} must be one of {}.", place, schema["enum"].dump());
  }
  if (value.is_string() && schema.contains("maxLength") &&
      core::count_letters(value.get_ref<const std::string&>()) > schema["maxLength"]) {
    return fmt::format("{} is over {} characters long.", place, schema["maxLength"].dump());
  }
  if (value.is_number() && value.get<double>() < schema.value("minimum", value.get<double>())) {
    return fmt::format("{} must be at least {}.", place, schema["minimum"].dump());
  }
  if (value.is_number() && value.get<double>() > schema.value("maximum", value.get<double>())) {
    return fmt::format("{} must be at most {}.", place, schema["maximum"].dump());
  }
  if (value.is_object()) return object_misfit(schema, value, place);
  return value.is_array() ? array_misfit(schema, value, place) : "";
}

}  // namespace

core::Result<Schema> Schema::parse(Json source) {
  if (const auto bad = bad_keyword(source); !bad.empty()) {
    return core::fail(core::Fault::invalid, "A schema cannot use " + bad + " like that.");
  }
  return Schema(std::move(source));
}

core::Result<void> Schema::check(const Json& value, const std::string& name) const {
  auto found = misfit(source_, value, name);
  if (found.empty()) return {};
  return core::fail(core::Fault::invalid, std::move(found));
}

std::vector<std::string> Schema::properties() const {
  std::vector<std::string> names;
  if (!source_.contains("properties")) return names;
  for (const auto& [name, schema] : source_["properties"].items()) names.push_back(name);
  return names;
}

}  // namespace roles
