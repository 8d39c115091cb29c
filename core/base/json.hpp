#pragma once

#include <optional>

#include <nlohmann/json.hpp>

#include "core/base/result.hpp"

namespace core {

using Json = nlohmann::json;

// For text from outside. Fails unless it is an object of bounded depth that the database can store.
Result<Json> parse_json_object(std::string_view text);

}  // namespace core

// An absent value is stored as null.
template <class T>
struct nlohmann::adl_serializer<std::optional<T>> {
  static void to_json(core::Json& json, const std::optional<T>& value) {
    json = value ? core::Json(*value) : core::Json();
  }
  static void from_json(const core::Json& json, std::optional<T>& value) {
    value = json.is_null() ? std::nullopt : std::optional(json.get<T>());
  }
};

// Stores a struct as an object with these members. A missing member reads as its default, so a
// stored format can gain members without a migration.
#define QUAYSIDE_JSON(...) NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(__VA_ARGS__)
