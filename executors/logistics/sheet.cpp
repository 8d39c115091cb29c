#include <fmt/core.h>

#include "core/base/text.hpp"
#include "core/records/size_type.hpp"
#include "executors/logistics/tasks.hpp"

namespace executors {

core::Result<Proposal> look_up_sheet(const Call& call) {
  const auto rows = call.tools.read("sheet", {{"booking", call.record.reference}});
  if (!rows) return std::unexpected(rows.error());
  auto seals = core::Json::object();
  for (const auto& row : *rows) {
    const auto seal = core::compact(row.value("seal", ""));
    if (!seal.empty()) seals[core::compact(row.value("container", ""))] = seal;
  }
  return Proposal{{{"sheet_seals", seals}}};
}

core::Result<Proposal> write_sheet_rows(const Call& call) {
  Proposal proposal;
  for (const auto* move : listed_moves(call)) {
    core::Json cells = {{"booking", call.record.reference},
                        {"customer", call.record.customer_name},
                        {"container", move->fact(core::fact::container)},
                        {"size_type", core::trade_name(move->size_type())},
                        {"driver", move->fact(core::fact::driver)}};
    proposal.moves.push_back({.move = move->id, .seen_at = move->revision});
    const auto write = [&](core::Id revision, core::Json row) {
      proposal.effects.push_back({fmt::format("sheet:{}:{}", move->id, revision), "sheet",
                                  std::to_string(move->id), std::move(row)});
    };
    // Each seal is written once, so a later write of the row leaves alone what a person types
    // there.
    auto with_seal = cells;
    with_seal["seal"] = move->fact(core::fact::seal);
    if (move->seal_revision != 0) write(move->seal_revision, std::move(with_seal));
    if (move->seal_revision != move->revision) write(move->revision, std::move(cells));
  }
  return proposal;
}

}  // namespace executors
