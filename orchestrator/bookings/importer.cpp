#include "orchestrator/bookings/importer.hpp"

#include <algorithm>
#include <unordered_map>

#include <fmt/core.h>

#include "core/base/names.hpp"
#include "core/base/text.hpp"
#include "core/records/case_search.hpp"
#include "core/records/customers.hpp"
#include "core/records/fleet.hpp"
#include "core/records/like_names.hpp"
#include "orchestrator/bookings/decision.hpp"

namespace orchestrator {
namespace {

// Few enough that other work gets its turn between batches.
constexpr std::size_t boxes_in_flight = 200;
constexpr std::size_t live_drivers_max = 1000;
constexpr int previewed_bookings_max = 1000;
constexpr std::size_t previewed_edits_max = 50'000;
// A spreadsheet drops them from a number that it takes for one.
constexpr std::size_t lost_zeros_max = 3;

class FileImport {
 public:
  FileImport(core::Connection& db, ImportRun run, BookingFile file)
      : db_(db),
        run_(std::move(run)),
        bookings_(std::move(file.bookings)),
        report_{
            {}, run_.since, std::move(file.problems), std::move(file.tabs), std::move(file.notes)} {
  }

  core::Result<void> prepare(const std::string& digest) {
    find_known_cases();
    if (auto found = find_trucks(); !found) return found;
    find_customers();
    const auto tenant = run_.pin.tenant;
    const auto& options = run_.options;
    run_.file = options.dry_run ? file_number(db_, tenant, options.force ? "" : digest)
                                : number_file(db_, tenant, digest, options.force);
    return {};
  }

  core::Result<void> preview() {
    for (const auto& booking : bookings_) {
      const auto decision = decide_booking(db_, run_, booking, case_of(booking).case_id);
      if (auto taken = take(booking, decision); !taken) return taken;
      if (decision) show(booking, *decision);
    }
    return {};
  }

  core::Result<void> commit(core::Committer& committer, executors::CaseKeeper& keeper) {
    for (std::span rest(bookings_); !rest.empty();) {
      std::size_t size = 0;
      for (std::size_t boxes = 0; size < rest.size() && boxes < boxes_in_flight; ++size) {
        boxes += std::max<std::size_t>(rest[size].boxes.size(), 1);
      }
      if (auto done = commit_batch(committer, keeper, rest.first(size)); !done) return done;
      rest = rest.subspan(size);
    }
    return {};
  }

  ImportReport report() && {
    sort_problems(report_.problems, report_.tabs);
    if (too_old_ > 0) {
      report_.notes.push_back(fmt::format(
          "Bookings dated before the start are kept as history: {}. To start them, import with an "
          "earlier `since`.",
          too_old_));
    }
    return std::move(report_);
  }

 private:
  core::CaseMatch case_of(const Booking& booking) const {
    const auto found = cases_.find(core::compact(booking.reference));
    return found == cases_.end() ? core::CaseMatch{.key = ""} : found->second;
  }

  void find_known_cases() {
    std::vector<std::string> keys;
    for (const auto& booking : bookings_) {
      keys.push_back(core::compact(booking.reference));
      const bool is_number = keys.back().find_first_not_of("0123456789") == std::string::npos;
      for (std::size_t i = 0; is_number && i < lost_zeros_max; ++i)
        keys.push_back("0" + keys.back());
    }
    for (const auto& match : core::find_cases(db_, run_.pin.tenant, keys))
      cases_.emplace(match.key, match);
    // A case that is there under two numbers has its boxes under both.
    std::unordered_map<core::Id, int> uses;
    for (const auto& booking : bookings_) ++uses[case_of(booking).case_id];
    for (auto& booking : bookings_) {
      const auto id = case_of(booking).case_id;
      booking.whole &= id == 0 || uses[id] == 1;
    }
    if (run_.options.force) return;
    std::erase_if(bookings_, [&](const Booking& booking) {
      auto key = core::compact(booking.reference);
      for (std::size_t i = 0; i < lost_zeros_max && case_of(booking).case_id == 0; ++i) {
        const auto found = cases_.find(key.insert(0, "0"));
        if (found == cases_.end() || uses.contains(found->second.case_id)) continue;
        report_.problems.push_back(
            {booking.place,
             fmt::format("{} may be {} with its zeros lost. Format the column as text, or "
                         "import with force=true if it is another booking.",
                         booking.reference, key)});
        return true;
      }
      return false;
    });
  }

  void find_customers() {
    const auto tenant = run_.pin.tenant;
    std::optional<core::LikeNames> known;
    std::set<std::string> added;
    for (const auto& booking : bookings_) {
      const auto& name = booking.customer;
      if (run_.customers.contains(name)) continue;
      auto& id = run_.customers[name] = core::find_customer(db_, tenant, name);
      // Even a known one, whose spelling this may settle.
      if (id != 0 && !run_.options.dry_run) core::ensure_customer(db_, tenant, name);
      if (id != 0 || !added.insert(core::name_key(name)).second) continue;
      if (!known) known = core::customer_names(db_, tenant);
      report_.new_customers.push_back({name, known->find(name)});
      known->add(name);
      if (!run_.options.dry_run) id = core::ensure_customer(db_, tenant, name);
    }
  }

