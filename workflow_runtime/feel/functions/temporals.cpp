#include <array>

#include "workflow_runtime/feel/functions/functions.hpp"

namespace feel {
namespace {

using MomentKind = Moment::Kind;

const Moment& with_date(const Arguments& a, std::size_t place) {
  const auto& moment = a.as<Moment>(place);
  if (moment.kind == MomentKind::time) throw Mismatch();
  return moment;
}

cctz::civil_day day_of(const Arguments& a) { return cctz::civil_day(with_date(a, 0).civil); }

template <MomentKind Kind>
Value moment_from_text(const Arguments& a) {
  const auto moment = parse_moment(a.text(0));
  const bool fits = moment && (moment->kind == Kind ||
                               (Kind == MomentKind::date_time && moment->kind == MomentKind::date));
  return fits ? moment->as(Kind) : Value();
}

Value time_from_moment(const Arguments& a) {
  auto moment = a.as<Moment>(0);
  if (moment.kind == MomentKind::date) moment.zone = Zone();
  return moment.as(MomentKind::time);
}

Value time_from_parts(const Arguments& a) {
  const auto second = span_of(a.number(2));
  auto time = second ? make_time(a.integer(0), a.integer(1), second->nanos) : std::nullopt;
  if (!time || a[3].is_null()) return time;
  const auto offset = a.as<Span>(3).nanos;
  if (offset <= -nanos_per_day || offset >= nanos_per_day) return {};
  time->zone = Zone{"", static_cast<int>(offset / nanos_per_second)};
  return time;
}

Value join_date_and_time(const Arguments& a) {
  const auto& time = a.as<Moment>(1);
  if (time.kind != MomentKind::time) return {};
  return time.as(MomentKind::date_time).plus_days(day_of(a) - cctz::civil_day(time.civil));
}

Value duration_from_text(const Arguments& a) {
  return a.text(0).contains('P') && !parse_moment(a.text(0)) ? parse_temporal(a.text(0)) : Value();
}

// Whole months, by the calendar.
Value months_between(const Arguments& a) {
  const auto from = with_date(a, 0).civil;
  const auto to = with_date(a, 1).civil;
  auto count = cctz::civil_month(to) - cctz::civil_month(from);
  if (count > 0 && to.day() < from.day()) --count;
  if (count < 0 && to.day() > from.day()) ++count;
  return Months{count};
}

// As ISO 8601 counts: a week belongs to the year of its Thursday.
Value week_of_year(const Arguments& a) {
  const auto thursday = cctz::next_weekday(day_of(a) - 4, cctz::weekday::thursday);
  return number((cctz::get_yearday(thursday) + 6) / 7);
}

Value day_name(const Arguments& a) {
  constexpr auto names =
      std::to_array({"Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"});
  return std::string(names.at(static_cast<int>(cctz::get_weekday(day_of(a)))));
}

Value month_name(const Arguments& a) {
  constexpr auto names =
      std::to_array({"January", "February", "March", "April", "May", "June", "July", "August",
                     "September", "October", "November", "December"});
  return std::string(names.at(day_of(a).month() - 1));
}

// Unlike "=", this tells one instant in two zones apart.
Value is_same(const Arguments& a) {
  const auto* one = a.all()[0].get<Moment>();
  const auto* other = a.has(1) ? a.all()[1].get<Moment>() : nullptr;
  return equal(a[0], a[1]).is_true() && (one == nullptr || one->zone == other->zone);
}

}  // namespace

Builtins temporal_functions() {
  using A = const Arguments&;
  return {
      {"date", "from", moment_from_text<MomentKind::date>},
      {"date", "from", [](A a) -> Value { return with_date(a, 0).as(MomentKind::date); }},
      {"date", "year, month, day",
       [](A a) -> Value { return make_date(a.integer(0), a.integer(1), a.integer(2)); }},
      {"time", "from", moment_from_text<MomentKind::time>},
      {"time", "from", time_from_moment},
      {"time", "hour, minute, second, offset?", time_from_parts},
      {"date and time", "from", moment_from_text<MomentKind::date_time>},
      {"date and time", "date, time", join_date_and_time},
      {"duration", "from", duration_from_text},
      {"years and months duration", "from, to", months_between},
      {"now", "", [](A a) -> Value { return a.evaluation.now(); }},
      {"today", "", [](A a) -> Value { return a.evaluation.now().as(MomentKind::date); }},
      {"day of year", "date", [](A a) { return number(cctz::get_yearday(day_of(a))); }},
      {"day of week", "date", day_name},
      {"month of year", "date", month_name},
      {"week of year", "date", week_of_year},
      {"is", "value1, value2?", is_same},
  };
}

}  // namespace feel
