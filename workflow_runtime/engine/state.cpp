#include "workflow_runtime/engine/state.hpp"

namespace workflow_runtime {

QUAYSIDE_JSON(Subscription, message, correlation_key, element)
NLOHMANN_JSON_SERIALIZE_ENUM(Waiting, {{Waiting::nothing, nullptr},
                                       {Waiting::job, "job"},
                                       {Waiting::person, "person"},
                                       {Waiting::retry, "retry"},
                                       {Waiting::incident, "incident"}})

std::string save_state(const State& state) {
  auto active = core::Json::array();
  for (const auto& [key, token] : state.active) {
    auto& saved = active.emplace_back();
    saved["key"] = key;
    saved["process"] = token.process;
    saved["element"] = token.element;
    if (token.parent != 0) saved["parent"] = token.parent;
    if (!token.flow.empty()) saved["flow"] = token.flow;
    if (!token.variables.empty()) saved["variables"] = token.variables;
    if (!token.subscriptions.empty()) saved["subscriptions"] = token.subscriptions;
    if (token.waiting != Waiting::nothing) saved["waiting"] = token.waiting;
    if (token.failures != 0) saved["failures"] = token.failures;
    if (token.waiting == Waiting::retry) saved["retry_at"] = core::unix_ms(token.retry_at);
  }
  core::Json saved;
  saved["last_key"] = state.last_key;
  saved["active"] = std::move(active);
  return saved.dump();
}

State load_state(std::string_view text) {
  auto saved = core::Json::parse(text);
  State state{saved["last_key"]};
  for (auto& token : saved["active"]) {
    const Key key = token["key"];
    state.active[key] = {key,
                         token.value("parent", Key{0}),
                         token["process"],
                         token["element"],
                         token.value("flow", ""),
                         std::move(token["variables"]),
                         token.value("subscriptions", std::vector<Subscription>()),
                         token["waiting"],
                         token.value("failures", 0),
                         core::from_unix_ms(token.value("retry_at", std::int64_t{0}))};
  }
  return state;
}

}  // namespace workflow_runtime
