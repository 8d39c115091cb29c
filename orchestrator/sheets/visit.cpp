#include "orchestrator/sheets/visit.hpp"

#include <ranges>

#include <fmt/format.h>

#include "core/base/crypto.hpp"
#include "core/base/text.hpp"
#include "core/records/case_search.hpp"
#include "orchestrator/bookings/report.hpp"
#include "orchestrator/sheets/store.hpp"

namespace orchestrator {
namespace {

constexpr int repair_rounds_max = 3;

template <class T>
T or_stop(core::Result<T> result) {
  if (!result) throw SheetVisit::Stop({result.error()});
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

// It leaves out where the rows stand, so that sorting changes nothing.
SeenBooking seen_form(const Booking& booking, const core::Link& link) {
  auto boxes = core::Json::array();
  for (const auto& box : booking.boxes) {
    auto& values = boxes.emplace_back(box.values);
    values.erase(core::fact::freight);
    values.update({{"booking", booking.reference}, {"type", box.type}});
  }
  std::multiset<std::string> rows;
  for (const auto& box : booking.boxes)
    rows.insert(core::Json{box.type, box.values, box.finished}.dump());
  const auto day = booking.last_day.value_or(std::chrono::local_days()).time_since_epoch().count();
  return {core::sha256(core::Json{link.version, booking.customer, booking.is_import, booking.terms,
                                  booking.whole, day, rows}
                           .dump()),
          boxes.dump()};
}

}  // namespace

core::Result<ImportOptions> sheet_options(const core::Link& link, const core::Zone& zone) {
  const auto columns = parse_column_choices(link.text("columns"));
  if (!columns) return std::unexpected(columns.error());
  const auto since =
      link.text("since").empty() ? link.created_at : zone.parse(link.text("since") + " 00:00");
  if (!since) return core::fail(core::Fault::invalid, "since must be a day such as 2027-03-20.");
  const std::map<std::string, DateOrder> orders = {{"", DateOrder::as_shown},
                                                   {"day_first", DateOrder::day_first},
                                                   {"month_first", DateOrder::month_first}};
  return ImportOptions{.reading = {{},
                                   *columns,
                                   orders.at(link.text("dates")),
                                   link.settings.value("tabs", std::vector<std::string>())},
                       .since = zone.day_of(*since),
                       .dry_run = link.text("mode", "watch") == "watch"};
}

SheetVisit::SheetVisit(const Parts& parts, Importer& importer, executors::Spreadsheets& sheets,
                       const core::Link& link, core::Duration in_doubt)
    : parts_(parts), importer_(importer), sheets_(sheets), link_(link), in_doubt_(in_doubt) {
  const auto zone = importer.zone_of(link.tenant);
  options_ = or_stop(sheet_options(link, zone));
  options_.reading.today = zone.day_of(parts.clock.now());
  land();
  interpret();
}

void SheetVisit::commit(const core::Committer::Decide& decide) const {
  or_stop(parts_.committer.commit(-link_.id, decide));
}

void SheetVisit::open_task(core::Changes& changes, core::Id unit, const char* process,
                           core::Json variables) const {
  or_stop(parts_.runtime.apply(changes, {unit, core::current_pin(changes.db(), link_.tenant)},
                               workflow_runtime::command::Start{process, std::move(variables)}));
}

// The flight is stored first, so that whatever becomes of the call is found out.
void SheetVisit::fly(Flight flight) {
  const auto store = [&](core::Time until) {
    flight.in_the_air_until = core::unix_ms(until);
    commit([&](core::Changes& changes) {
      save_flight(changes, link_, flight);
      return core::Result<void>();
    });
  };
  std::vector<executors::CellWrite> writes;
  writes.reserve(flight.writes.size());
  for (const auto& write : flight.writes) {
    const auto tab = std::ranges::find(sheet_.tabs, write.tab, &executors::SheetTab::id);
    writes.push_back({tab->shown.name, write.row, write.column, write.value});
  }
  store(parts_.clock.now() + in_doubt_);
  const auto written = sheets_.write(link_, writes);
  if (written || !written.error().is_in_doubt) store({});
  if (!written) throw Stop(written.error());
}

void SheetVisit::remember(const Landing& landing) const {
  std::map<core::Id, RememberedRows> cases;
  for (const auto& write : landing.landed) {
    if (write.case_id == 0) continue;
    if (!cases.contains(write.case_id))
      cases[write.case_id] = load_rows(*parts_.db.borrow(), link_, write.case_id);
    for (const auto& [move, container] : write.moves) {
      auto& row = cases[write.case_id][move];
      row.cells[write.column_name] = {write.value};
      if (write.column_name.starts_with(core::fact::container)) row.container = container;
    }
  }
  commit([&](core::Changes& changes) {
    for (const auto& [case_id, rows] : cases) save_rows(changes, link_, case_id, rows);
    save_flight(changes, link_, landing.repairs);
    if (!landing.accidents.empty()) {
      open_task(changes, changes.new_id(), "alert_documentation",
                {{"title", "A write to the sheet was misplaced"},
                 {"subject", "sheet_misplaced"},
                 {"about", landing.accidents}});
    }
    return core::Result<void>();
  });
}

// Reads the sheet until nothing of ours stands where it should not.
std::vector<FlightWrite> SheetVisit::land() {
  std::vector<FlightWrite> landed;
  for (int round = 0;; ++round) {
    const auto flight = load_flight(*parts_.db.borrow(), link_);
    const auto wait = core::from_unix_ms(flight.in_the_air_until) - parts_.clock.now();
    if (wait > core::Duration::zero())
      throw Stop(
          {{core::Fault::unavailable, "A write got no answer, and may yet land."}, false, wait});
    auto tabs = sheets_.read(link_);
    if (!tabs) throw Stop(tabs.error());
    sheet_ = {std::move(*tabs)};
    if (flight.writes.empty()) return landed;

    const auto landing = read_back(flight, sheet_.tabs);
    remember(landing);
    landed.append_range(landing.landed);
    if (landing.repairs.writes.empty()) return landed;
    if (round == repair_rounds_max)
      or_stop<void>(core::fail(core::Fault::unavailable, "The sheet keeps moving."));
    fly(landing.repairs);
  }
}

void SheetVisit::interpret() {
  std::vector<core::Tab> shown;
  shown.reserve(sheet_.tabs.size());
  for (const auto& tab : sheet_.tabs) shown.push_back(tab.shown);
  sheet_.file = or_stop(read_bookings(shown, options_.reading));
  std::map<std::string, std::size_t> places;
  std::vector<std::string> keys;
  for (const auto& booking : sheet_.file.bookings) {
    places[keys.emplace_back(core::compact(booking.reference))] =
        &booking - sheet_.file.bookings.data();
  }
  bookings_.clear();
  open_.clear();
  for (const auto& match : core::find_cases(*parts_.db.borrow(), link_.tenant, keys)) {
    bookings_.emplace(match.case_id, places.at(match.key));
    if (match.open) open_.insert(match.case_id);
  }
}

std::set<core::Id> SheetVisit::take_in(bool all_open) {
  const auto& all = sheet_.file.bookings;
  auto digests = load_digests(*parts_.db.borrow(), link_);
  std::map<std::string, SeenBooking> changed;
  std::vector<bool> is_due(all.size());
  for (std::size_t i = 0; i < all.size(); ++i) {
    const auto key = core::compact(all[i].reference);
    auto seen = seen_form(all[i], link_);
    const auto known = digests.extract(key);
    is_due[i] = !known || known.mapped() != seen.digest;
    if (is_due[i]) changed[key] = std::move(seen);
  }
  // A case that stands there under two numbers is imported with both.
  std::set<core::Id> cases;
  for (const auto& [case_id, place] : bookings_) {
    if (is_due[place] || (all_open && open_.contains(case_id))) cases.insert(case_id);
  }
  // A digest of its own, since a sheet that goes back to what it was is still the newest word.
  BookingFile file{
      {}, sheet_.file.problems, sheet_.file.tabs, sheet_.file.notes, core::new_secret()};
  for (const auto& [case_id, place] : bookings_) {
    is_due[place] = false;
    if (!cases.contains(case_id)) continue;
    const auto db = parts_.db.borrow();
    const auto rows = load_rows(*db, link_, case_id);
    file.bookings.push_back(
        rows.empty()
            ? all[place]
            : without_own_cells(all[place], sheet_,
                                core::load_case(*db, link_.tenant, case_id).value(), rows));
  }
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (is_due[i]) file.bookings.push_back(all[i]);
  }

