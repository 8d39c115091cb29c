#include "workflow_runtime/feel/expression.hpp"

#include <cmath>

#include <fmt/core.h>

#include "core/base/text.hpp"
#include "workflow_runtime/feel/parser.hpp"

namespace workflow_runtime {
namespace {

using core::Json;

feel::Value to_feel(const Json& json) {
  if (json.is_boolean()) return json.get<bool>();
  if (json.is_string()) return json.get<std::string>();
  if (json.type() == Json::value_t::number_integer) return feel::Decimal(json.get<std::int64_t>());
  // The shortest text that gives the same double, so 0.1 stays 0.1.
  if (json.is_number_float()) return feel::Decimal::parse(fmt::format("{}", json.get<double>()));
  if (json.is_number()) {
    const auto whole = json.get<std::uint64_t>();
    return feel::Decimal(static_cast<std::int64_t>(whole / 10)) * 10 +
           static_cast<std::int64_t>(whole % 10);
  }
  if (json.is_array()) {
    feel::List list;
    for (const auto& item : json) list.push_back(to_feel(item));
    return list;
  }
  if (!json.is_object()) return {};
  feel::Context context;
  for (const auto& [name, entry] : json.items()) context.emplace_back(name, to_feel(entry));
  return context;
}

Json from_feel(const feel::Value& value) {
  if (value.is_null() || value.get<feel::Function>() != nullptr) return nullptr;
  if (const auto* truth = value.get<bool>()) return *truth;
  if (const auto* decimal = value.get<feel::Decimal>()) {
    if (const auto whole = decimal->integer()) return *whole;
    return std::isfinite(decimal->to_double()) ? Json(decimal->to_double()) : Json();
  }
  if (const auto* list = value.get<feel::List>()) {
    auto array = Json::array();
    for (const auto& item : *list) array.push_back(from_feel(item));
    return array;
  }
  if (const auto* context = value.get<feel::Context>()) {
    auto object = Json::object();
    for (const auto& [name, entry] : *context) object[name] = from_feel(entry);
    return object;
  }
  return feel::to_text(value);
}

}  // namespace

core::Result<Expression> Expression::parse(std::string_view source, Bare bare) {
  Expression expression;
  expression.source_ = source;
  std::string text(core::trim(source));
  try {
    if (text.starts_with('=')) {
      text.erase(0, 1);
    } else if (text.contains("${") || text.contains("#{")) {
      text = feel::from_juel(text);
    } else if (bare == Bare::text) {
      return expression;
    }
    expression.node_ = std::make_shared<const feel::Node>(feel::parse(text));
    return expression;
  } catch (const std::runtime_error& refusal) {
    return core::fail(core::Fault::invalid, refusal.what());
  }
}

core::Result<Json> Expression::evaluate(const Surroundings& surroundings) const {
  if (!node_) return source_;
  const auto variable = [&](const std::string& name) {
    const auto* json = surroundings.variable(name);
    return json == nullptr ? feel::Value() : to_feel(*json);
  };
  try {
    feel::Evaluation evaluation(variable, surroundings.now, {surroundings.time_zone});
    auto value = from_feel((*node_)(evaluation, nullptr));
    if (surroundings.charge) surroundings.charge(evaluation.steps());
    return value;
  } catch (const feel::PastLimit& limit) {
    return core::fail(core::Fault::too_large,
                      fmt::format("The expression {:.80} failed: {}.", source_, limit.what()));
  }
}

}  // namespace workflow_runtime
