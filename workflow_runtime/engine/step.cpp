#include "workflow_runtime/engine/step.hpp"

#include <algorithm>
#include <utility>

#include "workflow_runtime/engine/elements/elements.hpp"
#include "workflow_runtime/engine/stored_form.hpp"

namespace workflow_runtime {
namespace {

// An instance may enter this many elements without waiting for anything, and so many more for each
// iteration of a multi-instance.
constexpr std::int64_t steps_max = 10'000;
constexpr std::int64_t steps_per_iteration = 50;
constexpr std::size_t tokens_max = 10'000;

}  // namespace

const Definition& Step::definition_of(const Activation& token) const {
  if (recent_ == nullptr || recent_->id != token.process) recent_ = setting.library(token.process);
  return *recent_;
}

const Element& Step::element_of(const Activation& token) const {
  return definition_of(token).elements.at(token.element);
}

Activation* Step::loop_of(const Activation& token) {
  auto* parent = state.find(token.parent);
  return parent != nullptr && parent->is_loop() ? parent : nullptr;
}

Activation& Step::add(Activation token, bool in_own_part) {
  auto& added = state.add(std::move(token), in_own_part);
  ++state.header.steps;
  record(What::entered, added);
  return added;
}

Activation& Step::enter(const Activation& scope, const Element& element) {
  auto form = Activation::Form::element;
  if (element.loop) {
    form = element.loop->type == Loop::Type::standard ? Activation::Form::loop
                                                      : Activation::Form::multi_instance;
  }
  auto& token =
      add({.parent = scope.key, .process = scope.process, .element = element.id, .form = form});
  later(Action::arrive, token);
  return token;
}

void Step::then(Action action, const Activation& token, core::Json payload) {
  state.header.agenda.push_front({action, token.key, std::move(payload)});
}

void Step::later(Action action, const Activation& token, core::Json payload) {
  state.header.agenda.push_back({action, token.key, std::move(payload)});
}

void Step::afterwards(Action action, const Activation& token) {
  state.header.afterwards.push_back({action, token.key});
}

void Step::wait(Activation& token, Waiting what) {
  if (token.waiting == Waiting::worker)
    record(What::job_closed, token, token.note("job", core::Json()));
  state.header.jobs +=
      static_cast<int>(what == Waiting::job) - static_cast<int>(token.waiting == Waiting::job);
  token.waiting = what;
}

void Step::finish(Activation& token, core::Json result) {
  wait(token, Waiting::nothing);
  unsubscribe(token);
  resolve_incident(token);
  later(Action::finish, token, std::move(result));
}

void Step::release(Activation& token, What how) {
  wait(token, Waiting::nothing);
  unsubscribe(token);
  resolve_incident(token);
  record(how, token);
}

void Step::remove(Activation& token, What how) {
  release(token, how);
  discard(token);
}

void Step::discard(Activation& token) {
  for (auto* inner : state.children_of(token)) discard(*inner);
  state.erase(token);
}

void Step::terminate(Activation& token) {
  if (start_reaping(*this, token)) {
    // For its scope it is over now. It keeps what its iterations' cancel listeners may want to see.
    token.variables = visible_variables(state, token);
    release(token, What::terminated);
    return state.detach(token);
  }
  terminate_children(token);
  cancel_human_task(*this, token);
  remove(token, What::terminated);
}

void Step::terminate_children(const Activation& scope, Key except) {
  for (auto* inner : state.live_children_of(scope)) {
    if (inner->key != except) terminate(*inner);
  }
}

void Step::subscribe(Activation& token, Subscription subscription) {
  subscription.id = state.new_key(token.key);
  state.header.conditions += static_cast<int>(subscription.type == Trigger::Type::conditional);
  record(What::subscribed, token, subscription);
  token.subscriptions.push_back(std::move(subscription));
}

void Step::unsubscribe(Activation& token, const std::function<bool(const Subscription&)>& which) {
  std::erase_if(token.subscriptions, [&](const Subscription& subscription) {
    if (which && !which(subscription)) return false;
    state.header.conditions -= static_cast<int>(subscription.type == Trigger::Type::conditional);
    // A timer that has rung was reported as closed then.
    if (subscription.type != Trigger::Type::timer || !subscription.met)
      record(What::unsubscribed, token, subscription.id);
    return true;
  });
}

void Step::raise_incident(Activation& token, Item item, const std::string& cause) {
  // A watched condition can fail while the token has a worse trouble, which must not be forgotten.
  if (token.stuck && item.action == Action::test_conditions) return;
  resolve_incident(token);
  token.stuck = std::move(item);
  record(What::incident_raised, token, cause);
}

void Step::resolve_incident(Activation& token) {
  if (!std::exchange(token.stuck, std::nullopt)) return;
  if (state.header.halted_at == token.key) state.header.halted_at = 0;
  record(What::incident_resolved, token);
}

void Step::record(What what, const Activation& token, core::Json detail) {
  records_.push_back({what, token.key, &definition_of(token), &element_of(token), std::move(detail),
                      token.form != Activation::Form::element});
}

std::string Step::limit_passed(const Activation& token) const {
  const auto& header = state.header;
  if (header.steps > steps_max + steps_per_iteration *
                                     std::min(header.iterations + header.parts, iterations_max)) {
    return "The instance passed the limit of 10,000 steps with no wait between them. Is a loop "
           "endless?";
  }
  // One signal may set going every iteration that was at rest.
  if (state.tokens_beside(token.key) > tokens_max ||
      header.agenda.size() > tokens_max + (header.iterations == 0 ? 3 * header.parts : 0)) {
    return "The instance passed the limit of 10,000 tokens. Is a loop or a recursion endless?";
  }
  if (header.parts > iterations_max * 2)
    return "The instance passed the limit of 200,000 iterations at once.";
  return "";
}

void Step::perform(const Item& item, Activation& token) {
  const auto limit = item.action == Action::arrive ? limit_passed(token) : "";
  if (!limit.empty()) {
    // One incident stops the whole agenda, or a loop that forks would raise thousands.
    raise_incident(token, item, limit);
    state.header.halted_at = token.key;
    return;
  }
  try {
    perform_item(*this, token, item);
  } catch (const Stuck& failure) {
    raise_incident(token, item, failure.what());
  } catch (const core::Json::exception& failure) {
    raise_incident(token, item, failure.what());
  }
}

std::vector<Record> Step::run() {
  auto& header = state.header;
  while (true) {
    if (std::exchange(variables_changed, false) && header.conditions != 0) {
      for (const auto* token : state.subscribers(Trigger::Type::conditional, ""))
        then(Action::test_conditions, *token);
    }
    if (!state.has_work() || items_left_-- <= 0) break;
    auto& queue = header.agenda.empty() ? header.afterwards : header.agenda;
    const auto item = std::move(queue.front());
    queue.pop_front();
    auto* token = state.find(item.key);
    if (token != nullptr && !token->finished && !is_doomed(state, *token)) perform(item, *token);
  }
  if (header.agenda.empty() && header.afterwards.empty()) header.steps = header.iterations = 0;
  return std::move(records_);
}

}  // namespace workflow_runtime
