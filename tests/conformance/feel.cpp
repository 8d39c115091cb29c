#include <fstream>

#include <fmt/core.h>

#include "core/base/json.hpp"
#include "tests/conformance/suites.hpp"
#include "workflow_runtime/feel/operators.hpp"
#include "workflow_runtime/feel/parser.hpp"

namespace conformance {
namespace {

using core::Json;

feel::Value decoded(const Json& json) {
  if (json.is_null()) return {};
  if (json.is_boolean()) return json.get<bool>();
  if (json.is_string()) return json.get<std::string>();
  if (json.is_array()) {
    feel::List list;
    for (const auto& item : json) list.push_back(decoded(item));
    return list;
  }
  if (json.contains("context")) {
    feel::Context context;
    for (const auto& [name, entry] : json["context"].items())
      context.emplace_back(name, decoded(entry));
    return context;
  }
  const std::string text = json.front();
  auto value = json.contains("number") ? feel::Decimal::parse(text) : feel::parse_temporal(text);
  // Otherwise a null result would pass.
  if (value.is_null()) throw std::runtime_error("the runner cannot read " + json.dump());
  return value;
}

// Written apart from FEEL's "=", so that the evaluator does not judge itself.
bool matches(const feel::Value& got, const feel::Value& wanted) {
  if (got.type() != wanted.type()) return false;
  if (const auto* number = got.get<feel::Decimal>()) {
    return std::abs((*number - *wanted.get<feel::Decimal>()).to_double()) <= 1e-8;
  }
  if (const auto* list = got.get<feel::List>()) {
    return std::ranges::equal(*list, *wanted.get<feel::List>(), matches);
  }
  if (const auto* context = got.get<feel::Context>()) {
    const auto& entries = *wanted.get<feel::Context>();
    return context->size() == entries.size() &&
           std::ranges::all_of(entries, [&](const auto& entry) {
             const auto* found = feel::find_entry(*context, entry.first);
             return found != nullptr && matches(*found, entry.second);
           });
  }
  return feel::to_text(got) == feel::to_text(wanted);
}

// What is wrong, or "".
std::string try_feel_case(const Json& test) {
  const auto context = test.value("context", Json::object());
  feel::Evaluation evaluation(
      [&](const std::string& name) { return decoded(context.value(name, Json())); },
      core::Clock().now(), {});
  try {
    const auto expression = feel::parse(test["expression"].get<std::string>());
    const auto got = expression(evaluation, nullptr);
    return matches(got, decoded(test["expected"])) ? "" : "gave " + feel::to_text(got);
  } catch (const feel::UnknownFunction& missing) {
    // It may be one that is not implemented, which never counts as null.
    return missing.what();
  } catch (const feel::SyntaxError& refusal) {
    return test.contains("error") ? "" : refusal.what();
  } catch (const std::exception& failure) {
    return failure.what();
  }
}

}  // namespace

Tally run_feel(const std::filesystem::path& folder) {
  std::ifstream cases(folder / "cases.jsonl");
  Tally all;
  std::map<std::string, Tally> groups;
  for (std::string line; std::getline(cases, line);) {
    const auto test = Json::parse(line);
    const auto wrong = try_feel_case(test);
    if (!wrong.empty()) {
      fmt::print("{}: {} {}, not {}\n", test["id"].get<std::string>(), test["expression"].dump(),
                 wrong, test["expected_feel"].get<std::string>());
    }
    all.count(wrong.empty());
    groups[test["group"]].count(wrong.empty());
    groups[test["expected"].is_null() ? "expecting null" : "expecting a value"].count(
        wrong.empty());
  }
  for (const auto& [name, tally] : groups)
    fmt::print("{}: {} of {}\n", name, tally.passed, tally.total);
  return all;
}

}  // namespace conformance
