#include "executors/runner.hpp"

#include <algorithm>

#include "executors/acceptance.hpp"
#include "workflow_runtime/store/human_tasks.hpp"

namespace executors {
namespace {

namespace command = workflow_runtime::command;

// For a failure that comes before the task's definition is known.
constexpr int attempts_unknown_task = 8;

// What a Proposal does needs capabilities, just as what its executor reads does.
core::Result<void> grant_proposal(const roles::ToolBroker& broker, const Proposal& proposal) {
  for (const auto& effect : proposal.effects) {
    if (auto granted = broker.grant(effect.destination + ".write"); !granted) return granted;
  }
  if (!proposal.messages.empty()) {
    if (auto granted = broker.grant("chat.write"); !granted) return granted;
  }
  const auto has_facts = [](const ProposedMove& move) { return !move.facts.empty(); };
  return std::ranges::any_of(proposal.moves, has_facts) ? broker.grant("facts.write")
                                                        : core::Result<void>();
}

core::Result<Proposal> plain_answer(const workflow_runtime::Job& job, const Answer& answer) {
  const auto schema = roles::Schema::parse(job.form.is_null() ? core::Json::object() : job.form);
  if (!schema) return std::unexpected(schema.error());
  if (const auto fits = schema->check(answer.form, "answer"); !fits)
    return std::unexpected(fits.error());
  return Proposal{answer.form};
}

core::Result<void> may_answer(const workflow_runtime::Activation& task,
                              const workflow_runtime::Setting& setting, const Proposal& proposal,
                              const std::string& user) {
  const auto assignee = task.note("assignee", std::string());
  if (!assignee.empty() && assignee != user)
    return core::fail(core::Fault::conflict, assignee + " has the task.");
  // Facts and effects commit with the answer, and a later refusal could not take them back.
  const auto& listeners = setting.library(task.process)->elements.at(task.element).listeners;
  using workflow_runtime::Listener;
  if ((!proposal.moves.empty() || !proposal.effects.empty() || !proposal.messages.empty()) &&
      std::ranges::count(listeners, Listener::Event::complete, &Listener::event) != 0) {
    return core::fail(core::Fault::invalid,
                      "A task that records facts cannot have a complete listener.");
  }
  return {};
}

}  // namespace

Runner::Runner(core::Committer& committer, workflow_runtime::Runtime& runtime, core::Outbox& outbox,
               Toolbox& toolbox, Executors executors, int threads)
    : committer_(committer),
      runtime_(runtime),
      outbox_(outbox),
      toolbox_(toolbox),
      executors_(std::move(executors)),
      model_threads_(threads),
      quick_threads_(threads) {}

void Runner::stop() {
  quick_threads_.stop();
  model_threads_.stop();
}

core::Result<roles::ToolBroker> Runner::admit(const Job& job) {
  const auto* catalog = toolbox_.catalogs.find([&] { return toolbox_.db.borrow(); }, job.pin);
  if (catalog == nullptr) return core::fail(core::Fault::not_found, "No catalog is published.");
  return roles::ToolBroker::admit(*catalog, job.role, job.type);
}

core::Result<Proposal> Runner::propose(const Job& job, const roles::ToolBroker& broker,
                                       const Answer* answer) {
  const auto& task = broker.task();
  const auto executor = executors_.find(job.type);
  if (executor == executors_.end()) {
    return core::fail(core::Fault::not_found, "There is no executor for " + job.type + ".");
  }
  if ((task.kind == roles::ExecutorKind::human) != (answer != nullptr)) {
    return core::fail(core::Fault::invalid,
                      "Only a user task can have a human executor, and must.");
  }
  auto input = core::Json::object();
  for (const auto& name : task.input.properties()) {
    if (job.variables.contains(name)) input[name] = *job.variables.at(name);
    if (job.headers.contains(name)) input[name] = job.headers[name];
  }
  auto fits = task.input.check(input, "input");
  if (fits && answer != nullptr) fits = task.form.check(answer->form, "answer");
  if (!fits) return std::unexpected(fits.error());

  const auto record =
      job.case_id == 0
          ? core::Case()
          : core::load_case(*toolbox_.db.borrow(), job.pin.tenant, job.case_id).value();
  auto proposal = executor->second({input, record, Tools(toolbox_, broker, job.pin), answer});
  if (!proposal) return proposal;
  fits = task.output.check(proposal->output, "output");
  if (fits) fits = grant_proposal(broker, *proposal);
  if (!fits) return std::unexpected(fits.error());
  return proposal;
}

void Runner::offer(Job job) {
  quick_threads_.post([this, job = std::move(job)]() mutable { run(std::move(job), false); });
}

void Runner::run(Job job, bool on_model_thread) {
  int attempts = attempts_unknown_task;
  core::Result<Proposal> proposal;
  const roles::TaskDefinition* task = nullptr;
  try {
    const auto broker = admit(job);
    if (!broker) return report_failure(job, broker.error(), attempts);
    task = &broker->task();
    attempts = task->attempts;
    if (task->kind == roles::ExecutorKind::model && !on_model_thread) {
      return model_threads_.post([this, job] { run(job, true); });
    }
    proposal = propose(job, *broker, nullptr);
  } catch (const std::exception& failure) {
    proposal = core::fail(core::Fault::unavailable, failure.what());
  }
  if (!proposal) return report_failure(job, proposal.error(), attempts);
  commit(std::move(job), *task, std::move(*proposal));
}

void Runner::commit(Job job, const roles::TaskDefinition& task, Proposal proposal) {
  const auto shared = std::make_shared<const Job>(std::move(job));
  auto decide = [this, shared, &task,
                 proposal = std::move(proposal)](core::Changes& changes) -> core::Result<void> {
    auto unit = runtime_.load_for(changes, *shared);
    if (!unit) return std::unexpected(unit.error());
    auto accepted = accept(changes, outbox_, *shared, task, proposal, std::nullopt);
    if (!accepted) return std::unexpected(accepted.error());
    if (accepted->stale) {
      changes.after_commit([this, shared] { offer(*shared); });
      return {};
    }
    if (accepted->doubts.empty()) {
      return runtime_.apply(changes, std::move(*unit),
                            command::CompleteJob{shared->key, std::move(accepted->output)});
    }
    auto variables = proposal.output;
    variables["doubts"] = accepted->doubts;
    return runtime_.apply(changes, std::move(*unit),
                          command::ThrowError{shared->key, "review", std::move(variables)});
  };
  committer_.submit(shared->unit, std::move(decide), [this, shared](core::Result<void> outcome) {
    // A conflict means that another result came first. Without the database this node's lease
    // has lapsed, so the job will be offered again.
    if (outcome || outcome.error().fault == core::Fault::conflict ||
        outcome.error().fault == core::Fault::unavailable) {
      return;
    }
    report_failure(*shared, outcome.error(), 0);
  });
}

void Runner::report_failure(const Job& job, const core::Error& error, int attempts) {
  const bool retry = error.fault == core::Fault::unavailable && job.failures + 1 < attempts;
  auto decide = [this, job, error, retry](core::Changes& changes) -> core::Result<void> {
    auto unit = runtime_.load_for(changes, job);
    if (!unit) return std::unexpected(unit.error());
    command::FailJob failure{job.key, error.message};
    if (retry) failure.retry_at = changes.now() + core::backoff(job.failures + 1);
    return runtime_.apply(changes, std::move(*unit), failure);
  };
  committer_.submit(job.unit, std::move(decide), [](const core::Result<void>&) {});
}

core::Result<Doubts> Runner::answer(core::Id task, const Job& job, const Answer& answer) {
  const auto broker = admit(job);
  if (!broker && broker.error().fault != core::Fault::not_found)
    return std::unexpected(broker.error());
  const auto proposal = broker ? propose(job, *broker, &answer) : plain_answer(job, answer);
  if (!proposal) return std::unexpected(proposal.error());

  Doubts doubts;
  const auto outcome =
      committer_.commit(job.unit, [&](core::Changes& changes) -> core::Result<void> {
        auto unit = runtime_.load_for(changes, job);
        if (!unit) return std::unexpected(unit.error());
        const auto setting = runtime_.setting_at(changes.db(), unit->pin, changes.now());
        if (auto may = may_answer(unit->state.at(job.key), setting, *proposal, answer.user); !may)
          return may;
        auto accepted = broker
                            ? accept(changes, outbox_, job, broker->task(), *proposal, answer.user)
                            : Acceptance{.output = proposal->output};
        if (!accepted) return std::unexpected(accepted.error());
        if (accepted->stale) return core::fail(core::Fault::conflict, "The case has just changed.");
        doubts = accepted->doubts;
        if (!doubts.empty()) return {};
        workflow_runtime::keep_answer(changes, job.pin.tenant, task, answer.user, answer.form);
        return runtime_.apply(changes, std::move(*unit),
                              command::CompleteJob{job.key, accepted->output},
                              {{"user", answer.user}, {"action", "complete"}, {"task", task}});
      });
  if (!outcome) return std::unexpected(outcome.error());
  return doubts;
}

}  // namespace executors
