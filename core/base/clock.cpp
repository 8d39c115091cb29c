#include "core/base/clock.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <sodium.h>

namespace core {

std::string iso(Time time) {
  const auto day = std::chrono::floor<std::chrono::days>(time);
  const std::chrono::year_month_day date(day);
  const std::chrono::hh_mm_ss clock(time - day);
  return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}.{:03}Z", static_cast<int>(date.year()),
                     static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()),
                     clock.hours().count(), clock.minutes().count(), clock.seconds().count(),
                     clock.subseconds().count());
}

Duration backoff(int failures) {
  const auto ceiling_ms = std::min(1000U << std::clamp(failures - 1, 0, 16), 300'000U);
  return Duration(ceiling_ms - randombytes_uniform(ceiling_ms / 2));
}

}  // namespace core
