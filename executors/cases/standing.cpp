#include "executors/cases/standing.hpp"

#include <algorithm>

namespace executors {
namespace {

namespace fact = core::fact;
using std::chrono::hours;
using std::chrono::minutes;
using When = std::optional<core::Time>;

// A case that nothing has happened to for this long is put before a person, or closed.
constexpr std::chrono::days stale_after(30);

When shifted(When time, core::Duration by) { return time ? When(*time + by) : std::nullopt; }

When first_known(std::initializer_list<When> times) {
  const auto* found = std::ranges::find_if(times, &When::has_value);
  return found == times.end() ? std::nullopt : *found;
}

// The latest thing that happened, or is planned to.
core::Time last_activity(const core::Case& record) {
  auto last = record.opened_at;
  const auto take = [&](const core::Move& move) {
    for (const auto& [name, recorded] : move.recorded) {
      if (core::topic_of(name) != "notices") last = std::max(last, recorded.at);
    }
    for (const auto* name : {fact::planned, fact::cut_off, fact::detention_from})
      last = std::max(last, move.time(name).value_or(last));
  };
  take(record.whole);
  std::ranges::for_each(record.moves, take);
  return last;
}

class Clocks {
 public:
  Clocks(const core::Case& record, const Settings& settings, core::Time now)
      : record_(record), settings_(settings), now_(now) {}

  Standing read() && {
    watch_money_and_end();
    // Nothing else matters to a case that is ready to close.
    if (standing_.due.contains("close")) return std::move(standing_);
    for (const auto& move : record_.moves) {
      watch("seal", seal_deadline(record_, move, settings_), &move);
      record_.is_import ? watch_import(move) : watch_export(move);
      if (settings_.has("assignment") && is_unassigned(record_, move)) {
        watch("assignment", ahead_of_pickup(move, hours(16)), &move);
      }
      expect("transport", fact::picked_up, shifted(time(move, fact::planned), hours(24)), move);
    }
    return std::move(standing_);
  }

 private:
  When time(const core::Move& move, const char* name) const {
    return record_.holder(move, name).time(name);
  }

  // With no date to go by, an order gets a day's peace.
  When ahead_of_pickup(const core::Move& move, hours lead) const {
    return first_known({shifted(time(move, fact::planned), -lead),
                        shifted(time(move, fact::cut_off), -lead - hours(48)),
                        shifted(time(move, fact::demurrage_from), -lead - hours(24)),
                        record_.opened_at + hours(24)});
  }

  void watch(const std::string& what, When from, const core::Move* move = nullptr) {
    if (!from) return;
    if (*from > now_) {
      standing_.alarm = std::min(*from, standing_.alarm.value_or(*from));
      return;
    }
    auto& containers = standing_.due[what];
    if (move != nullptr && !move->is_free()) containers.push_back(move->fact(fact::container));
  }

  void expect(const char* step, const char* name, When from, const core::Move& move) {
    if (settings_.has(step) && lacks(record_, move, name)) watch(name, from, &move);
  }

  // Only a step that is on can be missed.
  void warn(const char* risk, const char* step, const char* name, When from,
            const core::Move& move) {
    if (settings_.has("clocks") && settings_.has(step) && lacks(record_, move, name))
      watch(risk, from, &move);
  }

  void watch_export(const core::Move& move) {
    const auto cut_off = time(move, fact::cut_off);
    const auto sealed = shifted(move.recorded_at(fact::seal), hours(24));
    expect("release", fact::release, ahead_of_pickup(move, hours(24)), move);
    expect("si", fact::si,
           first_known({shifted(time(move, fact::si_cut_off), -hours(24)),
                        shifted(cut_off, -hours(48)), sealed}),
           move);
    expect("vgm", fact::vgm, first_known({shifted(cut_off, -hours(24)), sealed}), move);
    expect(
        "customs", fact::customs,
        first_known({shifted(cut_off, -hours(24)), shifted(move.time(fact::gated_in), hours(4))}),
        move);
    expect("transport", fact::gated_in,
           first_known({cut_off, shifted(move.recorded_at(fact::container), hours(72))}), move);
    const auto warning = shifted(cut_off, -minutes(settings_.cut_off_warning_minutes));
    warn("cut_off_risk", "transport", fact::gated_in, warning, move);
    warn("customs_risk", "customs", fact::customs, warning, move);
  }

