#include "core/base/zone.hpp"

#include <cctz/time_zone.h>

namespace core {
namespace {

// The library keeps the zones that it has loaded.
cctz::time_zone zone_named(const std::string& name) {
  cctz::time_zone zone;
  cctz::load_time_zone(name, &zone);
  return zone;
}

}  // namespace

std::chrono::minutes Zone::offset_at(Time time) const {
  return std::chrono::minutes(zone_named(name_).lookup(time).offset / 60);
}

std::chrono::local_days Zone::day_of(Time time) const {
  return std::chrono::local_days(
      std::chrono::floor<std::chrono::days>(time + offset_at(time)).time_since_epoch());
}

std::string Zone::show(Time time) const {
  return cctz::format("%H:%M %d/%m/%Y", time, zone_named(name_));
}

std::optional<Time> Zone::parse(const std::string& text) const {
  for (const char* format : {"%E4Y-%m-%dT%H:%M:%E*S%Ez", "%E4Y-%m-%dT%H:%M", "%E4Y-%m-%d %H:%M"}) {
    if (Time time; cctz::parse(format, text, zone_named(name_), &time)) return time;
  }
  return std::nullopt;
}

Time Zone::next(Time time, std::chrono::minutes time_of_day) const {
  const auto zone = zone_named(name_);
  const auto on = [&](cctz::civil_day day) -> Time {
    return cctz::convert(cctz::civil_minute(day) + time_of_day.count(), zone);
  };
  const cctz::civil_day today(cctz::convert(time, zone));
  return on(today) >= time ? on(today) : on(today + 1);
}

}  // namespace core