  core::Json news = {{"read_at", core::iso(parts_.clock.now())}};
  if (all_open || (!file.bookings.empty() && !options_.dry_run)) {
    news["import"] =
        report_json(or_stop(importer_.import(link_.tenant, std::move(file), options_)));
    if (!options_.dry_run) interpret();
  }
  const auto gone = std::ranges::to<std::vector<std::string>>(std::views::keys(digests));
  if (!options_.dry_run) save_seen(*parts_.db.borrow(), link_, changed, gone);
  update_sheet_report(*parts_.db.borrow(), link_, news);
  std::erase_if(cases, [&](core::Id one) { return !open_.contains(one); });
  return cases;
}

WritableColumns SheetVisit::writable() const {
  WritableColumns columns{link_.settings.value(
      "writable",
      std::vector<std::string>{core::fact::container, core::fact::seal, "container_and_seal"})};
  const auto db = parts_.db.borrow();
  const auto& templates =
      parts_.documents.at<executors::Templates>(*db, core::current_pin(*db, link_.tenant));
  for (const std::string stage : core::fact::milestones)
    columns.stages[stage] =
        templates.fill(link_.text("language", "vi"), "sheet_" + stage, {}).value_or(stage);
  return columns;
}

std::vector<CellPlan> SheetVisit::plan(const std::set<core::Id>& cases) {
  const auto columns = writable();
  std::vector<CellPlan> plans;
  for (const auto case_id : cases) {
    auto db = parts_.db.borrow();
    const auto record = core::load_case(*db, link_.tenant, case_id);
    if (!record) continue;
    auto imported = load_memory(*db, link_.tenant, case_id).bookings;
    const auto rows = load_rows(*db, link_, case_id);
    db.reset();
    const auto first = plans.size();
    for (auto [at, end] = bookings_.equal_range(case_id); at != end; ++at) {
      const auto& booking = sheet_.file.bookings[at->second];
      // Under two numbers, a move keeps to the rows of the first that has one for it.
      const auto earlier = plans.size();
      for (auto& one : plan_cells(booking, sheet_, *record,
                                  imported[core::compact(booking.reference)], rows, columns)) {
        const auto is_placed = [&](const CellPlan& other) {
          return other.write.moves.contains(one.write.moves.begin()->first);
        };
        if (std::ranges::none_of(std::span(plans).subspan(first, earlier - first), is_placed))
          plans.push_back(std::move(one));
      }
    }
    if (writes()) settle_disputes(*record, std::span(plans).subspan(first));
  }
  return plans;
}

void SheetVisit::settle_disputes(const core::Case& record, std::span<const CellPlan> plans) const {
  const auto known = load_rows(*parts_.db.borrow(), link_, record.id);
  const auto dispute_in = [](const CellPlan& plan) {
    return plan.kind == CellPlan::Kind::conflict
               ? core::Json{plan.cell.text(), plan.write.value}.dump()
               : "";
  };
  const auto cell_in = [](RememberedRows& rows, const CellPlan& plan) -> RememberedCell& {
    return rows[plan.write.moves.begin()->first].cells[plan.write.column_name];
  };
  auto scratch = known;
  if (std::ranges::all_of(plans, [&](const CellPlan& one) {
        return cell_in(scratch, one).dispute == dispute_in(one);
      }))
    return;
  commit([&](core::Changes& changes) -> core::Result<void> {
    auto rows = known;
    for (const auto& plan : plans) {
      auto& cell = cell_in(rows, plan);
      if (std::exchange(cell.dispute, dispute_in(plan)) == dispute_in(plan)) continue;
      if (auto asking = parts_.runtime.load(changes, {link_.tenant, std::exchange(cell.asking, 0)});
          asking && !asking->state.has_ended()) {
        or_stop(
            parts_.runtime.apply(changes, std::move(*asking), workflow_runtime::command::Cancel{}));
      }
      if (cell.dispute.empty()) continue;
      const core::Json conflict = {{"link", link_.name},
                                   {"case", record.id},
                                   {"move", plan.write.moves.begin()->first},
                                   {"column", plan.write.column_name},
                                   {"typed", plan.cell.text()}};
      open_task(changes, cell.asking = changes.new_id(), "sheet_conflict",
                {{"subject", "sheet_conflict"},
                 {"conflict", conflict},
                 {"about",
                  {record.reference, plan.cell.name(),
                   fmt::format("{} → {}", core::Json(plan.cell.text()).dump(),
                               plan.write.value.dump())}}});
    }
    save_rows(changes, link_, record.id, rows);
    return {};
  });
}

void SheetVisit::allow(core::Id case_id, core::Id move, const std::string& column,
                       const std::string& typed) {
  commit([&](core::Changes& changes) {
    auto rows = load_rows(changes.db(), link_, case_id);
    rows[move].cells[column].may_replace = typed;
    save_rows(changes, link_, case_id, rows);
    return core::Result<void>();
  });
}

std::vector<FlightWrite> SheetVisit::write(const std::vector<CellPlan>& plans) {
  Flight flight;
  for (const auto& [kind, cell, write] : plans) {
    if (kind != CellPlan::Kind::write) continue;
    flight.writes.push_back(write);
    if (!flight.before.contains(write.tab))
      flight.before[write.tab] = {cell.header_row, cell.tab->entered};
  }
  if (flight.writes.empty()) return {};
  fly(std::move(flight));
  return land();
}

}  // namespace orchestrator
