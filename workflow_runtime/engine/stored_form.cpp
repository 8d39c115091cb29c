#include "workflow_runtime/engine/stored_form.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace workflow_runtime {
namespace {

using core::Json;

// Enumerators are stored by these names, so that their order may change.
constexpr auto trigger_names =
    std::to_array<std::string_view>({"message", "timer", "signal", "conditional", "error",
                                     "escalation", "link", "terminate", "cancel", "compensation"});
constexpr auto action_names = std::to_array<std::string_view>(
    {"arrive", "activate", "run", "finish", "leave", "settle", "spawn", "publish", "ring",
     "test_conditions", "open_task", "reap"});
constexpr auto waiting_names =
    std::to_array<std::string_view>({"", "job", "person", "event", "join", "children", "worker"});
constexpr auto form_names =
    std::to_array<std::string_view>({"", "loop", "multi_instance", "listener"});

// Each stored struct lists its members once, for both of these.
struct MemberWriter {
  template <class T>
  void operator()(const char* name, const T& value) const {
    if constexpr (requires { value.empty(); }) {
      if (!value.empty()) json[name] = value;
    } else if constexpr (requires { value.has_value(); }) {
      if (value) json[name] = *value;
    } else if (value != T()) {
      json[name] = value;
    }
  }
  void operator()(const char* name, const Json& value) const {
    if (!value.is_null()) json[name] = value;
  }
  void operator()(const char* name, const core::Time& time) const {
    (*this)(name, core::unix_ms(time));
  }
  template <class Enum, class Names>
  void operator()(const char* name, const Enum& value, const Names& names) const {
    (*this)(name, names.at(std::to_underlying(value)));
  }

  Json& json;
};

struct MemberReader {
  template <class T>
  void operator()(const char* name, T& value) const {
    if (const auto found = json.find(name); found != json.end()) value = found->template get<T>();
  }
  void operator()(const char* name, core::Time& time) const {
    time = core::from_unix_ms(json.value(name, std::int64_t{0}));
  }
  template <class Enum, class Names>
  void operator()(const char* name, Enum& value, const Names& names) const {
    value = static_cast<Enum>(std::ranges::find(names, json.value(name, "")) - names.begin());
  }

  const Json& json;
};

void item_members(auto& item, auto member) {
  member("action", item.action, action_names);
  member("key", item.key);
  member("payload", item.payload);
}

void subscription_members(auto& subscription, auto member) {
  member("id", subscription.id);
  member("type", subscription.type, trigger_names);
  member("event", subscription.event);
  member("trigger", subscription.trigger);
  member("name", subscription.name);
  member("correlation_key", subscription.correlation_key);
  member("schedule", subscription.schedule.text);
  member("anchor", subscription.schedule.anchor);
  member("time_zone", subscription.schedule.time_zone);
  member("quartz", subscription.schedule.quartz);
  member("due", subscription.due);
  member("met", subscription.met);
}

void activation_members(auto& token, auto member) {
  member("key", token.key);
  member("parent", token.parent);
  member("process", token.process);
  member("element", token.element);
  member("form", token.form, form_names);
  member("waiting", token.waiting, waiting_names);
  member("finished", token.finished);
  member("variables", token.variables);
  member("subscriptions", token.subscriptions);
  member("stuck", token.stuck);
  member("failures", token.failures);
  member("notes", token.notes);
}

void header_members(auto& header, auto member) {
  member("last_part", header.last_part);
  member("completions", header.completions);
  member("jobs", header.jobs);
  member("conditions", header.conditions);
  member("parts", header.parts);
  member("steps", header.steps);
  member("iterations", header.iterations);
  member("hops", header.hops);
  member("suspended", header.suspended);
  member("halted_at", header.halted_at);
  member("agenda", header.agenda);
  member("afterwards", header.afterwards);
}

}  // namespace

std::string_view name_of(Trigger::Type type) { return trigger_names.at(std::to_underlying(type)); }
std::string_view name_of(Waiting waiting) { return waiting_names.at(std::to_underlying(waiting)); }

// A small value is [value], and a large one the number of its part; either is inside
// {"inherited": ...} if it came from the caller.
void to_json(Json& json, const Variable& variable) {
  json = variable.part == 0 ? Json::array({*variable.value}) : Json(variable.part);
  if (variable.inherited) json = Json::object({{"inherited", std::move(json)}});
}

void from_json(const Json& json, Variable& variable) {
  variable.inherited = json.is_object();
  const auto& inner = variable.inherited ? json.front() : json;
  if (inner.is_number()) {
    variable.part = inner;
  } else {
    variable.value = std::make_shared<const Json>(inner.front());
  }
}

void to_json(Json& json, const Item& item) { item_members(item, MemberWriter{json}); }
void from_json(const Json& json, Item& item) { item_members(item, MemberReader{json}); }
void to_json(Json& json, const Subscription& subscription) {
  subscription_members(subscription, MemberWriter{json});
}
void from_json(const Json& json, Subscription& subscription) {
  subscription_members(subscription, MemberReader{json});
}
void to_json(Json& json, const State::Header& header) {
  header_members(header, MemberWriter{json});
}
void from_json(const Json& json, State::Header& header) {
  header_members(header, MemberReader{json});
}

void to_json(Json& json, const Activation& token) {
  activation_members(token, MemberWriter{json});
  if (token.items.value || token.items.part != 0) json["items"] = token.items;
}

void from_json(const Json& json, Activation& token) {
  activation_members(token, MemberReader{json});
  MemberReader{json}("items", token.items);
}

}  // namespace workflow_runtime
