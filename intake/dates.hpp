// Days and times as people type them: "14/3", "17h mai", "thứ 7 tuần sau", "3pm Friday".
#pragma once

#include <chrono>
#include <optional>

#include "core/base/clock.hpp"

namespace intake {

class Words;

// Only what was typed. At least one member is set.
struct TypedDate {
  std::optional<int> day{};
  std::optional<int> month{};
  std::optional<int> year{};
  // 1 for "mai", -1 for "hôm qua".
  std::optional<int> days_ahead{};
  std::optional<std::chrono::weekday> weekday{};
  // Of a weekday: 0 for "tuần này", 1 for "tuần sau". Weeks start on Monday.
  std::optional<int> weeks_ahead{};
  // Since midnight.
  std::optional<std::chrono::minutes> time{};

  bool operator==(const TypedDate&) const = default;
};

// The moment meant by someone who typed it at `now`, where clocks are `utc_offset` ahead of UTC.
// A missing year or month is the one that comes nearest to now, a bare weekday is the next such day
// or today, a bare time is today, and a bare day is its start. Nothing if there is no such day.
std::optional<core::Time> resolve(const TypedDate& date, core::Time now,
                                  std::chrono::minutes utc_offset);

// Reads the date that starts at word `at`. Returns where it ends: `at` if there is none.
std::size_t read_date(const Words& words, std::size_t at, TypedDate& date);

}  // namespace intake
