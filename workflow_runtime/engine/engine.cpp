#include "workflow_runtime/engine/engine.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/base/json_text.hpp"
#include "workflow_runtime/engine/elements/elements.hpp"
#include "workflow_runtime/engine/migration.hpp"

namespace workflow_runtime {
namespace {

using Outcome = core::Result<void>;

constexpr std::size_t payload_names_max = 1000;

Outcome conflict(const char* message) { return core::fail(core::Fault::conflict, message); }

void note_retries(Activation& token, int retries) {
  if (token.notes.contains("retries")) token.notes.erase("retries");
  if (retries > 0) token.notes["retries"] = retries;
}

// Each checks all that it needs before it changes anything.
class Commands {
 public:
  explicit Commands(Step& step) : step_(step), state_(step.state), header_(step.state.header) {}

  Outcome operator()(const command::Start& start) {
    if (state_.has_started()) return conflict("The instance has already started.");
    const auto* definition = step_.setting.library(start.process);
    if (definition == nullptr ||
        (!start.event.empty() && !definition->elements.contains(start.event))) {
      return core::fail(core::Fault::not_found, "No process " + start.process + " is deployed.");
    }
    header_.hops = start.hops;
    auto& root = step_.add({.process = start.process,
                            .element = start.process,
                            .variables = stored(step_, start.variables)});
    if (!start.event.empty()) root.notes["start"] = start.event;
    step_.later(Step::Action::arrive, root);
    return {};
  }

  Outcome operator()(const command::Message& message) {
    const auto key = key_text(message.correlation_key).value_or("");
    for (auto* owner : state_.subscribers(Trigger::Type::message, message.name)) {
      for (const auto& one : owner->subscriptions) {
        if (one.type == Trigger::Type::message && one.name == message.name &&
            one.correlation_key == key) {
          return (*this)(command::Notify{one.id, message.variables, message.hops});
        }
      }
    }
    return core::fail(core::Fault::not_found, "Nothing is waiting for " + message.name + ".");
  }

  Outcome operator()(const command::Notify& notice) {
    auto* owner = state_.owner_of(notice.subscription);
    if (owner == nullptr) return conflict("Nothing is waiting for that any more.");
    auto& one = *std::ranges::find(owner->subscriptions, notice.subscription, &Subscription::id);
    if (one.type == Trigger::Type::timer && (one.met || one.due > step_.setting.now))
      return conflict("The timer is not due.");
    // Closed here, or it would be offered again and again until its turn to be ended.
    if (is_doomed(state_, *owner)) {
      step_.unsubscribe(*owner);
      return {};
    }
    header_.hops = notice.hops;
    if (one.type != Trigger::Type::timer) {
      catch_subscribed(step_, *owner, one.id, notice.variables);
      return {};
    }
    // Through the agenda, so that it waits while the instance is suspended.
    one.met = true;
    step_.record(Step::What::unsubscribed, *owner, one.id);
    step_.later(Step::Action::ring, *owner, one.id);
    return {};
  }

  Outcome operator()(const command::CompleteJob& done) {
    if (auto* task = waiting(done.job, Waiting::person)) {
      if (header_.suspended) return conflict("The instance is suspended.");
      header_.hops = 0;
      answer_human_task(step_, *task, done.variables);
      return {};
    }
    return with_job(done.job, [&](Activation& token) {
      const auto& name = step_.element_of(token).result_variable;
      const bool is_named = !name.empty() && token.form == Activation::Form::element &&
                            !done.variables.contains(name);
      step_.finish(token, is_named ? core::Json::object({{name, done.variables}}) : done.variables);
    });
  }

  Outcome operator()(const command::FailJob& failure) {
    return with_job(failure.job, [&](Activation& token) {
      ++token.failures;
      note_retries(token, failure.retries);
      for (auto& [name, value] : stored(step_, failure.variables)) token.variables[name] = value;
      step_.record(Step::What::job_failed, token, failure.cause);
      step_.wait(token, Waiting::nothing);
      if (!failure.retry_at)
        return step_.raise_incident(token, {Step::Action::run, token.key}, failure.cause);
      step_.subscribe(token, {.type = Trigger::Type::timer, .due = *failure.retry_at});
    });
  }

  Outcome operator()(const command::ThrowError& error) {
    return with_job(error.job, [&](Activation& token) {
      if (token.form != Activation::Form::listener &&
          throw_outward(step_, token, Trigger::Type::error, error.code, error.variables)) {
        return;
      }
      ++token.failures;
      step_.wait(token, Waiting::nothing);
      step_.raise_incident(token, {Step::Action::run, token.key},
                           "Nothing catches the error " + error.code + ".");
    });
  }

  Outcome operator()(const command::AssignTask& change) {
    auto* task = waiting(change.task, Waiting::person);
    if (task == nullptr) return conflict("The task is settled, or its listeners are running.");
    const auto assignee = task->note("assignee", std::string());
    if (assignee == change.to) return {};
    if (change.from && assignee != *change.from) {
      return core::fail(core::Fault::conflict,
                        assignee.empty() ? "Nobody has the task." : assignee + " has the task.");
    }
    assign_human_task(step_, *task, change.to);
    return {};
  }

  Outcome operator()(const command::RetryIncident& retry) {
    auto* token = state_.find(retry.key);
    if (token == nullptr || !token->stuck || is_doomed(state_, *token))
      return conflict("The incident is already resolved.");
    assign(step_, *token, stored(step_, retry.variables));
    header_.agenda.push_front(*token->stuck);
    token->failures = 0;
    note_retries(*token, retry.retries);
    clear_incident(*token);
    return {};
  }

