#include "executors/logistics/sheet.hpp"

#include <fmt/core.h>

#include "core/base/crypto.hpp"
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

std::string row_key(const std::string& link, const core::Case& record, const core::Move& move) {
  return fmt::format("row:{}:{}:{}:{}", link, move.id, row_revision(record, move), record.customer);
}

Proposal write_sheet_rows(const Call& call) {
  const auto& record = call.record;
  Proposal proposal{.seen_at = record.last_event};
  const auto own_sheets = call.tools.links("google_sheets");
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
    for (const auto& link : own_sheets)
      proposal.effects.push_back(
          row_update(row_key(link, record, *move), link, record.id, move->id));
  }
  return proposal;
}

// A move that has lost its container keeps its record, with empty numbers.
Proposal write_erp_shipments(const Call& call) {
  const auto& record = call.record;
  Proposal proposal;
  for (const auto& link : call.tools.links("erp")) {
    proposal.seen_at = record.last_event;
    for (const auto* move : listed_moves(call)) {
      core::Json values = {
          {"id", fmt::format("QS-MOVE-{}", move->id)},
          {"booking", record.reference},
          {"customer", record.customer_name},
          {"direction", record.direction()},
          {"size_type", core::trade_name(move->size_type())},
          {"status", move->stage()},
          {"date", day_text(call, move->recorded_at(core::fact::container).value_or(call.now))}};
      for (const auto* name :
           {core::fact::container, core::fact::seal, core::fact::driver, core::fact::plate})
        values[name] = move->fact(name);
      proposal.effects.push_back(
          erp_write(call, link, row_key(link, record, *move), "shipment", std::move(values)));
    }
  }
  return proposal;
}

Proposal read_sheet_rows(const Call& call) {
  const auto booking = call.input.value("booking", call.record.reference);
  return {{{"rows", or_refuse(call.tools.read("sheet", {{"booking", booking}}))}}};
}

Proposal settle_sheet_conflict(const Call& call) {
  if (answered(call, "decision") != "write_ours") return {};
  const auto& conflict = call.input.at("conflict");
  auto effect = row_update("replace:" + core::new_secret(), conflict.at("link"),
                           conflict.at("case"), conflict.at("move"));
  effect.payload.update(conflict);
  return {.effects = {std::move(effect)}};
}

}  // namespace

core::Effect row_update(std::string key, const std::string& link, core::Id case_id, core::Id move) {
  return {std::move(key),
          "google_sheets",
          fmt::format("{}:{}", link, move),
          {{"link", link}, {"case", case_id}, {"move", move}}};
}

void add_sheet_tasks(Executors& all) {
  all.insert({{"look_up_sheet", look_up_sheet},
              {"read_sheet_rows", read_sheet_rows},
              {"write_sheet_rows", write_sheet_rows},
              {"write_erp_shipments", write_erp_shipments},
              {"settle_sheet_conflict", settle_sheet_conflict}});
}

}  // namespace executors
