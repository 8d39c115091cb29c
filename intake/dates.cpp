#include "intake/dates.hpp"

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include "core/base/text.hpp"
#include "intake/shape.hpp"

namespace intake {
namespace {

namespace chrono = std::chrono;
using Place = std::optional<std::size_t>;

std::optional<int> number_in(const std::string& digits) {
  const auto number = core::parse_integer(digits);
  return number ? std::optional(static_cast<int>(*number)) : std::nullopt;
}

// The place from 0 of a name of three letters in `names`.
int place_in(std::string_view names, const std::string& name) {
  return static_cast<int>(names.find(core::compact(name).substr(0, 3)) / 4);
}

// Reads the parts of one date, in whatever order they come. Each read_ takes its part only once,
// and returns where it ends.
class DateReader {
 public:
  DateReader(const Words& words, TypedDate& date) : words_(words), date_(date) {}

  std::size_t read(std::size_t start) {
    auto end = start;
    for (auto at = start; at == start || words_[at].gap == " " || words_[at].gap == " (";) {
      Place next;
      for (const auto part :
           {&DateReader::read_time, &DateReader::read_calendar_day, &DateReader::read_weekday,
            &DateReader::read_relative_day, &DateReader::read_part_of_day}) {
        if (!next) next = (this->*part)(at);
      }
      if (!next) break;
      end = *next;
      at = end + (words_[end].gap == " " && words_[end].is_in(" LUC NGAY AT ON ") ? 1 : 0);
    }
    if (date_.time >= chrono::hours(pm_hours_.first) &&
        date_.time < chrono::hours(pm_hours_.second))
      *date_.time += chrono::hours(12);
    return date_ == TypedDate{} ? start : end;
  }

 private:
  Place read_time(std::size_t at) {
    static const Shape clock(
        R"((\d\d?)(?:(?:h|g|:| giờ ?)([0-5]\d)(?:p|ph|h|:\d\d)?|h|g| giờ|( ?[ap]m))( rưỡi)?( ?[ap]m)?)");
    std::string hour;
    std::string minute;
    std::string half;
    std::array<std::string, 2> meridiem;
    const auto end =
        date_.time ? Place()
                   : clock.match(words_, at, &hour, &minute, meridiem.data(), &half, &meridiem[1]);
    if (!end || number_in(hour) > 24) return std::nullopt;
    const auto english = core::compact(meridiem[0] + meridiem[1]);
    if (english == "PM") pm_hours_ = {0, 12};
    date_.time = chrono::hours(*number_in(hour) % (english.empty() ? 25 : 12)) +
                 chrono::minutes(number_in(minute).value_or(half.empty() ? 0 : 30));
    return end;
  }

  Place read_part_of_day(std::size_t at) {
    static const Shape part("sáng|(trưa)|(chiều|tối)|(đêm|khuya)");
    std::string noon;
    std::string late;
    std::string night;
    const auto end = has_part_of_day_ ? Place() : part.match(words_, at, &noon, &late, &night);
    if (!end) return std::nullopt;
    // With no diacritics, "7h toi kho" is "at the warehouse at 7".
    if (words_[at].key == "TOI" && words_[at].is_ascii() &&
        !words_[*end].is_in(" NAY MAI QUA THU "))
      return std::nullopt;
    has_part_of_day_ = true;
    if (!noon.empty()) pm_hours_ = {1, 4};
    if (!late.empty()) pm_hours_ = {1, 12};
    if (!night.empty()) pm_hours_ = {7, 12};
    return end;
  }

  Place read_calendar_day(std::size_t at) {
    static const std::string name =
        "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|"
        "ober|ember)?";
    static const Shape iso(R"((20\d\d)[/-](\d\d)[/-](\d\d))");
    static const Shape whole(R"((\d\d?)[/.-](\d\d?)[/.-](20\d\d|\d\d))");
    static const Shape day_first(R"((\d\d?)(?:/| tháng )(\d\d?)(?: năm (20\d\d))?)");
    static const Shape named(R"((\d\d?)(?:st|nd|rd|th)?[ -]?)" + name + R"((?:[ -](20\d\d))?)");
    static const Shape name_first(name + R"( (\d\d?)(?:st|nd|rd|th)?(?:,? (20\d\d))?)");
    if (date_.day) return std::nullopt;
    std::string day;
    std::string month;
    std::string year;
    auto end = iso.match(words_, at, &year, &month, &day);
    for (const auto* shape : {&whole, &day_first, &named}) {
      if (!end) end = shape->match(words_, at, &day, &month, &year);
    }
    if (!end) end = name_first.match(words_, at, &month, &day, &year);
    if (!end) end = day_alone_at(at, day);
    if (!end) return std::nullopt;
    auto number = number_in(month);
    if (!number && !month.empty()) {
      // With no diacritics, "may" is also "how many" and "machine".
      if (month == "may") return std::nullopt;
      number = 1 + place_in("JAN FEB MAR APR MAY JUN JUL AUG SEP OCT NOV DEC", month);
    }
    if (number_in(day) < 1 || number_in(day) > 31 || number == 0 || number > 12)
      return std::nullopt;
    date_.day = number_in(day);
    date_.month = number;
    date_.year = number_in(year.size() == 2 ? "20" + year : year);
    return end;
  }