  // History adds nobody to the fleet.
  core::Result<void> find_trucks() {
    auto fleet = core::load_fleet(db_, run_.pin.tenant);
    auto& [now, zone, drivers, plates] = run_.setting;
    for (const auto& booking : bookings_) {
      const auto known = case_of(booking);
      if (run_.is_past(booking) && (known.case_id == 0 || !known.open)) continue;
      for (const auto& box : booking.boxes) {
        drivers[value_in(box.values, core::fact::driver)];
        for (const auto* name : {core::fact::plate, core::fact::trailer}) {
          const auto plate = value_in(box.values, name);
          if (core::parse_integer(plate) && !plates.contains(plate))
            plates[plate] = fleet.plate_ending(plate);
        }
      }
    }
    drivers.erase("");
    if (drivers.size() > live_drivers_max) {
      return core::fail(core::Fault::too_large,
                        fmt::format("The live rows name over {} drivers. Is that the right column?",
                                    live_drivers_max));
    }
    // Full names first, so that "Hùng" is the "Nguyễn Văn Hùng" of the same file.
    std::multimap<std::size_t, std::string, std::greater<>> by_length;
    for (const auto& [name, known] : drivers) by_length.emplace(name.size(), name);
    for (const auto& [length, name] : by_length) {
      if (fleet.driver_called(name) == nullptr) {
        fleet.drivers.push_back({name});
        report_.new_drivers.push_back(name);
        if (!run_.options.dry_run) core::ensure_driver(db_, run_.pin.tenant, name);
      }
      const auto* driver = fleet.driver_called(name);
      drivers[name] = driver == nullptr ? name : driver->name;
    }
    return {};
  }

  core::Result<void> commit_batch(core::Committer& committer, executors::CaseKeeper& keeper,
                                  std::span<const Booking> batch) {
    std::vector<core::Result<BookingDecision>> decisions(batch.size());
    std::vector<std::future<core::Result<void>>> outcomes;
    outcomes.reserve(batch.size());
    for (std::size_t i = 0; i < batch.size(); ++i) {
      auto key = case_of(batch[i]).case_id;
      if (key == 0) key = static_cast<core::Id>(std::hash<std::string>()(batch[i].reference));
      outcomes.push_back(
          committer.submit(key, [&, i](core::Changes& changes) -> core::Result<void> {
            decisions[i] = import_booking(changes, keeper, run_, batch[i]);
            if (!decisions[i]) return std::unexpected(decisions[i].error());
            return {};
          }));
    }
    // The commands use this frame, so all must end before any failure returns.
    for (const auto& outcome : outcomes) outcome.wait();
    for (std::size_t i = 0; i < batch.size(); ++i) {
      if (const auto outcome = outcomes[i].get(); !outcome)
        decisions[i] = std::unexpected(outcome.error());
      if (auto taken = take(batch[i], decisions[i]); !taken) return taken;
    }
    return {};
  }

  // A conflict is one booking's problem. Any other failure ends the import.
  core::Result<void> take(const Booking& booking, const core::Result<BookingDecision>& decision) {
    if (!decision) {
      if (decision.error().fault != core::Fault::conflict) return std::unexpected(decision.error());
      report_.problems.push_back({booking.place, decision.error().message});
      return {};
    }
    ++report_.counts[decision->outcome];
    too_old_ += static_cast<int>(decision->outcome == ImportOutcome::history &&
                                 !decision->memory.is_finished && !booking.boxes.empty());
    std::ranges::copy(decision->plan.problems, std::back_inserter(report_.problems));
    return {};
  }

  void show(const Booking& booking, const BookingDecision& decision) {
    const auto& [outcome, plan, record, memory, remembers] = decision;
    run_.taken.insert(plan.claims.begin(), plan.claims.end());
    if (outcome == ImportOutcome::unchanged || report_.counts[outcome] > previewed_bookings_max)
      return;
    auto& shown = report_.bookings.emplace_back(booking.reference, booking.place, booking.customer,
                                                record.is_import, outcome);
    if (outcome == ImportOutcome::history || edits_shown_ > previewed_edits_max) return;
    std::ranges::copy_if(plan.edits, std::back_inserter(shown.edits), [](const CaseEdit& edit) {
      return core::topic_of(edit.name) != "notices";
    });
    edits_shown_ += shown.edits.size();
  }

  core::Connection& db_;
  ImportRun run_;
  std::vector<Booking> bookings_;
  ImportReport report_;
  // By compact reference.
  std::unordered_map<std::string, core::CaseMatch> cases_;
  int too_old_ = 0;
  std::size_t edits_shown_ = 0;
};

}  // namespace

core::Zone Importer::zone_of(core::Id tenant) {
  const auto db = parts_.db.borrow();
  return parts_.documents.at<executors::Settings>(*db, core::current_pin(*db, tenant)).zone();
}

core::Result<ImportReport> Importer::import(core::Id tenant, BookingFile file,
                                            const ImportOptions& options) {
  const ImportSetting setting{parts_.clock.now(), zone_of(tenant)};
  const auto db = parts_.db.borrow();
  const auto digest = file.digest;
  const auto since = options.since.value_or(setting.zone.day_of(setting.now));
  FileImport work(*db, {core::current_pin(*db, tenant), options, since, 0, setting},
                  std::move(file));
  auto done = work.prepare(digest);
  if (done) done = options.dry_run ? work.preview() : work.commit(parts_.committer, parts_.keeper);
  if (!done) return std::unexpected(done.error());
  return std::move(work).report();
}

core::Result<ImportReport> Importer::import(core::Id tenant, std::string_view bytes,
                                            ImportOptions options) {
  options.reading.today = zone_of(tenant).day_of(parts_.clock.now());
  auto file = read_booking_file(bytes, options.reading);
  if (!file) return std::unexpected(file.error());
  return import(tenant, std::move(*file), options);
}

}  // namespace orchestrator
