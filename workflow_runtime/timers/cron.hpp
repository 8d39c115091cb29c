#pragma once

#include <array>
#include <bitset>
#include <optional>
#include <string_view>

#include <cctz/civil_time.h>

namespace workflow_runtime {

// Six fields, from seconds to the day of the week; or five, with no seconds. Each is a list of
// values, ranges and steps. The day of the month may be L, the last.
class Cron {
 public:
  // Quartz, which Activiti and its heirs use, counts Sunday as 1. Everyone else counts it as 0
  // or 7.
  static std::optional<Cron> parse(std::string_view text, bool quartz);

  // The first clock time later than `after`. Nothing if there is none, as for 30 February.
  std::optional<cctz::civil_second> next(cctz::civil_second after) const;

 private:
  bool has_day(cctz::civil_day day) const;

  // Seconds, minutes, hours, days, months, days of the week from Sunday.
  std::array<std::bitset<60>, 6> fields_;
  bool last_day_ = false;
};

}  // namespace workflow_runtime
