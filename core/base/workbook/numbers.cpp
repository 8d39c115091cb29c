#include "core/base/workbook/numbers.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>
#include <re2/re2.h>

namespace core {
namespace {

std::string serial_text(double serial, bool counts_from_1904) {
  namespace chrono = std::chrono;
  const chrono::minutes since(std::llround(serial * 24 * 60));
  const auto days = chrono::floor<chrono::days>(since);
  const auto minutes = (since - days).count();
  auto time = fmt::format("{:02}:{:02}", minutes / 60, minutes % 60);
  if (days.count() == 0) return time;
  // The 30th, since the 1900 system takes 1900 for a leap year.
  const auto start = counts_from_1904 ? chrono::year(1904) / 1 / 1 : chrono::year(1899) / 12 / 30;
  const chrono::year_month_day day(chrono::sys_days(start) + days);
  return fmt::format("{}-{:02}-{:02}{}", static_cast<int>(day.year()),
                     static_cast<unsigned>(day.month()), static_cast<unsigned>(day.day()),
                     minutes == 0 ? "" : " " + time);
}

}  // namespace

NumberFormat number_format(int id, std::string_view code) {
  if (code.empty()) {
    const auto within = [&](int first, int last) { return id >= first && id <= last; };
    return {.is_date = within(14, 22) || within(27, 36) || within(45, 47) || within(50, 58)};
  }
  static const RE2 literal(R"("[^"]*"|\[[^\]]*\]|[\\_*].|;.*)");
  std::string rest(code);
  RE2::GlobalReplace(&rest, literal, "");
  if (rest.find_first_not_of('0') == std::string::npos) {
    return {.digits_min = std::min<std::size_t>(rest.size(), 40)};
  }
  return {.is_date = rest.find_first_of("dmyhDMYH") != std::string::npos};
}

std::string number_text(double value, const NumberFormat& format, bool counts_from_1904) {
  // A booking number in a cell that once held a date is no date.
  constexpr double serial_max = 100'000;
  if (format.is_date && value >= 0 && value < serial_max) {
    return serial_text(value, counts_from_1904);
  }
  // Spreadsheets keep 15 digits, which also hides what a sum has lost in binary.
  return fmt::format("{:0{}.15g}", value, std::max<std::size_t>(format.digits_min, 1));
}

}  // namespace core
