#include <fmt/core.h>

#include "executors/logistics/tasks.hpp"

namespace executors {

// The fact `customer_told` commits with the message, so each pair of numbers is told once.
core::Result<Proposal> tell_customer(const Call& call) {
  const auto group = call.tools.group_of(call.record.customer);
  if (!group) return std::unexpected(group.error());
  const auto templates = call.tools.templates();
  if (!templates) return std::unexpected(templates.error());
  Proposal proposal;
  if (!*group) return proposal;

  for (const auto* move : listed_moves(call)) {
    const auto container = move->fact(core::fact::container);
    const auto seal = move->fact(core::fact::seal);
    const auto told = move->fact(core::fact::customer_told);
    const auto numbers = fmt::format("{} / {}", container, seal);
    if (seal.empty() || told == numbers) continue;
    const auto text =
        (*templates)
            ->fill((*group)->language, told.empty() ? "cont_seal" : "cont_seal_correction",
                   {{"booking", call.record.reference},
                    {"container", container},
                    {"seal", seal},
                    {"told", told}});
    if (!text) return std::unexpected(text.error());
    proposal.moves.push_back({.facts = {{core::fact::customer_told, {numbers}}},
                              .move = move->id,
                              .seen_at = move->revision});
    proposal.messages.push_back(
        {fmt::format("cont_seal:{}:{}", move->id, move->revision), **group, *text});
  }
  return proposal;
}

}  // namespace executors
