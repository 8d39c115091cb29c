#include "workflow_runtime/feel/temporal.hpp"

#include <algorithm>
#include <array>
#include <filesystem>

#include <fmt/format.h>
#include <re2/re2.h>

#include "core/base/text.hpp"

namespace feel {
namespace {

constexpr std::int64_t year_max = 999'999'999;
constexpr cctz::civil_second unix_epoch(1970, 1, 1);

cctz::time_zone rules_of(const std::optional<Zone>& zone) {
  auto rules = cctz::fixed_time_zone(cctz::seconds(zone ? zone->offset_seconds : 0));
  if (zone && !zone->name.empty()) cctz::load_time_zone(zone->name, &rules);
  return rules;
}

Moment moment_at(Nanos instant, Moment::Kind kind, const std::optional<Zone>& zone) {
  const auto nanos = (instant % nanos_per_second + nanos_per_second) % nanos_per_second;
  const cctz::seconds seconds(static_cast<std::int64_t>((instant - nanos) / nanos_per_second));
  const auto civil = cctz::convert(cctz::time_point<cctz::seconds>(seconds), rules_of(zone));
  return Moment{Moment::Kind::date_time, civil, static_cast<int>(nanos), zone}.as(kind);
}

std::int64_t number_in(const std::string& digits) {
  return core::parse_integer(digits).value_or(0);
}

// `fraction` is the digits after the point.
Nanos seconds_in(const std::string& whole, std::string fraction) {
  fraction.resize(9, '0');
  return number_in(whole) * nanos_per_second + number_in(fraction);
}

std::string fraction_text(Nanos nanos) {
  auto text = fmt::format(".{:09}", static_cast<int>(nanos));
  text.erase(text.find_last_not_of('0') + 1);
  return nanos == 0 ? "" : text;
}

std::optional<Moment> parse_date(std::string_view text) {
  static const RE2 form(R"((-?(?:\d{4}|[1-9]\d{4,8}))-(\d\d)-(\d\d))");
  std::int64_t year = 0;
  int month = 0;
  int day = 0;
  if (!RE2::FullMatch(text, form, &year, &month, &day)) return std::nullopt;
  return make_date(year, month, day);
}

// 24:00:00 gives midnight of the second day of 1970.
std::optional<Moment> parse_time(std::string_view text) {
  static const RE2 form(
      R"((\d\d):(\d\d)(?::(\d\d)(?:\.(\d{1,9})\d*)?)?(?:([Zz])|([-+])(\d\d):([0-5]\d)(?::([0-5]\d))?|@(.+))?)");
  std::array<std::string, 10> parts;
  auto& [hour, minute, second, fraction, utc, sign, hours, minutes, seconds, name] = parts;
  if (!RE2::FullMatch(text, form, &hour, &minute, &second, &fraction, &utc, &sign, &hours, &minutes,
                      &seconds, &name)) {
    return std::nullopt;
  }
  const auto nanos = seconds_in(second, fraction);
  const bool day_end = hour == "24" && minute == "00" && nanos == 0;
  auto time = make_time(day_end ? 0 : number_in(hour), number_in(minute), nanos);
  const auto offset = number_in(hours) * 3600 + number_in(minutes) * 60 + number_in(seconds);
  if (!time || offset > std::int64_t{18} * 3600) return std::nullopt;
  if (day_end) time->civil += 86'400;
  if (!utc.empty() || !sign.empty()) {
    time->zone = Zone{"", static_cast<int>(sign == "-" ? -offset : offset)};
  }
  if (!name.empty()) time->zone = find_zone(name);
  return name.empty() || time->zone ? time : std::nullopt;
}

std::string zone_text(const Zone& zone) {
  if (!zone.name.empty()) return "@" + zone.name;
  if (zone.offset_seconds == 0) return "Z";
  const int size = std::abs(zone.offset_seconds);
  return fmt::format("{}{:02}:{:02}", zone.offset_seconds < 0 ? '-' : '+', size / 3600,
                     size / 60 % 60) +
         (size % 60 == 0 ? "" : fmt::format(":{:02}", size % 60));
}

std::string part_text(Nanos count, char unit) {
  return count == 0 ? "" : fmt::format("{}{}", count, unit);
}

}  // namespace

std::optional<Zone> find_zone(const std::string& name) {
  // cctz would open any path, and remembers every name that it is asked for.
  static const RE2 form(R"([A-Z][\w+-]{1,20}(/[A-Z][\w+-]{1,30}){0,2})");
  if (!RE2::FullMatch(name, form) ||
      !std::filesystem::is_regular_file("/usr/share/zoneinfo/" + name)) {
    return std::nullopt;
  }
  return Zone{name};
}

Moment Moment::at(core::Time time, const Zone& zone) {
  return moment_at(Nanos{core::unix_ms(time)} * 1'000'000, Kind::date_time, zone);
}

int Moment::offset_seconds() const {
  const auto rules = rules_of(zone);
  return rules.lookup(rules.lookup(civil).pre).offset;
}

Nanos Moment::instant() const {
  return rules_of(zone).lookup(civil).pre.time_since_epoch().count() * nanos_per_second + nanos;
}

core::Time Moment::time() const {
  // The years 1 to 9999, which is what the database and ISO 8601 can hold.
  const auto ms =
      std::clamp<Nanos>(instant() / 1'000'000, -62'135'596'800'000, 253'402'300'799'000);
  return core::from_unix_ms(static_cast<std::int64_t>(ms));
}

Moment Moment::as(Kind other) const {
  if (other == Kind::date) return {other, cctz::civil_day(civil)};
  if (other == Kind::time)
    return {other, unix_epoch + (civil - cctz::civil_second(cctz::civil_day(civil))), nanos, zone};
  return {other, civil, nanos, zone};
}

Moment Moment::plus(Span span) const { return moment_at(instant() + span.nanos, kind, zone); }

Moment Moment::plus(Months months) const {
  const auto month = cctz::civil_month(civil) + months.count;
  const int last_day = (cctz::civil_day(month + 1) - 1).day();
  return {kind,
          cctz::civil_second(month.year(), month.month(), std::min(civil.day(), last_day),
                             civil.hour(), civil.minute(), civil.second()),
          nanos, zone};
}

Moment Moment::plus_days(std::int64_t days) const {
  return {kind, civil + days * 86'400, nanos, zone};
}

std::optional<Moment> make_date(std::int64_t year, std::int64_t month, std::int64_t day) {
  if (year < -year_max || year > year_max || month < 1 || month > 12 || day < 1 || day > 31) {
    return std::nullopt;
  }
  const cctz::civil_second civil(year, month, day);
  if (civil.day() != day) return std::nullopt;
  return Moment{Moment::Kind::date, civil};
}

std::optional<Moment> make_time(std::int64_t hour, std::int64_t minute, Nanos second) {
  if (hour < 0 || hour > 23 || minute < 0 || minute > 59 || second < 0 ||
      second >= 60 * nanos_per_second) {
    return std::nullopt;
  }
  return moment_at((hour * Nanos{60} + minute) * 60 * nanos_per_second + second, Moment::Kind::time,
                   {});
}

std::optional<Moment> parse_moment(std::string_view text) {
  if (const auto time = parse_time(text)) return time->as(Moment::Kind::time);
  const auto mark = text.find('T');
  auto date = parse_date(text.substr(0, mark));
  if (mark == std::string_view::npos || !date) return date;
  const auto time = parse_time(text.substr(mark + 1));
  if (!time) return std::nullopt;
  return Moment{Moment::Kind::date_time, date->civil + (time->civil - unix_epoch), time->nanos,
                time->zone};
}

std::optional<Period> parse_period(std::string_view text) {
  static const RE2 form(R"((-?)P(?:(\d{1,10})Y)?(?:(\d{1,11})M)?(?:(\d{1,10})W)?(?:(\d{1,12})D)?)"
                        R"((?:T(?:(\d{1,12})H)?(?:(\d{1,14})M)?(?:(\d{1,16})(?:\.(\d*))?S)?)?)");
  std::array<std::string, 9> parts;
  auto& [minus, years, months, weeks, days, hours, minutes, seconds, fraction] = parts;
  if (text.ends_with('P') || text.ends_with('T') ||
      !RE2::FullMatch(text, form, &minus, &years, &months, &weeks, &days, &hours, &minutes,
                      &seconds, &fraction)) {
    return std::nullopt;
  }
  const int sign = minus.empty() ? 1 : -1;
  Period period;
  if (!years.empty() || !months.empty())
    period.months = sign * (number_in(years) * 12 + number_in(months));
  if (!weeks.empty() || !days.empty())
    period.days = sign * (number_in(weeks) * 7 + number_in(days));
  if (text.contains('T')) {
    period.clock =
        sign * ((number_in(hours) * Nanos{60} + number_in(minutes)) * 60 * nanos_per_second +
                seconds_in(seconds, fraction));
  }
  return period;
}

std::string to_text(const Moment& moment) {
  const auto& civil = moment.civil;
  auto date = fmt::format("{}{:04}-{:02}-{:02}", civil.year() < 0 ? "-" : "",
                          std::abs(civil.year()), civil.month(), civil.day());
  if (moment.kind == Moment::Kind::date) return date;
  const auto time =
      fmt::format("{:02}:{:02}:{:02}{}{}", civil.hour(), civil.minute(), civil.second(),
                  fraction_text(moment.nanos), moment.zone ? zone_text(*moment.zone) : "");
  return moment.kind == Moment::Kind::time ? time : date + "T" + time;
}

std::string to_text(Span span) {
  if (span.nanos == 0) return "PT0S";
  const auto size = span.nanos < 0 ? -span.nanos : span.nanos;
  const auto seconds = size / nanos_per_second;
  auto clock = part_text(seconds / 3600 % 24, 'H') + part_text(seconds / 60 % 60, 'M');
  if (size % (60 * nanos_per_second) != 0) {
    clock += fmt::format("{}{}S", seconds % 60, fraction_text(size % nanos_per_second));
  }
  return (span.nanos < 0 ? "-P" : "P") + part_text(seconds / 86'400, 'D') +
         (clock.empty() ? "" : "T" + clock);
}

std::string to_text(Months months) {
  if (months.count == 0) return "P0M";
  const auto size = std::abs(months.count);
  return (months.count < 0 ? "-P" : "P") + part_text(size / 12, 'Y') + part_text(size % 12, 'M');
}

}  // namespace feel
