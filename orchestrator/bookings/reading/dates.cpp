#include "orchestrator/bookings/reading/dates.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include "core/base/text.hpp"
#include "core/base/workbook/numbers.hpp"
#include "intake/dates.hpp"
#include "intake/words.hpp"

namespace orchestrator {
namespace {

constexpr std::string_view english_month =
    "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|"
    "ember)?";

int month_number(const std::string& text) {
  constexpr std::string_view names = "JAN FEB MAR APR MAY JUN JUL AUG SEP OCT NOV DEC";
  if (const auto number = core::parse_integer(text)) return static_cast<int>(*number);
  return static_cast<int>(names.find(core::compact(text)) / 4) + 1;
}

int year_number(const std::string& text) {
  return static_cast<int>(core::parse_integer(text.size() == 2 ? "20" + text : text).value_or(0));
}

// Takes the day out of `text`.
std::optional<CellDate> take_day(std::string& text) {
  using Form = CellDate::Form;
  // A year is not the hour that follows it.
  constexpr std::string_view year = R"((20\d\d|\d\d)(?:$|[\s,)]))";
  static const RE2 iso(R"(\b(20\d\d)[-/.](\d\d?)[-/.](\d\d?)(?:T|\b))");
  static const RE2 slashes(R"(\b(\d\d?) ?/ ?(\d\d?)(?: ?/ ?(\d{4}|\d\d))?\b)");
  static const RE2 others(R"(\b(\d\d?)[-.](\d\d?)(?:[-.](\d{4}|\d\d))?\b)");
  static const RE2 named(fmt::format(
      R"((?i)\b(\d\d?)(?:st|nd|rd|th)?[-/ ]?(?:{}|(?:th[aá]ng|thg) ?(\d\d?))\b(?:[-/, ]+(?:n[aă]m )?{})?)",
      english_month, year));
  static const RE2 name_first(
      fmt::format(R"((?i)\b{}[-. ]+(\d\d?)(?:st|nd|rd|th)?\b(?:[-, ]+{})?)", english_month, year));
  CellDate date;
  std::string month;
  std::string other_month;
  std::string years;
  const auto take = [&](const RE2& shape, Form form, auto*... parts) {
    date.form = form;
    return RE2::PartialMatch(text, shape, parts...) && RE2::Replace(&text, shape, " ");
  };
  // As a number, 20.10 is stored as 20.1.
  if (text.ends_with(".1") && text.size() <= 4) return std::nullopt;
  if (!take(iso, Form::iso, &years, &month, &date.day) &&
      !take(named, Form::words, &date.day, &month, &other_month, &years) &&
      !take(slashes, Form::numbers, &date.day, &month, &years) &&
      !take(name_first, Form::words, &month, &date.day, &years) &&
      !take(others, Form::numbers, &date.day, &month, &years)) {
    return std::nullopt;
  }
  date.month = month_number(month + other_month);
  date.year = year_number(years);
  if (date.year != 0 && (date.year < 2000 || date.year > 2099)) return std::nullopt;
  return date;
}

// False if the words say anything but a time of day and a weekday.
bool take_time(const std::string& text, std::optional<std::chrono::minutes>& time) {
  const intake::Words words(text);
  intake::TypedDate typed;
  for (std::size_t at = 0; at < words.size();) {
    const bool is_filler = words[at].is_in(" NGAY LUC TRUOC AT ON BY MON TUE WED THU FRI SAT SUN ");
    const auto end = intake::read_date(words, at, typed);
    if (end == at && !is_filler) return false;
    at = std::max(end, at + 1);
  }
  time = typed.time;
  return !typed.day && !typed.days_ahead;
}

}  // namespace

std::chrono::local_days CellDate::local_day() const {
  return std::chrono::local_days(std::chrono::year(year) / month / day);
}

std::string CellDate::text(std::chrono::minutes time_if_none) const {
  // "24h" is the end of its day.
  const auto minutes = std::min<long>(time.value_or(time_if_none).count(), 24 * 60 - 1);
  return fmt::format("{}-{:02}-{:02}T{:02}:{:02}{}", year, month, day, minutes / 60, minutes % 60,
                     offset.empty() ? "" : ":00" + offset);
}

std::optional<CellDate> read_cell_date(std::string text, bool counts_from_1904) {
  static const RE2 serial(R"((\d{5})(?:[.,](\d+))?)");
  static const RE2 machine_time(
      R"( *([01]\d|2[0-3]):([0-5]\d)(:\d\d)?(?:\.\d+)? ?(?:(Z)|([+-]\d\d):?(\d\d))?)");
  if (std::string whole, part; RE2::FullMatch(text, serial, &whole, &part)) {
    text = core::number_text(std::stod(whole + "." + part), {.is_date = true}, counts_from_1904);
  }
  auto date = take_day(text);
  if (!date || core::trim(text).empty()) return date;
  int hour = 0;
  int minute = 0;
  std::string second;
  std::string utc;
  std::string offset_hours;
  std::string offset_minutes;
  if (!RE2::FullMatch(text, machine_time, &hour, &minute, &second, &utc, &offset_hours,
                      &offset_minutes)) {
    return take_time(text, date->time) ? date : std::nullopt;
  }
  date->offset = offset_hours.empty() ? utc : offset_hours + ":" + offset_minutes;
  // 00:00:00 is how programs write a date that has no time.
  if (hour + minute > 0 || second.empty() || !date->offset.empty()) {
    date->time = std::chrono::minutes(hour * 60 + minute);
  }
  return date;
}

std::optional<std::chrono::minutes> read_cell_time(const std::string& text) {
  std::optional<std::chrono::minutes> time;
  return take_time(text, time) ? time : std::nullopt;
}

std::optional<CellDate> month_named(const std::string& text) {
  static const RE2 named(fmt::format(
      R"((?:^|[\s_(-])(?:(?:thang|thg|th|t)[ ._]?(\d\d?)|{})(?:[-/._, ]+(?:nam )?(20\d\d|2\d))?(?:$|[\s_)]))",
      english_month));
  static const RE2 month_first(R"((\d\d?)[-._ ](20\d\d))");
  static const RE2 year_first(R"((20\d\d)[-._ ](\d\d?))");
  const auto folded = core::fold(text);
  std::string number;
  std::string name;
  std::string year;
  if (!RE2::PartialMatch(folded, named, &number, &name, &year) &&
      !RE2::FullMatch(folded, month_first, &number, &year) &&
      !RE2::FullMatch(folded, year_first, &year, &number)) {
    return std::nullopt;
  }
  // "May" is also a garment maker.
  if (name == "may" && year.empty() && folded != name) return std::nullopt;
  const CellDate month{.day = 15, .month = month_number(number + name), .year = year_number(year)};
  return month.month >= 1 && month.month <= 12 ? std::optional(month) : std::nullopt;
}

}  // namespace orchestrator
