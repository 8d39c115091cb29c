#pragma once

#include <optional>
#include <string>

#include "core/base/clock.hpp"
#include "core/base/result.hpp"

namespace workflow_runtime {

// When a timer rings. Each occurrence is computed from the anchor, so none drifts.
//
//   2027-03-01T08:00:00+07:00   a date; with "[Zone/Name]", or no offset, in that or the given zone
//   P1DT2H                      a duration. Days and months are on the calendar, and hours exact
//   R5/PT10S, R/START/P1D/END   a cycle, perhaps endless, perhaps with a start and an end
//   0 0 8 * * MON-FRI           cron, perhaps with /END
struct Schedule {
  std::string text;
  // When the timer was set.
  core::Time anchor{};
  std::string time_zone{};
  bool quartz = false;

  // A date or duration that is already past rings at once. Nothing for a cycle that is over.
  core::Result<std::optional<core::Time>> first() const;

  // The occurrence after one that rang at `now`. Those missed meanwhile count as that one.
  std::optional<core::Time> next(core::Time now) const;
};

// An ISO 8601 duration that is not negative, counting a day as 24 hours.
std::optional<core::Duration> parse_duration(const std::string& text);

bool is_time_zone(const std::string& name);

}  // namespace workflow_runtime
