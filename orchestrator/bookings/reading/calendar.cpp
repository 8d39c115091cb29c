// What a file's dates mean, taken together.
#include <algorithm>
#include <ranges>
#include <set>

#include <fmt/core.h>

#include "orchestrator/bookings/reading/dates.hpp"

namespace orchestrator {
namespace {

using FileDates = std::span<CellDate* const>;
using std::chrono::days;
using std::chrono::local_days;

// Nothing is booked further ahead, so a date with no year that would be is last year's.
constexpr days booked_ahead_max(60);

bool reads_both_ways(const CellDate& date) {
  return date.day <= 12 && date.month <= 12 && date.day != date.month;
}

// A single date against the custom may be a slip, so it settles nothing.
std::optional<DateOrder> order_shown(FileDates dates) {
  std::set<std::pair<int, int>> day_first;
  std::set<std::pair<int, int>> month_first;
  for (const auto* date : dates) {
    if (date->form != CellDate::Form::numbers || (date->day > 12) == (date->month > 12)) continue;
    (date->day > 12 ? day_first : month_first).emplace(date->day, date->month);
  }
  if (day_first.empty() && month_first.empty()) return DateOrder::as_shown;
  if (day_first.size() > 2 * month_first.size()) return DateOrder::day_first;
  if (day_first.empty() && month_first.size() > 1) return DateOrder::month_first;
  return std::nullopt;
}

std::string settle_order(FileDates dates, DateOrder chosen) {
  const auto order = chosen == DateOrder::as_shown ? order_shown(dates) : chosen;
  std::string note;
  for (auto* date : dates) {
    if (date->form != CellDate::Form::numbers) continue;
    if (order == DateOrder::as_shown && note.empty() && reads_both_ways(*date)) {
      note = fmt::format(
          "No date shows whether day or month comes first, so {0}/{1} is read as day "
          "{0} of month {1}. If not, import with dates=month_first.",
          date->day, date->month);
    }
    if (!order && reads_both_ways(*date)) {
      date->doubt =
          "could be day first or month first, since other dates have the month first. "
          "Import with dates=day_first or dates=month_first";
    }
    if (order ? order == DateOrder::month_first : date->month > 12)
      std::swap(date->day, date->month);
  }
  return order == DateOrder::month_first && chosen != order ? "Dates are read with the month first."
                                                            : note;
}

int nearest_year(CellDate date, local_days to) {
  const int year = static_cast<int>(std::chrono::year_month_day(to).year());
  return std::ranges::min({year, year - 1, year + 1}, {}, [&](int one) {
    date.year = one;
    return abs(date.local_day() - to);
  });
}

// Rows are mostly kept in order, so each date lies near the one before it.
void settle_years(const std::vector<CellDate*>& dates, local_days today) {
  std::vector<CellDate*> bare;
  const auto anchor = std::ranges::find_if(dates, &CellDate::year);
  const bool is_anchored = anchor != dates.end();
  const auto follow = [&](auto&& run, local_days before) {
    for (auto* date : run) {
      if (date->year == 0) bare.emplace_back(date)->year = nearest_year(*date, before);
      before = date->local_day();
    }
  };
  const auto start = is_anchored ? (*anchor)->local_day() : today;
  follow(std::ranges::subrange(dates.begin(), anchor) | std::views::reverse, start);
  follow(std::ranges::subrange(anchor, dates.end()), start);
  if (bare.empty()) return;

  const auto latest_year = [&](const CellDate& date) {
    return nearest_year(date, today + booked_ahead_max - days(182));
  };
  const auto [first, last] = std::ranges::minmax(bare, {}, &CellDate::local_day);
  const bool is_in_order = last->local_day() - first->local_day() < days(500);
  const int shift = is_anchored ? 0 : latest_year(*last) - last->year;
  for (auto* date : bare) {
    date->year = is_in_order ? date->year + shift : latest_year(*date);
    if (date->local_day() > std::max(today, start) + days(182)) date->year = latest_year(*date);
  }
}

// A spreadsheet set to month first takes "3/4" for March 4, and leaves "20/4" as text. So its own
// dates all have a day up to 12, the typed ones none, and swapping brings the two together.
void doubt_swapped(const std::vector<CellDate*>& dates) {
  std::set<local_days> typed;
  for (const auto* date : dates) {
    const bool is_typed = date->form == CellDate::Form::numbers;
    if (is_typed && !date->time && date->day <= 12) return;
    if (date->form == CellDate::Form::iso && date->day > 12) return;
    if (is_typed && !date->time) typed.insert(date->local_day());
  }
  if (typed.empty()) return;
  const auto distance = [&](const CellDate& date) {
    const auto day = date.local_day();
    const auto after = typed.lower_bound(day);
    return std::min(after == typed.end() ? days::max() : *after - day,
                    after == typed.begin() ? days::max() : day - *std::prev(after));
  };
  for (auto* date : dates) {
    const CellDate swapped{.day = date->month, .month = date->day, .year = date->year};
    if (date->form == CellDate::Form::iso && distance(*date) > days(18) &&
        distance(swapped) <= days(18)) {
      date->doubt =
          "may have had its day and month swapped by the spreadsheet. Type it again, or "
          "import with dates=day_first to take it as it is";
    }
  }
}

}  // namespace

std::string settle_dates(FileDates dates, const ReadingOptions& options) {
  auto note = settle_order(dates, options.dates);
  std::vector<CellDate*> sound;
  const auto check = [](CellDate& date) {
    // With no year yet, 29/2 passes as in a leap year.
    const auto day = std::chrono::year(date.year) / date.month / date.day;
    if (!day.ok()) date.doubt = fmt::format("has no day {} in month {}", date.day, date.month);
    return date.doubt.empty();
  };
  std::ranges::copy_if(dates, std::back_inserter(sound), [&](auto* date) { return check(*date); });
  settle_years(sound, options.today);
  std::erase_if(sound, [&](auto* date) { return !check(*date); });
  if (options.dates == DateOrder::as_shown) doubt_swapped(sound);
  return note;
}

}  // namespace orchestrator
