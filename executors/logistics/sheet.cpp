#include <fmt/core.h>

#include "core/base/text.hpp"
#include "core/records/size_type.hpp"
#include "executors/logistics/calls.hpp"
#include "executors/logistics/tasks.hpp"

namespace executors {
namespace {

Proposal look_up_sheet(const Call& call) {
  auto seals = core::Json::object();
  for (const auto& row :
       or_refuse(call.tools.read("sheet", {{"booking", call.record.reference}}))) {
    const auto seal = core::compact(row.value("seal", ""));
    if (!seal.empty()) seals[core::compact(row.value("container", ""))] = seal;
  }
  return {{{"sheet_seals", seals}}};
}

core::Id revision_of(const core::Move& move, std::string_view name) {
  const auto found = move.recorded.find(name);
  return found == move.recorded.end() ? 0 : found->second.revision;
}

// Grows whenever what the row shows has changed.
core::Id row_revision(const core::Case& record, const core::Move& move) {
  auto revision = revision_of(record.whole, core::fact::reference);
  for (const auto& [name, recorded] : move.recorded) {
    if (core::topic_of(name) != "notices") revision = std::max(revision, recorded.revision);
  }
  return revision;
}

Proposal write_sheet_rows(const Call& call) {
  const auto& record = call.record;
  Proposal proposal{.seen_at = record.last_event};
  for (const auto* move : listed_moves(call)) {
    core::Json cells = {{"booking", record.reference},
                        {"customer", record.customer_name},
                        {"container", move->fact(core::fact::container)},
                        {"size_type", core::trade_name(move->size_type())},
                        {"driver", move->fact(core::fact::driver)},
                        {"plate", move->fact(core::fact::plate)},
                        {"status", move->stage()}};
    const auto write = [&](core::Id revision, core::Json row) {
      proposal.effects.push_back(
          {fmt::format("sheet:{}:{}:{}", move->id, revision, record.customer), "sheet",
           std::to_string(move->id), std::move(row)});
    };
    // Each seal is written once, so a later write of the row leaves alone what a person types
    // there.
    const auto sealed = revision_of(*move, core::fact::seal);
    if (sealed != 0) {
      auto with_seal = cells;
      with_seal["seal"] = move->fact(core::fact::seal);
      write(sealed, std::move(with_seal));
    }
    if (const auto latest = row_revision(record, *move); latest != sealed)
      write(latest, std::move(cells));
  }
  return proposal;
}

}  // namespace

void add_sheet_tasks(Executors& all) {
  all.insert({{"look_up_sheet", look_up_sheet}, {"write_sheet_rows", write_sheet_rows}});
}

}  // namespace executors