  void watch_import(const core::Move& move) {
    const auto detention = time(move, fact::detention_from);
    expect("release", fact::delivery_order, ahead_of_pickup(move, hours(24)), move);
    expect("customs", fact::customs, ahead_of_pickup(move, hours(24)), move);
    expect("transport", fact::delivered, shifted(move.time(fact::picked_up), hours(48)), move);
    expect("transport", fact::returned,
           first_known({detention, shifted(move.time(fact::delivered), hours(72))}), move);
    const minutes warning(settings_.free_time_warning_minutes);
    warn("demurrage_risk", "transport", fact::picked_up,
         shifted(time(move, fact::demurrage_from), -warning), move);
    warn("detention_risk", "transport", fact::returned, shifted(detention, -warning), move);
  }

  void watch_money_and_end() {
    const auto& moves = record_.moves;
    const auto& ledger = record_.ledger;
    const auto last = last_activity(record_);
    // Closing would take a customer who has no group off the "not told" list.
    const bool is_untold = record_.whole.has(fact::untold);
    const auto rested = last + (is_untold ? stale_after : minutes(settings_.close_wait_minutes));
    // A merge can be undone until then.
    if (record_.whole.has(fact::merged_into)) return watch("close", rested);

    const bool is_done = std::ranges::all_of(moves, [&](const core::Move& move) {
      return settings_.has("transport") ? move.is_finished() : !move.is_free();
    });
    if (!settings_.has("billing")) {
      if (moves.empty()) return watch("close", now_);
      return watch("close", is_done ? rested : last + stale_after);
    }
    if (ledger.owed() > 0) watch("payment", record_.whole.time(fact::payment_due));
    if (!is_done) return watch("stale", last + stale_after);
    const bool is_billed =
        ledger.unbilled().empty() && std::ranges::all_of(moves, [&](const core::Move& move) {
          return ledger.has_freight(move.id);
        });
    if (!is_billed) return watch("debit_note", done_at() + minutes(settings_.bill_wait_minutes));
    if (ledger.owed() <= 0) watch("close", is_untold ? rested : now_);
  }

  core::Time done_at() const {
    auto last = record_.opened_at;
    for (const auto& move : record_.moves) {
      for (const auto* name : {fact::container, fact::gated_in, fact::returned})
        last = std::max(last, move.recorded_at(name).value_or(last));
    }
    return last;
  }

  const core::Case& record_;
  const Settings& settings_;
  core::Time now_;
  Standing standing_;
};

bool is_picked_up(const core::Case& record, const core::Move& move) {
  // An export's number is known only once the driver has the box.
  return !move.stage().empty() || (!record.is_import && !move.is_free());
}

}  // namespace

Standing standing_of(const core::Case& record, const Settings& settings, core::Time now) {
  return record.open ? Clocks(record, settings, now).read() : Standing();
}

bool lacks(const core::Case& record, const core::Move& move, std::string_view step) {
  if (record.holder(move, step).has(step)) return false;
  const bool comes_before_pickup = step == fact::release || step == fact::delivery_order ||
                                   step == fact::picked_up ||
                                   (step == fact::customs && record.is_import);
  if (comes_before_pickup) return !is_picked_up(record, move);
  return core::rank_of(step) == 0 || core::rank_of(step) > core::rank_of(move.stage());
}

bool is_unassigned(const core::Case& record, const core::Move& move) {
  return !is_picked_up(record, move) && !move.has(fact::driver) && !move.has(fact::plate);
}

When seal_deadline(const core::Case& record, const core::Move& move, const Settings& settings) {
  if (record.is_import || move.has(fact::seal) ||
      move.fact(fact::seal_overdue) == move.fact(fact::container) ||
      move.fact(fact::customer_told) == move.fact(fact::container)) {
    return std::nullopt;
  }
  return shifted(move.recorded_at(fact::container), minutes(settings.seal_wait_minutes));
}

}  // namespace executors
