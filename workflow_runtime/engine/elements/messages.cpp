#include "workflow_runtime/engine/elements/elements.hpp"
#include "workflow_runtime/engine/variables.hpp"

namespace workflow_runtime {
namespace {

core::Result<Subscription> subscription_for(Step& step, const Activation& token,
                                            const Trigger& trigger, const Element& element) {
  auto key = evaluate(step.state(), token, *trigger.correlation_key);
  if (!key.is_string() && !key.is_number()) {
    return core::fail(core::Fault::invalid,
                      "The correlation key of " + trigger.name + " is no text or number.");
  }
  return Subscription{trigger.name, std::move(key), element.id};
}

}  // namespace

core::Result<void> await_message(Step& step, Activation& token, const Element& element) {
  auto subscription = subscription_for(step, token, element.trigger, element);
  if (!subscription) return std::unexpected(subscription.error());
  token.subscriptions = {std::move(*subscription)};
  return {};
}

core::Result<void> subscribe_event_sub_processes(Step& step, Activation& scope,
                                                 const Element& element) {
  std::vector<Subscription> subscriptions;
  for (const auto* child : element.children) {
    if (child->kind != Kind::event_sub_process) continue;
    auto subscription = subscription_for(step, scope, child->start_event()->trigger, *child);
    if (!subscription) return std::unexpected(subscription.error());
    subscriptions.push_back(std::move(*subscription));
  }
  scope.subscriptions = std::move(subscriptions);
  return {};
}

core::Result<void> deliver_message(Step& step, const command::Message& message) {
  for (auto& [key, token] : step.state().active) {
    for (const auto& [name, correlation_key, element] : token.subscriptions) {
      if (name != message.name || correlation_key != message.correlation_key) continue;
      if (element == token.element) {
        step.complete(token, message.variables);
      } else {
        // The variables are local, so that runs side by side do not see each other's.
        const auto& handler = step.find_definition(token.process)->elements.at(element);
        assign_locally(step.enter(key, token.process, handler), message.variables);
      }
      return {};
    }
  }
  return core::fail(core::Fault::not_found, "Nothing is waiting for " + message.name + ".");
}

}  // namespace workflow_runtime
