#include "executors/runner.hpp"

#include <algorithm>

#include "executors/acceptance.hpp"
#include "executors/outside_workers.hpp"
#include "workflow_runtime/store/human_tasks.hpp"

namespace executors {
namespace {

namespace command = workflow_runtime::command;

// For a failure that comes before the task's definition is known.
constexpr int attempts_unknown_task = 8;
constexpr int stale_answers_max = 20;

core::Result<Proposal> checked(const roles::ToolBroker& broker, Proposal proposal) {
  auto fits = broker.task().output.check(proposal.output, "output");
  if (fits) fits = grant_proposal(broker, proposal);
  if (!fits) return std::unexpected(fits.error());
  return proposal;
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
  if ((proposal.concerns_case() || !proposal.effects.empty() || !proposal.messages.empty()) &&
      std::ranges::count(listeners, Listener::Event::complete, &Listener::event) != 0) {
    return core::fail(core::Fault::invalid,
                      "A task that records facts cannot have a complete listener.");
  }
  return {};
}

}  // namespace

Runner::Runner(core::Committer& committer, workflow_runtime::Runtime& runtime, core::Outbox& outbox,
               Toolbox& toolbox, Executors executors, const core::Clock& clock, int threads)
    : committer_(committer),
      runtime_(runtime),
      outbox_(outbox),
      toolbox_(toolbox),
      executors_(std::move(executors)),
      clock_(clock),
      keeper_(runtime, toolbox.documents),
      model_threads_(threads),
      quick_threads_(threads) {}

void Runner::stop() {
  quick_threads_.stop();
  model_threads_.stop();
  waiting_threads_.stop();
}

core::Result<roles::ToolBroker> Runner::admit(const Job& job) {
  const auto& catalog =
      toolbox_.documents.at<roles::Catalog>([&] { return toolbox_.db.borrow(); }, job.pin);
  return roles::ToolBroker::admit(catalog, job.role, job.type);
}

core::Result<Proposal> Runner::propose(const Job& job, const roles::ToolBroker& broker,
                                       const Answer* answer) {
  const auto& task = broker.task();
  const auto input = input_of(job, task);
  if (!input) return std::unexpected(input.error());
  const auto executor = executors_.find(job.type);
  if (executor == executors_.end()) {
    return core::fail(core::Fault::not_found, "There is no executor for " + job.type + ".");
  }
  if ((task.kind == roles::ExecutorKind::human) != (answer != nullptr)) {
    return core::fail(core::Fault::invalid,
                      "Only a user task can have a human executor, and must.");
  }
  const auto fits =
      answer == nullptr ? core::Result<void>() : task.form.check(answer->form, "answer");
  if (!fits) return std::unexpected(fits.error());

  const auto record =
      job.case_id == 0
          ? core::Case()
          : visible_to(broker.role(),
                       core::load_case(*toolbox_.db.borrow(), job.pin.tenant, job.case_id).value());
  core::Result<Proposal> proposal;
  try {
    proposal = executor->second(
        {*input, record, Tools(toolbox_, broker, job.pin, {job.pin.tenant, job.role, job.type}),
         clock_.now(), job.role, answer});
  } catch (const Refusal& refusal) {
    return core::fail(refusal.fault, refusal.what());
  }
  return proposal ? checked(broker, std::move(*proposal)) : proposal;
}

int Runner::jobs_in_hand(core::Id tenant) {
  const std::scoped_lock lock(mutex_);
  return jobs_in_hand_[tenant];
}

void Runner::offer(Job job) {
  const auto tenant = job.pin.tenant;
  const auto count = [this, tenant](int change) {
    const std::scoped_lock lock(mutex_);
    jobs_in_hand_[tenant] += change;
  };
  count(1);
  const JobInHand in_hand(new Job(std::move(job)), [count](const Job* done) {
    delete done;
    count(-1);
  });
  quick_threads_.post(tenant, [this, in_hand] { run(in_hand, quick_threads_); });
}

core::Workers& Runner::threads_for(const roles::TaskDefinition& task) {
  using enum roles::ExecutorKind;
  if (task.kind == model && std::ranges::count(task.capabilities, "photos.read") != 0)
    return model_threads_;
  return task.kind == model || task.kind == connector ? waiting_threads_ : quick_threads_;
}

void Runner::run(const JobInHand& job, const core::Workers& on) {
  int attempts = attempts_unknown_task;
  try {
    const auto broker = admit(*job);
    if (!broker) return report_failure(*job, broker.error(), attempts);
    attempts = broker->task().attempts;
    if (auto& threads = threads_for(broker->task()); &threads != &on)
      return threads.post(job->pin.tenant, [this, job, &threads] { run(job, threads); });
    auto proposal = propose(*job, *broker, nullptr);
    if (!proposal) return report_failure(*job, proposal.error(), attempts);
    commit(job, *broker, std::move(*proposal), [this, job](core::Result<void> outcome) {
      // A conflict means that another result came first. Without the database this node's lease
      // has lapsed, so the job will be offered again.
      if (!outcome && outcome.error().fault != core::Fault::conflict &&
          outcome.error().fault != core::Fault::unavailable) {
        report_failure(*job, outcome.error(), 0);
      }
    });
  } catch (const std::exception& failure) {
    report_failure(*job, {core::Fault::unavailable, failure.what()}, attempts);
  }
}

void Runner::finish(const Job& job, core::Json result, core::Committer::Answer answer) {
  auto work = [this, job = std::make_shared<const Job>(job), result = std::move(result),
               answer = std::move(answer)]() mutable {
    try {
      const auto broker = or_refuse(admit(*job));
      auto proposal =
          or_refuse(checked(broker, or_refuse(worker_proposal(std::move(result), broker.role()))));
      commit(job, broker, std::move(proposal), std::move(answer));
    } catch (const Refusal& refusal) {
      answer(core::fail(refusal.fault, refusal.what()));
    } catch (const std::exception& failure) {
      answer(core::fail(core::Fault::unavailable, failure.what()));
    }
  };
  quick_threads_.post(job.pin.tenant, std::move(work));
}

core::Result<HeldCase> Runner::hold(core::Changes& changes, const Job& job,
                                    const Proposal& proposal) {
  auto unit = runtime_.load_for(changes, job);
  if (!unit) return std::unexpected(unit.error());
  if (job.case_id == 0 || !proposal.concerns_case()) return HeldCase{std::move(*unit)};
  return CaseKeeper::hold(changes, std::move(*unit));
}

void Runner::commit(const JobInHand& job, roles::ToolBroker broker, Proposal proposal,
                    core::Committer::Answer answer) {
  auto decide = [this, job, broker,
                 proposal = std::move(proposal)](core::Changes& changes) -> core::Result<void> {
    auto held = hold(changes, *job, proposal);
    if (!held) return std::unexpected(held.error());
    auto accepted = accept(changes, outbox_, held->record, {*job, broker, proposal});
    if (!accepted) return std::unexpected(accepted.error());
    if (accepted->stale) {
      changes.after_commit([this, job] { offer(*job); });
      return {};
    }
    if (accepted->doubts.empty()) {
      held->commands.emplace_back(command::CompleteJob{job->key, std::move(accepted->output)});
    } else {
      auto variables = proposal.output;
      variables["doubts"] = accepted->doubts;
      held->commands.emplace_back(command::ThrowError{job->key, "review", std::move(variables)});
    }
    return keeper_.commit(changes, std::move(*held));
  };
  committer_.submit(job->unit, std::move(decide), std::move(answer));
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

// `broker` is null for a task that the catalog does not have.
core::Result<Acceptance> Runner::take_answer(core::Changes& changes, core::Id task, const Job& job,
                                             const roles::ToolBroker* broker,
                                             const Proposal& proposal, const Answer& answer) {
  auto held = hold(changes, job, proposal);
  if (!held) return std::unexpected(held.error());
  const auto setting = runtime_.setting_at(changes.db(), held->unit.pin, changes.now());
  if (const auto may = may_answer(held->unit.state.at(job.key), setting, proposal, answer.user);
      !may)
    return std::unexpected(may.error());
  auto accepted = broker != nullptr ? accept(changes, outbox_, held->record,
                                             {job, *broker, proposal, answer.user})
                                    : Acceptance{.output = proposal.output};
  if (!accepted || accepted->stale || !accepted->doubts.empty()) return accepted;
  workflow_runtime::keep_answer(changes, job.pin.tenant, task, answer.user, answer.form);
  held->commands.emplace_back(command::CompleteJob{job.key, accepted->output});
  return keeper_
      .commit(changes, std::move(*held),
              {{"user", answer.user}, {"action", "complete"}, {"task", task}})
      .and_then([&] { return accepted; });
}

core::Result<Doubts> Runner::answer(core::Id task, const Job& job, const Answer& answer) {
  const auto broker = admit(job);
  if (!broker && broker.error().fault != core::Fault::not_found)
    return std::unexpected(broker.error());
  for (int tries = 0; tries < stale_answers_max; ++tries) {
    const auto proposal = broker ? propose(job, *broker, &answer) : plain_answer(job, answer);
    if (!proposal) return std::unexpected(proposal.error());
    Acceptance accepted;
    const auto outcome = committer_.commit(job.unit, [&](core::Changes& changes) {
      return take_answer(changes, task, job, broker ? &*broker : nullptr, *proposal, answer)
          .transform([&](Acceptance taken) { accepted = std::move(taken); });
    });
    if (!outcome) return std::unexpected(outcome.error());
    if (!accepted.stale) return accepted.doubts;
  }
  return core::fail(core::Fault::conflict, "The case keeps changing. Try again.");
}

}  // namespace executors
