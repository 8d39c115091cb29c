#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/base/clock.hpp"

namespace core {

// Wall-clock time where a tenant works. An unknown name gives UTC.
class Zone {
 public:
  explicit Zone(std::string name = "UTC") : name_(std::move(name)) {}

  std::chrono::minutes offset_at(Time time) const;
  std::chrono::local_days day_of(Time time) const;

  // As people here write it: "17:00 20/03/2027".
  std::string show(Time time) const;

  // RFC 3339; or, in this zone, "2027-03-20 17:00" or "2027-03-20T17:00".
  std::optional<Time> parse(const std::string& text) const;

  // The first moment from `time` on at which the clock shows that time of day.
  Time next(Time time, std::chrono::minutes time_of_day) const;

 private:
  std::string name_;
};

}  // namespace core
