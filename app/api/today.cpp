// What needs attention now, at a glance.
#include <algorithm>
#include <ranges>

#include "app/api/cases.hpp"
#include "executors/cases/standing.hpp"

namespace app {
namespace {

constexpr std::chrono::hours deadlines_ahead(48);
constexpr std::size_t today_rows_max = 200;

// A time by which each move needs a milestone or paper. Only a step that is on can be missed.
struct DeadlineRule {
  const char* fact;
  bool for_imports;
  const char* step;
  const char* needs;
  int executors::Settings::* warning_minutes;
};

constexpr auto cut_off_warning = &executors::Settings::cut_off_warning_minutes;
constexpr auto free_time_warning = &executors::Settings::free_time_warning_minutes;
constexpr auto deadline_rules = std::to_array<DeadlineRule>({
    // A firm that takes only containers and seals still knows which boxes it has not picked up.
    {core::fact::cut_off, false, "", core::fact::picked_up, cut_off_warning},
    {core::fact::cut_off, false, "transport", core::fact::gated_in, cut_off_warning},
    {core::fact::cut_off, false, "customs", core::fact::customs, cut_off_warning},
    {core::fact::si_cut_off, false, "si", core::fact::si, cut_off_warning},
    {core::fact::demurrage_from, true, "transport", core::fact::picked_up, free_time_warning},
    {core::fact::detention_from, true, "transport", core::fact::returned, free_time_warning},
});

core::Json naming(const core::Case& record) {
  return {{"case_id", record.id},
          {"reference", record.reference},
          {"customer", record.customer_name},
          {"direction", record.direction()}};
}

// By their time, which is the order that they are shown in.
using Timed = std::multimap<core::Time, core::Json>;

// Moves that share a deadline share its row.
Timed deadlines_of(const OpenCase& open, core::Time now) {
  const auto& [record, settings] = open;
  std::map<std::pair<core::Time, std::string>, core::Json> found;
  for (const auto& rule : deadline_rules) {
    if (rule.for_imports != record.is_import || !settings->has(rule.step)) continue;
    for (const auto& move : record.moves) {
      const auto at = record.holder(move, rule.fact).time(rule.fact);
      if (!at || !executors::lacks(record, move, rule.needs)) continue;
      auto& row = found[{*at, rule.fact}];
      if (row.is_null()) {
        row = naming(record);
        row.update({{"kind", rule.fact},
                    {"at", core::iso(*at)},
                    {"urgent", *at - std::chrono::minutes(settings->*rule.warning_minutes) <= now},
                    {"lacking", core::Json::object()}});
      }
      row["lacking"][rule.needs] = row["lacking"].value(rule.needs, 0) + 1;
    }
  }
  Timed deadlines;
  for (auto& [key, row] : found) deadlines.emplace(key.first, std::move(row));
  return deadlines;
}

core::Json progress_of(const OpenCase& open) {
  const auto& record = open.record;
  const auto count = [&](const auto& test) { return std::ranges::count_if(record.moves, test); };
  auto row = naming(record);
  row.update({{"moves", record.moves.size()},
              {"unassigned",
               count([&](const auto& one) { return executors::is_unassigned(record, one); })},
              {"waiting", count([&](const auto& one) {
                 return executors::lacks(record, one, core::fact::picked_up);
               })},
              {"done", count([&](const auto& one) { return open.is_done(one); })}});
  return row;
}

// The earliest pickup that is still to be made.
std::optional<core::Time> next_pickup(const core::Case& record) {
  std::optional<core::Time> next;
  for (const auto& move : record.moves) {
    const auto planned = record.holder(move, core::fact::planned).time(core::fact::planned);
    if (planned && executors::lacks(record, move, core::fact::picked_up))
      next = std::min(*planned, next.value_or(*planned));
  }
  return next;
}

core::Json first_of(const Timed& rows) {
  auto items = core::Json::array();
  for (const auto& row : rows | std::views::values | std::views::take(today_rows_max))
    items.push_back(row);
  return {{"items", items}, {"count", rows.size()}};
}

core::Json waiting_for_people(core::Database& db, core::Id tenant) {
  const auto rows = db.query(R"(
    SELECT json_build_object(
      'unmatched', (SELECT count(*) FROM messages WHERE tenant_id = $1 AND state = 'unmatched'),
      'not_told', (SELECT count(*) FROM open_facts WHERE (name, value, tenant_id) = ('untold', '', $1)),
      'sends_retrying', (SELECT count(*) FROM outbox WHERE tenant_id = $1 AND state = 'failed'),
      'sends_failed', count(*) FILTER (WHERE send = 'dead'),
      'sends_unknown', count(*) FILTER (WHERE send = 'unknown'),
      'other_incidents', count(*) FILTER (WHERE send IS NULL))
    FROM (SELECT (SELECT state FROM outbox WHERE unit_id IS NULL AND (tenant_id, id) = ($1, subject)) AS send
          FROM incidents WHERE tenant_id = $1 AND resolved_at IS NULL) unresolved)",
                             {tenant});
  return core::Json::parse(rows.front().view(0));
}

core::Response show_today(Services& services, const core::Request& request) {
  const auto now = services.clock.now();
  Timed deadlines;
  Timed bookings;
  for (const auto& open : load_open_cases(services, request.tenant)) {
    const auto its = deadlines_of(open, now);
    deadlines.insert(its.begin(), its.upper_bound(now + deadlines_ahead));
    if (std::ranges::all_of(open.record.moves, std::bind_front(&OpenCase::is_done, &open)))
      continue;
    auto next = next_pickup(open.record).value_or(core::Time::max());
    if (!its.empty()) next = std::min(next, its.begin()->first);
    auto row = progress_of(open);
    row["next_at"] = next == core::Time::max() ? core::Json() : core::Json(core::iso(next));
    bookings.emplace(next, std::move(row));
  }
  auto today = waiting_for_people(services.db, request.tenant);
  today.update({{"deadlines", first_of(deadlines)}, {"bookings", first_of(bookings)}});
  return core::json_response(today);
}

}  // namespace

void add_today_routes(Routes& routes, Services& services) {
  routes.push_back({"GET", "/api/v1/today", std::bind_front(show_today, std::ref(services))});
}

}  // namespace app
