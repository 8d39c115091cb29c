// Dates, times and durations, as XML Schema writes them, with FEEL's "@Zone/Name".
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <cctz/civil_time.h>
#include <cctz/time_zone.h>

#include "core/base/clock.hpp"

namespace feel {

using Nanos = __int128;
inline constexpr Nanos nanos_per_second = 1'000'000'000;
inline constexpr Nanos nanos_per_day = 86'400 * nanos_per_second;

// A days-and-time duration.
struct Span {
  Nanos nanos = 0;
};

// A years-and-months duration.
struct Months {
  std::int64_t count = 0;
};

// A time zone's name, or else a fixed offset.
struct Zone {
  std::string name{};
  int offset_seconds = 0;

  bool operator==(const Zone&) const = default;
};

// Nothing unless the system's zone database has that name.
std::optional<Zone> find_zone(const std::string& name);

struct Moment {
  enum class Kind { date, time, date_time };

  Kind kind = Kind::date_time;
  // A date's clock is midnight, and a time's date 1970-01-01.
  cctz::civil_second civil{};
  int nanos = 0;
  // Nothing for a local time.
  std::optional<Zone> zone{};

  static Moment at(core::Time time, const Zone& zone);

  int offset_seconds() const;
  // Since 1970, counting a local time as UTC. A clock time that a zone skips is moved forward, and
  // one that it repeats is the first of the two.
  Nanos instant() const;
  core::Time time() const;

  // Drops what the kind does not have.
  Moment as(Kind other) const;

  // A span is exact. Months and days are added on the calendar, so a day can have 23 hours.
  Moment plus(Span span) const;
  Moment plus(Months months) const;
  Moment plus_days(std::int64_t days) const;
};

// These give nothing for a day or clock time that does not exist.
std::optional<Moment> make_date(std::int64_t year, std::int64_t month, std::int64_t day);
std::optional<Moment> make_time(std::int64_t hour, std::int64_t minute, Nanos second);
std::optional<Moment> parse_moment(std::string_view text);

// The parts of an ISO 8601 duration, all with its sign. Absent ones were not written.
struct Period {
  std::optional<std::int64_t> months;
  std::optional<std::int64_t> days;
  std::optional<Nanos> clock;
};
std::optional<Period> parse_period(std::string_view text);

std::string to_text(const Moment& moment);
std::string to_text(Span span);
std::string to_text(Months months);

}  // namespace feel
