#include "workflow_runtime/engine/engine.hpp"

#include "workflow_runtime/engine/elements/elements.hpp"

namespace workflow_runtime {
namespace {

class Commands {
 public:
  Commands(Step& step, core::Time now) : step_(step), now_(now) {}

  core::Result<void> operator()(const command::Start& start) {
    if (step_.state().last_key != 0) {
      return core::fail(core::Fault::conflict, "The instance has already started.");
    }
    const auto* definition = step_.find_definition(start.process);
    if (definition == nullptr) {
      return core::fail(core::Fault::not_found, "No process " + start.process + " is deployed.");
    }
    step_.enter(0, start.process, definition->elements.at(start.process)).variables =
        start.variables;
    return {};
  }

  core::Result<void> operator()(const command::Message& message) {
    return deliver_message(step_, message);
  }

  core::Result<void> operator()(const command::CompleteJob& done) {
    return with_job(done.job, [&](Activation& token) { step_.complete(token, done.variables); });
  }

  core::Result<void> operator()(const command::FailJob& failure) {
    return with_job(failure.job, [&](Activation& token) {
      ++token.failures;
      step_.record(Record::What::job_failed, token, failure.cause);
      if (!failure.retry_at) return step_.raise_incident(token, failure.cause);
      token.waiting = Waiting::retry;
      token.retry_at = *failure.retry_at;
    });
  }

  core::Result<void> operator()(const command::ThrowError& error) {
    return with_job(error.job, [&](Activation& token) {
      const auto caught = throw_error(step_, token, error.code, error.variables);
      if (!caught) step_.raise_incident(token, caught.error().message);
    });
  }

  core::Result<void> operator()(const command::RetryIncident& retry) {
    const auto found = step_.state().active.find(retry.key);
    if (found == step_.state().active.end() || found->second.waiting != Waiting::incident) {
      return core::fail(core::Fault::conflict, "The incident is already resolved.");
    }
    step_.record(Record::What::incident_resolved, found->second);
    found->second.failures = 0;
    resume(found->second);
    return {};
  }

  core::Result<void> operator()(const command::Wake&) {
    for (auto& [key, token] : step_.state().active) {
      if (token.waiting == Waiting::retry && token.retry_at <= now_) resume(token);
    }
    return {};
  }

 private:
  template <class Action>
  core::Result<void> with_job(Key key, Action action) {
    const auto found = step_.state().active.find(key);
    if (found == step_.state().active.end() ||
        (found->second.waiting != Waiting::job && found->second.waiting != Waiting::person)) {
      return core::fail(core::Fault::conflict, "The task is already settled.");
    }
    action(found->second);
    return {};
  }

  void resume(Activation& token) {
    token.waiting = Waiting::nothing;
    step_.schedule(token);
  }

  Step& step_;
  core::Time now_;
};

}  // namespace

core::Result<std::vector<Record>> apply(const Library& library, State& state,
                                        const Command& command, core::Time now) {
  Step step(library, state);
  if (const auto outcome = std::visit(Commands(step, now), command); !outcome) {
    return std::unexpected(outcome.error());
  }
  return step.finish();
}

}  // namespace workflow_runtime
