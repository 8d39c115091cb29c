// Dates in cells. What one means may depend on the rest of its file.
#pragma once

#include <span>

#include "orchestrator/bookings/booking_file.hpp"

namespace orchestrator {

struct CellDate {
  // "3/4" is in numbers, which either order may be meant by. A spreadsheet's own date is ISO.
  enum class Form { numbers, iso, words };

  Form form = Form::words;
  int day = 0;
  int month = 0;
  // 0 if it has none.
  int year = 0;
  std::optional<std::chrono::minutes> time{};
  // As "+07:00", or "" for the firm's own zone.
  std::string offset{};
  // Why it must be left out, or "".
  std::string doubt{};

  std::chrono::local_days local_day() const;
  // As core::Zone::parse takes it.
  std::string text(std::chrono::minutes time_if_none) const;
};

// "20/3/2027 17:00", "17h 20/3", "20-Mar-27", "2027-03-20" or the serial 46466. Numbers are taken
// day first until settle_dates has seen them.
std::optional<CellDate> read_cell_date(std::string text, bool counts_from_1904);

// "17h", "5:30 PM".
std::optional<std::chrono::minutes> read_cell_time(const std::string& text);

// The middle of the month that a tab's name or a title gives: "T3", "Tháng 3/2026", "March 2026".
std::optional<CellDate> month_named(const std::string& text);

// Takes all of a file's dates in the order of its rows. Gives each its day, month and year, or a
// doubt. Returns what it had to assume, or "".
std::string settle_dates(std::span<CellDate* const> dates, const ReadingOptions& options);

}  // namespace orchestrator