  // "ngày 14", but neither "3 ngày 2 đêm" nor "mỗi ngày 2 cont".
  Place day_alone_at(std::size_t at, std::string& day) const {
    static const Shape day_alone(R"(ngày (\d\d?))");
    const auto end = words_[at - 1].is_digits() ? Place() : day_alone.match(words_, at, &day);
    return end && !words_[*end].is_digits() && !words_[*end].is_in(" THANG CONT XE CHUYEN ")
               ? end
               : Place();
  }

  Place read_weekday(std::size_t at) {
    static const Shape weekday(
        R"((?:(next )|(this ))?(?:(?:thứ ?|t)([2-7])|thứ (hai|ba|tư|năm|sáu|bảy)|chủ nhật|cn|)"
        R"((sun|mon|tues|wednes|thurs|fri|satur)day)(?: (?:tuần )?(này)| tuần (sau|tới)| tuần (trước|rồi))?)");
    std::array<std::string, 8> groups;
    auto& [next, current, digit, spelt, english, this_week, next_week, last_week] = groups;
    const auto end = date_.weekday ? Place()
                                   : weekday.match(words_, at, &next, &current, &digit, &spelt,
                                                   &english, &this_week, &next_week, &last_week);
    if (!end) return std::nullopt;
    int day = number_in(digit).value_or(1) - 1;
    if (!spelt.empty()) day = place_in("    HAI BA  TU  NAM SAU BAY", spelt);
    if (!english.empty()) day = place_in("SUN MON TUE WED THU FRI SAT", english);
    date_.weekday = chrono::weekday(day);
    if (!current.empty() || !this_week.empty()) date_.weeks_ahead = 0;
    if (!next.empty() || !next_week.empty()) date_.weeks_ahead = 1;
    if (!last_week.empty()) date_.weeks_ahead = -1;
    return end;
  }

  Place read_relative_day(std::size_t at) {
    static const Shape day(
        "(hôm kia)|(hôm qua|hqua|yesterday)|(hôm nay|bữa nay|hnay|today|tonight)|(ngày "
        "mai|mai|tomorrow|tmr)|(ngày mốt|ngày kia)");
    static const Shape after_part_of_day("(kia)|(qua)|(nay)|(mai)|(mốt)");
    if (date_.days_ahead || is_named_mai(at)) return std::nullopt;
    // From two days ago to two days ahead.
    std::array<std::string, 5> days;
    const auto match = [&](const Shape& shape) {
      return std::apply([&](auto&... group) { return shape.match(words_, at, &group...); }, days);
    };
    auto end = match(day);
    // "chiều qua cảng" is "go to the port this afternoon".
    const bool goes = words_[at].key == "QUA" && words_[at + 1].is_in(" CANG KHO BAI DEPOT LAY ");
    if (!end && has_part_of_day_ && !goes) end = match(after_part_of_day);
    if (end)
      date_.days_ahead = std::ranges::find_if_not(days, &std::string::empty) - days.begin() - 2;
    return end;
  }

  // "chị Mai", "Hoàng Mai", "thương mại" with no diacritics.
  bool is_named_mai(std::size_t at) const {
    if (words_[at].key != "MAI" || at == 0 || words_[at].gap != " ") return false;
    return words_[at].typed == "Mai" || words_[at - 1].is_in(" THUONG KHUYEN THOAI ");
  }

  const Words& words_;
  TypedDate& date_;
  bool has_part_of_day_ = false;
  // From and before which hour a time is after noon: "1h trưa" is, and "1h đêm" is not.
  std::pair<int, int> pm_hours_{0, 0};
};

std::optional<chrono::sys_days> nearest_calendar_day(const TypedDate& date,
                                                     chrono::sys_days today) {
  const chrono::year_month_day now(today);
  std::optional<chrono::sys_days> nearest;
  for (const int step : {1, 0, -1}) {
    const auto month =
        date.month
            ? chrono::year(date.year.value_or(static_cast<int>(now.year()) + step)) / *date.month
            : now.year() / now.month() + chrono::months(step);
    const auto day = month / *date.day;
    if (day.ok() && (!nearest || abs(chrono::sys_days(day) - today) < abs(*nearest - today)))
      nearest = day;
  }
  return nearest;
}

std::optional<chrono::sys_days> day_meant(const TypedDate& date, chrono::sys_days today) {
  if (date.day) return nearest_calendar_day(date, today);
  if (date.days_ahead || !date.weekday) return today + chrono::days(date.days_ahead.value_or(0));
  if (!date.weeks_ahead) return today + (*date.weekday - chrono::weekday(today));
  const auto monday = today - (chrono::weekday(today) - chrono::Monday);
  return monday + chrono::weeks(*date.weeks_ahead) + (*date.weekday - chrono::Monday);
}

}  // namespace

std::size_t read_date(const Words& words, std::size_t at, TypedDate& date) {
  return DateReader(words, date).read(at);
}

std::optional<core::Time> resolve(const TypedDate& date, core::Time now,
                                  chrono::minutes utc_offset) {
  const auto day = day_meant(date, chrono::floor<chrono::days>(now + utc_offset));
  if (!day) return std::nullopt;
  return *day + date.time.value_or(chrono::minutes(0)) - utc_offset;
}

}  // namespace intake
