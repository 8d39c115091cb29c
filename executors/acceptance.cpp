#include "executors/acceptance.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "executors/validation/validators.hpp"

namespace executors {
namespace {

bool is_stale(core::Connection& db, core::Id tenant, const Proposal& proposal,
              const core::Case& record) {
  for (const auto& entry : proposal.entries) {
    if (entry.turn && core::is_turn_taken(db, tenant, *entry.turn)) return true;
  }
  if (proposal.seen_at && *proposal.seen_at != record.last_event) return true;
  return std::ranges::any_of(proposal.moves, [&](const ProposedMove& proposed) {
    const auto* move = record.move(proposed.move);
    return proposed.seen_at && (move == nullptr || move->revision != *proposed.seen_at);
  });
}

std::string cause_of(const workflow_runtime::Job& job) {
  const auto report = job.variables.find("report");
  if (report != job.variables.end() && report->second->contains("message")) {
    const auto& message = report->second->at("message");
    if (message.is_number_integer() && message != 0) return "message/" + message.dump();
  }
  return fmt::format("task/{}/{}", job.unit, job.key);
}

// Whatever the catalog says, a number from outside the program is checked.
std::vector<std::string> validators_of(const roles::TaskDefinition& task) {
  if (task.kind != roles::ExecutorKind::worker) return task.validators;
  std::set<std::string> names(task.validators.begin(), task.validators.end());
  names.insert({"check_digit", "seal_shape", "seal_unchanged", "seal_on_bill", "not_elsewhere"});
  return {names.begin(), names.end()};
}

Proposal with_what_follows(Proposal proposal) {
  for (auto& move : proposal.moves) move.facts.merge(move.to_follow);
  return proposal;
}

core::Result<Verdict> judge(core::Connection& db, const Proposal& proposal,
                            const core::Case& record, const Submission& submission) {
  const auto tenant = submission.job.pin.tenant;
  auto verdict = validate(proposal, record, core::find_claims(db, tenant, claimed_values(proposal)),
                          validators_of(submission.broker.task()));
  if (!verdict) return verdict;
  if (!submission.approver) {
    add_policy_doubts(proposal, record, submission.broker.role().reviews, *verdict);
  }
  for (const auto& entry : proposal.entries) {
    if (core::has_entry(db, tenant, entry.key))
      verdict->doubts.push_back({Doubt::Code::entered_before, entry.name});
  }
  return verdict;
}

void record_facts(core::Changes& changes, core::Case& record, core::Id move,
                  const ProposedFacts& facts, const Submission& submission) {
  for (const auto& [name, fact] : facts) {
    const auto& target = move == 0 ? record.whole : *record.move(move);
    const bool says_nothing = fact.value.empty() && fact.sources.empty();
    if (says_nothing || target.fact(name) == fact.value) continue;
    core::record_fact(changes, record, move,
                      {name, fact.value, fact.sources, submission.job.type,
                       checks_of(name, fact, validators_of(submission.broker.task())),
                       submission.approver, submission.proposal.happened_at});
    if (name == core::fact::reference) core::rename_case(changes, record, fact.value);
  }
}

void change_case(core::Changes& changes, core::Case& record, const Verdict& verdict,
                 const Submission& submission) {
  const auto& proposal = submission.proposal;
  for (std::size_t i = 0; i < proposal.moves.size(); ++i) {
    const auto& proposed = proposal.moves[i];
    const auto move =
        proposed.adds ? core::add_move(changes, record, *proposed.adds) : verdict.moves[i];
    record_facts(changes, record, move, proposed.facts, submission);
  }
  record_facts(changes, record, 0, proposal.facts, submission);
  for (const auto move : proposal.removed_moves) core::remove_move(changes, record, move);
  for (const auto& entry : proposal.entries) {
    if (record.id != 0 && entry.case_id == record.id) {
      core::record_entry(changes, record, entry, submission.approver);
    } else {
      core::add_entry(changes, submission.job.pin.tenant, entry, submission.approver);
    }
  }
}

}  // namespace

core::Result<void> grant_proposal(const roles::ToolBroker& broker, const Proposal& proposal) {
  std::set<std::string> needed;
  for (const auto& effect : proposal.effects) needed.insert(effect.destination + ".write");
  if (!proposal.messages.empty()) needed.insert("chat.write");
  if (!proposal.facts.empty()) needed.insert("facts.write");
  if (!proposal.entries.empty()) needed.insert("ledger.write");
  if (proposal.closes || !proposal.removed_moves.empty()) needed.insert("orders.write");
  for (const auto& move : proposal.moves) {
    if (!move.facts.empty()) needed.insert("facts.write");
    if (move.adds) needed.insert("orders.write");
    for (const auto& [name, fact] : move.facts) {
      if (fact.is_overridden()) needed.insert("checks.override");
    }
  }
  for (const auto& capability : needed) {
    if (auto granted = broker.grant(capability); !granted) return granted;
  }
  return {};
}

core::Result<Acceptance> accept(core::Changes& changes, core::Outbox& outbox, core::Case& record,
                                const Submission& submission) {
  const auto& [job, broker, proposal, approver] = submission;
  if (record.id == 0 && (!proposal.moves.empty() || !proposal.facts.empty() || proposal.closes))
    return core::fail(core::Fault::invalid, "The task has no case for its facts.");
  if (proposal.concerns_case()) {
    if (is_stale(changes.db(), job.pin.tenant, proposal, record)) return Acceptance{.stale = true};
    const auto verdict = judge(changes.db(), proposal, record, submission);
    if (!verdict) return std::unexpected(verdict.error());
    if (!verdict->doubts.empty()) {
      return Acceptance{
          .doubts = judge(changes.db(), with_what_follows(proposal), record, submission)->doubts};
    }
    changes.cause = cause_of(job);
    change_case(changes, record, *verdict, submission);
  }
  if (proposal.closes && record.open) {
    if (const auto closed = core::close_case(changes, record); !closed)
      return std::unexpected(closed.error());
  }
  for (const auto& effect : proposal.effects) {
    outbox.add(changes, job.pin.tenant, job.case_id, job.role, effect);
  }
  for (const auto& message : proposal.messages) {
    outbox.add(changes, job.pin.tenant, job.case_id, job.role, message.effect());
  }
  return Acceptance{.output = proposal.output};
}

}  // namespace executors
