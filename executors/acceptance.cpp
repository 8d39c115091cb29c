#include "executors/acceptance.hpp"

#include <algorithm>

#include "executors/validation/validators.hpp"

namespace executors {
namespace {

bool is_stale(const Proposal& proposal, const core::Case& record) {
  return std::ranges::any_of(proposal.moves, [&](const ProposedMove& proposed) {
    const auto* move = record.move(proposed.move);
    return proposed.seen_at && (move == nullptr || move->revision != *proposed.seen_at);
  });
}

Proposal with_what_follows(Proposal proposal) {
  for (auto& move : proposal.moves) move.facts.merge(move.to_follow);
  return proposal;
}

void list_move(core::Json& output, core::Id move) {
  if (output.contains("moves") && std::ranges::count(output["moves"], core::Json(move)) == 0) {
    output["moves"].push_back(move);
  }
}

}  // namespace

core::Result<Acceptance> accept(core::Changes& changes, core::Outbox& outbox,
                                const workflow_runtime::Job& job, const roles::TaskDefinition& task,
                                const Proposal& proposal,
                                const std::optional<std::string>& approver) {
  const auto tenant = job.pin.tenant;
  Acceptance acceptance{.output = proposal.output};
  if (!proposal.moves.empty()) {
    auto record = core::load_case(changes.db(), tenant, job.case_id);
    if (!record) return core::fail(core::Fault::invalid, "The task has no case for its facts.");
    if (is_stale(proposal, *record)) return Acceptance{.stale = true};
    const auto judge = [&](const Proposal& what) {
      return validate(what, *record, core::find_claims(changes.db(), tenant, claimed_values(what)),
                      task.validators);
    };
    const auto verdict = judge(proposal);
    if (!verdict) return std::unexpected(verdict.error());
    if (!verdict->doubts.empty())
      return Acceptance{.doubts = judge(with_what_follows(proposal))->doubts};

    for (std::size_t i = 0; i < proposal.moves.size(); ++i) {
      const auto move = verdict->moves[i];
      list_move(acceptance.output, move);
      for (const auto& [name, fact] : proposal.moves[i].facts) {
        const bool says_nothing = fact.value.empty() && fact.sources.empty();
        if (says_nothing || record->move(move)->fact(name) == fact.value) continue;
        core::record_fact(
            changes, *record, move,
            {name, fact.value, fact.sources, job.type, checks_of(name, task.validators), approver});
      }
    }
  }
  for (const auto& effect : proposal.effects) {
    outbox.add(changes, tenant, job.case_id, job.role, effect);
  }
  for (const auto& message : proposal.messages) {
    outbox.add(changes, tenant, job.case_id, job.role, message.effect());
  }
  return acceptance;
}

}  // namespace executors
