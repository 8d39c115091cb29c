#include "workflow_runtime/feel/operators.hpp"

namespace feel {
namespace {

Value date_member(const Moment& moment, const std::string& name) {
  if (name == "year") return number(moment.civil.year());
  if (name == "month") return number(moment.civil.month());
  if (name == "day") return number(moment.civil.day());
  if (name == "weekday")
    return number(static_cast<int>(cctz::get_weekday(cctz::civil_day(moment.civil))) + 1);
  return {};
}

Value time_member(const Moment& moment, const std::string& name) {
  if (name == "hour") return number(moment.civil.hour());
  if (name == "minute") return number(moment.civil.minute());
  if (name == "second")
    return seconds_of({moment.civil.second() * nanos_per_second + moment.nanos});
  if (name == "time offset" && moment.zone) return Span{moment.offset_seconds() * nanos_per_second};
  if (name == "timezone" && moment.zone && !moment.zone->name.empty()) return moment.zone->name;
  return {};
}

Value moment_member(const Moment& moment, const std::string& name) {
  auto found = moment.kind == Moment::Kind::time ? Value() : date_member(moment, name);
  return found.is_null() && moment.kind != Moment::Kind::date ? time_member(moment, name) : found;
}

Value span_member(Span span, const std::string& name) {
  const auto minutes = static_cast<std::int64_t>(span.nanos / nanos_per_second / 60);
  if (name == "days") return number(minutes / 60 / 24);
  if (name == "hours") return number(minutes / 60 % 24);
  if (name == "minutes") return number(minutes % 60);
  if (name == "seconds") return seconds_of({span.nanos % (60 * nanos_per_second)});
  return {};
}

Value range_member(const Range& range, const std::string& name) {
  if (name == "start") return range.start;
  if (name == "end") return range.end;
  if (name == "start included") return range.start_included;
  if (name == "end included") return range.end_included;
  return {};
}

}  // namespace

Value member(const Value& of, const std::string& name) {
  if (const auto* context = of.get<Context>()) {
    const auto* entry = find_entry(*context, name);
    return entry == nullptr ? Value() : *entry;
  }
  if (const auto* list = of.get<List>()) {
    List members;
    for (const auto& item : *list) members.push_back(member(item, name));
    return members;
  }
  if (const auto* moment = of.get<Moment>()) return moment_member(*moment, name);
  if (const auto* span = of.get<Span>()) return span_member(*span, name);
  if (const auto* range = of.get<Range>()) return range_member(*range, name);
  if (const auto* months = of.get<Months>()) {
    if (name == "years") return number(months->count / 12);
    if (name == "months") return number(months->count % 12);
  }
  return {};
}

}  // namespace feel
