#include "workflow_runtime/timers/schedule.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include "workflow_runtime/feel/temporal.hpp"
#include "workflow_runtime/timers/cron.hpp"

namespace workflow_runtime {
namespace {

using feel::Moment;
using Occurrence = std::optional<core::Time>;

std::optional<Moment> read_date(const std::string& text, const feel::Zone& zone) {
  static const RE2 form(R"(([^\[]+)(?:\[(.+)\])?)");
  std::string date;
  std::string name;
  if (!RE2::FullMatch(text, form, &date, &name)) return std::nullopt;
  auto moment = feel::parse_moment(date);
  const auto named = name.empty() ? zone : feel::find_zone(name);
  if (!moment || moment->kind == Moment::Kind::time || !named) return std::nullopt;
  moment->kind = Moment::Kind::date_time;
  if (!moment->zone) moment->zone = named;
  return name.empty() ? moment : Moment::at(moment->time(), *named);
}

core::Time after_periods(const Moment& start, const feel::Period& period, std::int64_t count) {
  const auto on_calendar = start.plus(feel::Months{period.months.value_or(0) * count})
                               .plus_days(period.days.value_or(0) * count);
  return on_calendar.plus(feel::Span{period.clock.value_or(0) * count}).time();
}

// Hours are counted in UTC, since the zone may repeat the clock time that they start from.
Moment moment_of(core::Time time, const feel::Zone& zone, const feel::Period& period) {
  return Moment::at(time, period.days || period.months ? zone : feel::Zone());
}

struct Cycle {
  Moment start;
  feel::Period period;
  // The occurrences are from `first` up to, and not including, `end` periods after the start.
  std::int64_t first;
  std::int64_t end;
  Occurrence until;

  Occurrence not_before(core::Time time) const {
    auto low = first;
    // Doubling and then halving, so that a cycle of seconds set years ago takes a few steps.
    auto high = low;
    for (; high < end && after_periods(start, period, high) < time; high = high * 2 + 1)
      low = high + 1;
    for (high = std::min(high, end); low < high;) {
      const auto middle = low + (high - low) / 2;
      after_periods(start, period, middle) < time ? low = middle + 1 : high = middle;
    }
    if (low >= end) return std::nullopt;
    const auto due = after_periods(start, period, low);
    return until && due > *until ? std::nullopt : Occurrence(due);
  }
};

std::optional<Cycle> read_cycle(const Schedule& schedule) {
  static const RE2 form(R"(R(\d{0,9}|-1)/(?:(\d.*)/)?(P[\dYMWDTHS.]+)(?:/(\d.*))?)");
  std::array<std::string, 4> parts;
  auto& [count, from, every, until] = parts;
  if (!RE2::FullMatch(schedule.text, form, &count, &from, &every, &until)) return std::nullopt;
  const feel::Zone zone{schedule.time_zone};
  const auto period = feel::parse_period(every);
  const auto start =
      from.empty() && period ? moment_of(schedule.anchor, zone, *period) : read_date(from, zone);
  const auto last = read_date(until, zone);
  // Shorter cycles would keep the engine busy with one instance.
  if (!start || !period || (!until.empty() && !last) ||
      after_periods(*start, *period, 1) < start->time() + std::chrono::seconds(1)) {
    return std::nullopt;
  }
  const std::int64_t first = from.empty() ? 1 : 0;
  const auto repeats = count.empty() || count == "-1" ? std::int64_t{1} << 40 : std::stoll(count);
  return Cycle{*start, *period, first, first + repeats,
               last ? Occurrence(last->time()) : std::nullopt};
}

struct CronUntil {
  Cron cron;
  Occurrence until;

  Occurrence after(core::Time now, const feel::Zone& zone) const {
    auto moment = Moment::at(now, zone);
    moment.nanos = 0;
    // When clocks go back, a time that has rung comes round again, and maps to the past.
    while (const auto next = cron.next(moment.civil)) {
      moment.civil = *next;
      if (moment.time() > now)
        return until && moment.time() > *until ? std::nullopt : Occurrence(moment.time());
    }
    return std::nullopt;
  }
};

std::optional<CronUntil> read_cron(const Schedule& schedule) {
  static const RE2 form(R"((.*?)(?:/(\d{4}-.*))?)");
  std::string fields;
  std::string until;
  RE2::FullMatch(schedule.text, form, &fields, &until);
  const auto cron = Cron::parse(fields, schedule.quartz);
  const auto last = read_date(until, {schedule.time_zone});
  if (!cron || (!until.empty() && !last)) return std::nullopt;
  return CronUntil{*cron, last ? Occurrence(last->time()) : std::nullopt};
}

}  // namespace

core::Result<Occurrence> Schedule::first() const {
  const feel::Zone zone{time_zone};
  if (const auto period = feel::parse_period(text))
    return after_periods(moment_of(anchor, zone, *period), *period, 1);
  if (const auto date = read_date(text, zone)) return date->time();
  if (const auto cycle = read_cycle(*this)) return cycle->not_before(anchor);
  if (const auto cron = read_cron(*this)) return cron->after(anchor, zone);
  return core::fail(
      core::Fault::invalid,
      fmt::format("\"{:.80}\" is no date, duration, cycle of a second or more, or cron.", text));
}

Occurrence Schedule::next(core::Time now) const {
  if (const auto cycle = read_cycle(*this)) return cycle->not_before(now + core::Duration(1));
  const auto cron = read_cron(*this);
  return cron ? cron->after(now, {time_zone}) : std::nullopt;
}

std::optional<core::Duration> parse_duration(const std::string& text) {
  constexpr std::chrono::years longest(1000);
  const auto period = feel::parse_period(text);
  if (!period || text.starts_with('-')) return std::nullopt;
  return std::min<core::Duration>(after_periods(Moment::at({}, {}), *period, 1).time_since_epoch(),
                                  longest);
}

bool is_time_zone(const std::string& name) { return feel::find_zone(name).has_value(); }

}  // namespace workflow_runtime