  Outcome operator()(const command::ResolveIncident& resolution) {
    auto* token = state_.find(resolution.key);
    if (token == nullptr || !token->stuck || is_doomed(state_, *token))
      return conflict("The incident is already resolved.");
    const auto action = token->stuck->action;
    if (action == Step::Action::leave || action == Step::Action::arrive || token->key == root_key ||
        step_.element_of(*token).kind == Kind::event_gateway) {
      return core::fail(core::Fault::invalid,
                        "This step cannot be skipped. Mend its cause, and retry.");
    }
    clear_incident(*token);
    step_.terminate_children(*token);
    close_human_task(step_, *token, "cancelled");
    if (action != Step::Action::finish || token->form == Activation::Form::listener) {
      step_.finish(*token, resolution.variables);
      return {};
    }
    // It was its result that failed, so the given variables take that result's place.
    assign(step_, state_.at(token->parent), stored(step_, resolution.variables));
    step_.later(Step::Action::leave, *token);
    return {};
  }

  Outcome operator()(const command::SetVariables& change) {
    auto* token = state_.find(change.at);
    if (token == nullptr || token->finished || token->note("reaping", false) ||
        is_doomed(state_, *token))
      return conflict("The instance or the step has ended.");
    assign(step_, *token, stored(step_, change.variables));
    // An ad-hoc sub-process or a complex gateway may have been waiting for them.
    for (const auto* scope : state_.all(0)) {
      if (scope->waiting == Waiting::children && !scope->is_loop() &&
          is_scope(step_.element_of(*scope).kind)) {
        step_.later(Step::Action::settle, *scope);
      }
    }
    return {};
  }

  Outcome operator()(const command::ActivateElement& choice) {
    const auto* scope = waiting(choice.scope, Waiting::children);
    if (scope == nullptr || scope->is_loop() ||
        step_.element_of(*scope).kind != Kind::ad_hoc_sub_process) {
      return conflict("That is no running ad-hoc sub-process.");
    }
    for (const auto* inner : step_.element_of(*scope).children) {
      if (inner->id != choice.element || !inner->stands_first()) continue;
      step_.enter(*scope, *inner);
      return {};
    }
    return core::fail(core::Fault::invalid,
                      choice.element + " is no activity that the sub-process can start.");
  }

  Outcome operator()(const command::Suspend&) { return set_suspended(true); }
  Outcome operator()(const command::Resume&) { return set_suspended(false); }

  Outcome operator()(const command::Cancel&) {
    auto* root = state_.find(root_key);
    if (root == nullptr) return conflict("The instance has ended.");
    header_.suspended = false;
    step_.record(Step::What::ended, *root,
                 {{"status", "cancelled"}, {"variables", as_json(state_, root->variables)}});
    step_.terminate(*root);
    return {};
  }

  Outcome operator()(const command::Migrate& migration) {
    if (state_.find(root_key) == nullptr) return conflict("The instance has ended.");
    return migrate(step_, migration);
  }

  Outcome operator()(const command::Wake&) { return {}; }

 private:
  Activation* waiting(Key key, Waiting what) {
    auto* token = state_.find(key);
    return token != nullptr && token->waiting == what && !is_doomed(state_, *token) ? token
                                                                                    : nullptr;
  }

  template <class Action>
  Outcome with_job(Key key, Action action) {
    auto* token = waiting(key, Waiting::job);
    if (token == nullptr) token = waiting(key, Waiting::worker);
    if (token == nullptr) return conflict("The task is already settled.");
    header_.hops = 0;
    action(*token);
    return {};
  }

  // A person has looked, so the counts that catch endless loops start again.
  void clear_incident(Activation& token) {
    step_.resolve_incident(token);
    header_.steps = header_.iterations = header_.hops = 0;
  }

  Outcome set_suspended(bool suspended) {
    if (state_.find(root_key) == nullptr) return conflict("The instance has ended.");
    header_.suspended = suspended;
    return {};
  }

  Step& step_;
  State& state_;
  State::Header& header_;
};

}  // namespace

std::string_view name_of(Record::What what) {
  constexpr auto names = std::to_array<std::string_view>(
      {"entered", "completed", "terminated", "merged", "job_ready", "job_failed", "task_opened",
       "task_assigned", "task_refused", "task_closed", "incident_raised", "incident_resolved",
       "subscribed", "unsubscribed", "published", "migrated", "job_closed", "ended"});
  return names.at(std::to_underlying(what));
}

core::Result<void> check_variables(const core::Json& variables) {
  if (variables.is_null()) return {};
  if (!variables.is_object())
    return core::fail(core::Fault::invalid, "The variables must be an object.");
  if (variables.size() > payload_names_max || core::json_text(variables).size() > value_bytes_max) {
    return core::fail(core::Fault::too_large,
                      "The variables are over the limit of 1 MB, or of 1,000 names.");
  }
  return {};
}

core::Result<std::vector<Record>> apply(const Setting& setting, State& state,
                                        const Command& command) {
  Step step(setting, state);
  const auto outcome = std::visit(
      [&](const auto& one) {
        if constexpr (requires { one.variables; }) {
          if (auto fits = check_variables(one.variables); !fits) return fits;
        }
        return Commands(step)(one);
      },
      command);
  if (!outcome) return std::unexpected(outcome.error());
  return step.run();
}

}  // namespace workflow_runtime
