#include "workflow_runtime/dry_run/scenario.hpp"

#include <fmt/core.h>

#include "workflow_runtime/deployment.hpp"
#include "workflow_runtime/engine/engine.hpp"
#include "workflow_runtime/timers/schedule.hpp"

namespace workflow_runtime {
namespace {

// These throw, with the cause.

// A misspelt member would otherwise be a dry run of something else.
void allow_only(const core::Json& object, std::string_view names) {
  if (!object.is_object())
    throw std::invalid_argument(fmt::format("{:.40} must be an object", object.dump()));
  for (const auto& [name, value] : object.items()) {
    if (!names.contains(" " + name + " "))
      throw std::invalid_argument(fmt::format("\"{}\" is none of:{}", name, names));
  }
}

core::Duration duration_at(const core::Json& object, const char* name,
                           core::Duration otherwise = {}) {
  if (!object.contains(name)) return otherwise;
  const auto duration = parse_duration(object[name].get<std::string>());
  if (!duration)
    throw std::invalid_argument(fmt::format("\"{}\" must be a duration such as PT5M", name));
  return *duration;
}

core::Json variables_in(const core::Json& object) {
  auto variables = object.value("variables", core::Json());
  if (const auto fits = check_variables(variables); !fits)
    throw std::invalid_argument(fits.error().message);
  return variables;
}

Scenario::Result result_from(const core::Json& json) {
  allow_only(json, " variables error failure after never ");
  return {variables_in(json), json.value("error", std::optional<std::string>()),
          json.value("failure", std::optional<std::string>()), duration_at(json, "after"),
          json.value("never", false)};
}

Scenario::Event event_from(const core::Json& json) {
  allow_only(json, " at message signal correlation_key variables time_to_live ");
  return {duration_at(json, "at"),  json.value("message", ""),
          json.value("signal", ""), json.value("correlation_key", core::Json()),
          variables_in(json),       duration_at(json, "time_to_live")};
}

Scenario scenario_from(const core::Json& json, core::Time now) {
  allow_only(json, " process variables start time_zone until results events ");
  Scenario scenario{json.value("process", ""), variables_in(json), now,
                    json.value("time_zone", Settings().time_zone)};
  if (!is_time_zone(scenario.time_zone))
    throw std::invalid_argument("there is no time zone " + scenario.time_zone);
  if (json.contains("start")) {
    const auto start = Schedule{json["start"], now, scenario.time_zone}.first();
    if (!start || !*start) throw std::invalid_argument("\"start\" must be a date and time");
    scenario.start = **start;
  }
  scenario.until = duration_at(json, "until", scenario.until);
  const auto results = json.value("results", core::Json::object());
  for (const auto& [name, given] : results.items()) {
    for (const auto& one : given.is_array() ? given : core::Json::array({given}))
      scenario.results[name].push_back(result_from(one));
  }
  for (const auto& event : json.value("events", core::Json::array()))
    scenario.events.push_back(event_from(event));
  return scenario;
}

}  // namespace

core::Result<Scenario> Scenario::parse(std::string_view json, core::Time now) {
  const auto source = core::parse_json_object(json);
  if (!source) return std::unexpected(source.error());
  try {
    return scenario_from(*source, now);
  } catch (const std::exception& refusal) {
    return core::fail(core::Fault::invalid, fmt::format("In the scenario: {}", refusal.what()));
  }
}

}  // namespace workflow_runtime
