#include "workflow_runtime/engine/stored_form.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/base/json_text.hpp"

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

void write_value(std::string& out, const Variable& variable);
void write_value(std::string& out, const Item& item);
void write_value(std::string& out, const Subscription& subscription);

void write_value(std::string& out, std::integral auto number) { out += std::to_string(number); }

void write_value(std::string& out, bool truth) { out += truth ? "true" : "false"; }

void write_value(std::string& out, const Variables& variables) {
  out += '{';
  for (const auto& [name, variable] : variables) {
    core::append_key(out, name);
    write_value(out, variable);
  }
  out += '}';
}

// Each stored struct lists its members once, for both of these. A default is left out.
struct MemberWriter {
  template <class T>
  void operator()(const char* name, const T& value) const {
    if constexpr (requires { value.empty(); }) {
      if (value.empty()) return;
    } else if (!value) {
      return;
    }
    core::append_key(out, name);
    if constexpr (std::convertible_to<T, std::string_view>) {
      core::append_json_text(out, value);
    } else if constexpr (requires { value.has_value(); }) {
      write_value(out, *value);
    } else if constexpr (requires { value.front(); }) {
      out += '[';
      for (const auto& item : value) {
        core::append_separator(out);
        write_value(out, item);
      }
      out += ']';
    } else {
      write_value(out, value);
    }
  }
  void operator()(const char* name, const Json& value) const {
    if (value.is_null()) return;
    core::append_key(out, name);
    core::append_json(out, value);
  }
  void operator()(const char* name, const core::Time& time) const {
    (*this)(name, core::unix_ms(time));
  }
  template <class Enum, class Names>
  void operator()(const char* name, const Enum& value, const Names& names) const {
    (*this)(name, names.at(std::to_underlying(value)));
  }

  std::string& out;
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

// A small value is [value], and a large one the number of its part; either is inside
// {"inherited": ...} if it came from the caller.
void write_value(std::string& out, const Variable& variable) {
  if (variable.inherited) out += R"({"inherited":)";
  if (variable.part == 0) {
    out += '[';
    core::append_json(out, *variable.value);
    out += ']';
  } else {
    write_value(out, variable.part);
  }
  if (variable.inherited) out += '}';
}

void write_value(std::string& out, const Item& item) {
  out += '{';
  item_members(item, MemberWriter{out});
  out += '}';
}

void write_value(std::string& out, const Subscription& subscription) {
  out += '{';
  subscription_members(subscription, MemberWriter{out});
  out += '}';
}

}  // namespace

std::string_view name_of(Trigger::Type type) { return trigger_names.at(std::to_underlying(type)); }
std::string_view name_of(Waiting waiting) { return waiting_names.at(std::to_underlying(waiting)); }

void from_json(const Json& json, Variable& variable) {
  variable.inherited = json.is_object();
  const auto& inner = variable.inherited ? json.front() : json;
  if (inner.is_number()) {
    variable.part = inner;
  } else {
    variable.value = std::make_shared<const Json>(inner.front());
  }
}

void from_json(const Json& json, Item& item) { item_members(item, MemberReader{json}); }
void to_json(Json& json, const Subscription& subscription) {
  std::string text;
  write_value(text, subscription);
  json = Json::parse(text);
}
void from_json(const Json& json, Subscription& subscription) {
  subscription_members(subscription, MemberReader{json});
}
void write_members(std::string& out, const State::Header& header) {
  header_members(header, MemberWriter{out});
}
void from_json(const Json& json, State::Header& header) {
  header_members(header, MemberReader{json});
}

void write_token(std::string& out, const Activation& token) {
  out += '{';
  activation_members(token, MemberWriter{out});
  if (token.items.value || token.items.part != 0) {
    core::append_key(out, "items");
    write_value(out, token.items);
  }
  out += '}';
}

void from_json(const Json& json, Activation& token) {
  activation_members(token, MemberReader{json});
  MemberReader{json}("items", token.items);
}

}  // namespace workflow_runtime
