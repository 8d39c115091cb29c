// Shows how texts would be routed, with no server.
#include "orchestrator/routing/route.hpp"

#include <algorithm>
#include <iostream>

#include <fmt/format.h>

#include "app/commands/commands.hpp"
#include "app/hosting/home.hpp"
#include "core/base/files.hpp"
#include "core/base/json.hpp"
#include "core/base/text.hpp"
#include "core/records/container_number.hpp"

namespace app {
namespace {

// The first four kinds are always there. A container of the wrong shape is no reference.
core::Json references_json(const intake::References& refs) {
  core::Json json = {{"booking", intake::booking_numbers(refs)},
                     {"plate", refs.plates},
                     {"container", core::Json::array()},
                     {"seal", core::Json::array()}};
  for (const auto& number : refs.containers) {
    if (core::has_container_shape(number)) json["container"].push_back(number);
    if (!core::is_container_number(number)) json["invalid_container"].push_back(number);
  }
  for (const auto& seal : refs.seals) json["seal"].push_back(seal.number);
  const auto add = [&](const char* name, const auto& values) {
    if (!values.empty()) json[name] = values;
  };
  add("plate_ending", refs.plate_endings);
  add("amount", refs.amounts);
  add("weight", refs.weights);
  add("quantity", refs.quantities);
  add("withdrawn", refs.withdrawn);
  return json;
}

const char* reply_name(orchestrator::Route::Reply reply) {
  return reply == orchestrator::Route::Reply::yes ? "yes" : "no";
}

core::Json route_json(const orchestrator::Route& route) {
  auto names = core::Json::array();
  auto why = core::Json::array();
  for (const auto& intent : route.intents) {
    if (std::ranges::count(names, core::Json(intent.name)) == 0) names.push_back(intent.name);
    why.push_back({{"intent", intent.name},
                   {"detail", intent.detail},
                   {"rule", intent.rule},
                   {"clause", intent.clause},
                   {"refs", references_json(intent.refs)}});
  }
  if (names.empty()) names.push_back(orchestrator::no_intent);
  if (!route.silenced_by.empty())
    why.push_back({{"intent", orchestrator::no_intent}, {"rule", route.silenced_by}});
  return {{"intents", names},
          {"refs", references_json(route.refs)},
          {"why", why},
          {"undecided", route.undecided},
          {"reply", route.reply == orchestrator::Route::Reply::none ? core::Json()
                                                                    : reply_name(route.reply)}};
}

void print_references(const intake::References& refs) {
  const auto kinds = references_json(refs);
  for (const auto& [kind, values] : kinds.items()) {
    if (values.empty()) continue;
    auto text = values.dump();
    std::erase_if(text, [](char c) { return std::string_view("\"[]{}").contains(c); });
    fmt::print("  {} {}\n", kind, text);
  }
}

void print_route(const orchestrator::Route& route) {
  for (const auto& intent : route.intents) {
    fmt::print("{}{}{}: rule {} on {}\n", intent.name, intent.detail.empty() ? "" : " ",
               intent.detail, intent.rule, core::Json(intent.clause).dump());
    print_references(intent.refs);
  }
  if (!route.intents.empty()) return;
  if (route.reply != orchestrator::Route::Reply::none) {
    fmt::print("none: a reply that says {}\n", reply_name(route.reply));
  } else if (!route.silenced_by.empty()) {
    fmt::print("none: rule {}\n", route.silenced_by);
  } else {
    fmt::print("{}\n", route.undecided
                           ? "undecided: it looks like work, but the rules cannot tell what"
                           : "none: no rule fired");
  }
  print_references(route.refs);
}

// Always has "id", and has "error" if the line is bad.
core::Json answer_line(const orchestrator::Rules& rules, const std::string& line,
                       std::size_t number) {
  const auto asked = core::is_text(line)
                         ? core::parse_json_object(line)
                         : core::fail(core::Fault::invalid, "That is not UTF-8 text.");
  core::Json answer;
  if (asked && asked->value("text", core::Json()).is_string()) {
    answer = route_json(route_text(rules, asked->at("text").get_ref<const std::string&>()));
  } else {
    answer["error"] =
        fmt::format("Line {}: {}", number,
                    asked ? "It needs a \"text\" that is a string." : asked.error().message);
  }
  answer["id"] = asked ? asked->value("id", core::Json()) : core::Json();
  return answer;
}

}  // namespace

int print_routes(const RouteOptions& options) {
  const auto file = options.rules.empty() ? shipped("processes/routing.json") : options.rules;
  const auto rules = or_throw(orchestrator::Rules::parse(or_throw(core::read_file(file))));
  if (options.text) {
    if (!core::is_text(*options.text)) throw std::runtime_error("The text is not UTF-8.");
    const auto route = route_text(rules, *options.text);
    options.json ? fmt::print("{}\n", route_json(route).dump()) : print_route(route);
    return 0;
  }
  if (!options.json)
    throw std::runtime_error("Give a text, or --json to read lines from standard input.");
  int code = 0;
  std::size_t number = 0;
  for (std::string line; std::getline(std::cin, line);) {
    ++number;
    if (core::trim(line).empty()) continue;
    const auto answer = answer_line(rules, line, number);
    if (answer.contains("error")) code = 1;
    // A parser's message may quote half a letter.
    std::cout << answer.dump(-1, ' ', false, core::Json::error_handler_t::replace) << '\n';
  }
  return code;
}

}  // namespace app
