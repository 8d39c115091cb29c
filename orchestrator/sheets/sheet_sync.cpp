#include "orchestrator/sheets/sheet_sync.hpp"

#include <ranges>

#include <fmt/format.h>

#include "core/base/crypto.hpp"
#include "core/db/locks.hpp"
#include "core/mail/rate_limit.hpp"
#include "core/mail/sends.hpp"
#include "core/records/incidents.hpp"
#include "executors/logistics/sheet.hpp"
#include "orchestrator/sheets/store.hpp"

namespace orchestrator {
namespace {

constexpr std::size_t drift_listed_max = 500;

core::Json drift_in(const std::vector<CellPlan>& plans) {
  const std::map<CellPlan::Kind, const char*> names = {{CellPlan::Kind::write, "behind"},
                                                       {CellPlan::Kind::conflict, "conflict"},
                                                       {CellPlan::Kind::fixed, "fixed"}};
  auto drift = core::Json::array();
  for (const auto& [kind, cell, write] : plans) {
    if (kind == CellPlan::Kind::agrees || drift.size() == drift_listed_max) continue;
    drift.push_back({{"kind", names.at(kind)},
                     {"case_id", write.case_id},
                     {"cell", cell.name()},
                     {"holds", cell.text()},
                     {"should_hold", write.value}});
  }
  return drift;
}

// What will have become of a move's row, if its writes land.
core::Receipt receipt_for(core::Id move, const std::vector<CellPlan>& plans, bool writes) {
  using enum core::Receipt::Outcome;
  core::Receipt receipt{withheld, "The sheet has no row for it."};
  for (const auto& [kind, cell, write] : plans) {
    if (!write.moves.contains(move)) continue;
    if (kind == CellPlan::Kind::conflict)
      return {withheld, cell.name() + " has been changed by hand."};
    if (kind == CellPlan::Kind::fixed) return {withheld, cell.name() + " is a formula, or merged."};
    if (kind == CellPlan::Kind::write && !writes)
      return {withheld, fmt::format("{} would get {}, but the sheet is not written to.",
                                    cell.name(), write.value.dump())};
    receipt = {};
  }
  return receipt;
}

std::multiset<core::Id> moves_left_behind(const std::vector<CellPlan>& plans,
                                          const std::vector<FlightWrite>& landed) {
  std::multiset<core::Id> moves;
  for (const auto& plan : plans) {
    if (plan.kind == CellPlan::Kind::write) moves.insert_range(std::views::keys(plan.write.moves));
  }
  for (const auto& write : landed) {
    for (const auto& [move, container] : write.moves) moves.extract(move);
  }
  return moves;
}

}  // namespace

core::Result<void> SheetSync::check(const core::Link& link) {
  if (const auto options = sheet_options(link, core::Zone()); !options)
    return std::unexpected(options.error());
  const auto writable =
      link.settings.value("writable", std::set<std::string>{core::fact::container});
  if (writable.contains(core::fact::container) || writable.contains("container_and_seal"))
    return {};
  return core::fail(core::Fault::invalid,
                    "writable needs the container's column, which tells the rows apart.");
}

core::Result<std::string> SheetSync::test(const core::Link& link) {
  const auto tabs = sheets_.read(link);
  if (!tabs) return std::unexpected(tabs.error().error);
  std::vector<core::Tab> shown;
  for (const auto& tab : *tabs) shown.push_back(tab.shown);
  auto reading = sheet_options(link, core::Zone()).value().reading;
  reading.today = core::Zone().day_of(parts_.clock.now());
  const auto file = read_bookings(shown, reading);
  if (!file) return std::unexpected(file.error());
  return fmt::format("The sheet can be read, and has {} bookings.", file->bookings.size());
}

std::expected<void, executors::SheetFailure> SheetSync::visit(
    const core::Link& link, const std::function<void(SheetVisit&)>& work) {
  const auto key = fmt::format("sheet {}", link.id);
  const auto holder = parts_.db.borrow();
  return holder->attempt([&]() -> std::expected<void, executors::SheetFailure> {
    const auto wait = core::try_lock(*holder, key)
                          ? core::take_turn(*parts_.db.borrow(), link.tenant, key, times_.spacing,
                                            parts_.clock.now())
                          : times_.spacing;
    if (wait != core::Duration::zero())
      return std::unexpected(executors::SheetFailure{{core::Fault::conflict, ""}, false, wait});
    try {
      SheetVisit visit(parts_, importer_, sheets_, link, times_.in_doubt);
      work(visit);
    } catch (const SheetVisit::Stop& stop) {
      const bool may_pass = stop.fault == core::Fault::unavailable;
      links_.note_health(link, stop.what(), may_pass ? times_.dead_after : core::Duration());
      const auto pause = std::max(stop.retry_after, 3 * times_.spacing);
      core::give_back_turn(*parts_.db.borrow(), link.tenant, key);
      core::take_turn(*parts_.db.borrow(), link.tenant, key, pause, parts_.clock.now());
      return std::unexpected(
          executors::SheetFailure{{core::Fault::unavailable, stop.what()}, false, pause});
    }
    return {};
  });
}

core::Result<void> SheetSync::poll(const core::Link& link, bool reconciles) {
  const auto visited = visit(link, [&](SheetVisit& sheet) {
    const auto plans = sheet.plan(sheet.take_in(reconciles));
    const auto db = parts_.db.borrow();
    if (reconciles)
      update_sheet_report(
          *db, link,
          {{"reconciled_at", core::iso(parts_.clock.now())}, {"drift", drift_in(plans)}});
    // Through the outbox, so that a pause holds these too.
    std::set<std::pair<core::Id, core::Id>> behind;
    for (const auto& [what, cell, write] : plans) {
      if (what == CellPlan::Kind::write && sheet.writes())
        behind.emplace(write.case_id, write.moves.begin()->first);
    }
    for (const auto& [case_id, move] : behind) {
      const auto effect =
          executors::row_update("mend:" + core::new_secret(), link.name, case_id, move);
      if (!core::is_waiting(*db, link.tenant, effect))
        outbox_.add(*db, link.tenant, core::supervisor, effect);
    }
  });
  if (!visited) return std::unexpected(visited.error().error);
  // A sheet that can be read may still refuse its writes.
  if (!core::is_held_up(*parts_.db.borrow(), link.tenant, kind, link.name + ":"))
    links_.note_health(link, "", {});
  return {};
}

std::vector<core::Receipt> SheetSync::update_rows(const core::Link& link,
                                                  const std::vector<core::Json>& payloads) {
  std::vector<core::Receipt> receipts;
  const auto visited = visit(link, [&](SheetVisit& sheet) {
    sheet.take_in(false);
    std::set<core::Id> cases;
    for (const auto& one : payloads) {
      cases.insert(one.at("case").get<core::Id>());
      if (one.contains("typed"))
        sheet.allow(one["case"], one["move"], one.at("column"), one["typed"]);
    }
    const auto plans = sheet.plan(cases);
    for (const auto& one : payloads)
      receipts.push_back(receipt_for(one["move"], plans, sheet.writes()));
    if (!sheet.writes()) return;
    const auto open = moves_left_behind(plans, sheet.write(plans));
    for (std::size_t i = 0; i < payloads.size(); ++i) {
      if (open.contains(payloads[i]["move"]))
        receipts[i] = {core::Receipt::Outcome::failed, "The sheet moved under the write.",
                       times_.spacing};
    }
  });
  // However long the sheet is away, its writes wait. Its own incident tells a person.
  if (visited) {
    links_.note_health(link, "", {});
  } else {
    receipts.assign(payloads.size(), {core::Receipt::Outcome::early, visited.error().error.message,
                                      visited.error().retry_after});
  }
  return receipts;
}

std::vector<core::Receipt> SheetSync::deliver_all(core::Id tenant,
                                                  const std::vector<core::Effect>& effects) {
  std::map<std::string, std::vector<core::Json>> by_link;
  for (const auto& effect : effects) by_link[effect.payload.at("link")].push_back(effect.payload);
  std::map<std::string, std::vector<core::Receipt>> outcomes;
  for (const auto& [name, payloads] : by_link) {
    const auto link = links_.find(tenant, name);
    outcomes[name] = link && link->kind == kind
                         ? update_rows(*link, payloads)
                         : std::vector<core::Receipt>(
                               payloads.size(),
                               {core::Receipt::Outcome::withheld, "The sheet is not connected."});
  }
  std::vector<core::Receipt> receipts;
  receipts.reserve(effects.size());
  std::map<std::string, std::size_t> used;
  for (const auto& effect : effects) {
    const std::string name = effect.payload["link"];
    receipts.push_back(outcomes[name][used[name]++]);
  }
  return receipts;
}

}  // namespace orchestrator
