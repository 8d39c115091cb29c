#include "workflow_runtime/feel/value.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

namespace feel {
namespace {

constexpr std::size_t weight_max = 4'000'000;
constexpr std::uint32_t value_depth_max = 100;
// Two thousand million years, the distance between the first and last dates.
constexpr std::int64_t years_max = 2'000'000'000;

std::string quoted_text(const Value& value) {
  const auto* text = value.get<std::string>();
  if (text == nullptr) return to_text(value);
  std::string quoted = "\"";
  for (const char c : *text) quoted.append(c == '"' || c == '\\' ? "\\" : "").push_back(c);
  return quoted + "\"";
}

std::string range_text(const Range& range) {
  if (range.test != Range::Test::interval) {
    return (range.test == Range::Test::equal ? "= " : "!= ") + quoted_text(*range.start);
  }
  if (!range.start) return (range.end_included ? "<= " : "< ") + quoted_text(*range.end);
  if (!range.end) return (range.start_included ? ">= " : "> ") + quoted_text(*range.start);
  return fmt::format("{}{}..{}{}", range.start_included ? '[' : '(', quoted_text(*range.start),
                     quoted_text(*range.end), range.end_included ? ']' : ')');
}

}  // namespace

void require_weight(std::size_t weight) {
  if (weight > weight_max) throw PastLimit("it makes a value over the limit of 4 MB");
}

Value::Value(Decimal number) {
  if (number.is_finite()) held_ = number;
}

Value::Value(const Moment& moment) {
  if (std::abs(moment.civil.year()) < years_max / 2) held_ = std::make_shared<const Moment>(moment);
}

Value::Value(Span span) {
  constexpr auto limit = nanos_per_day * 366 * years_max;
  if (span.nanos > -limit && span.nanos < limit) held_ = span;
}

Value::Value(Months months) {
  if (months.count > -12 * years_max && months.count < 12 * years_max) held_ = months;
}

Value::Value(std::string text) {
  require_weight(text.size());
  weight_ += text.size();
  held_ = std::make_shared<const std::string>(std::move(text));
}

Value::Value(List list) {
  for (const auto& item : list) include(item, 0);
  held_ = std::make_shared<const List>(std::move(list));
}

Value::Value(Context context) {
  for (const auto& [name, value] : context) include(value, name.size());
  held_ = std::make_shared<const Context>(std::move(context));
}

Value::Value(Range range) {
  include(range.start, 0);
  include(range.end, 0);
  held_ = std::make_shared<const Range>(std::move(range));
}

Value::Value(Function function) : held_(std::make_shared<const Function>(std::move(function))) {}

// Parts are shared, so a few steps could otherwise build what takes for ever to compare or print.
void Value::include(const Value& part, std::size_t extra_weight) {
  require_weight(extra_weight + weight_ + part.weight_);
  weight_ += part.weight_ + extra_weight;
  depth_ = std::max(depth_, part.depth_ + 1);
  if (depth_ > value_depth_max) throw PastLimit("it makes a value nested over 100 deep");
}

std::string_view Value::type() const {
  constexpr auto moments = std::to_array({"date", "time", "date and time"});
  constexpr auto others = std::to_array({"Null", "boolean", "number", "days and time duration",
                                         "years and months duration", "", "string", "list",
                                         "context", "range", "function"});
  const auto* moment = get<Moment>();
  return moment == nullptr ? others.at(held_.index()) : moments.at(static_cast<int>(moment->kind));
}

const Value* find_entry(const Context& context, std::string_view name) {
  const auto found = std::ranges::find(context, name, &Context::value_type::first);
  return found == context.end() ? nullptr : &found->second;
}

void put_entry(Context& context, const std::string& name, Value value) {
  const auto found = std::ranges::find(context, name, &Context::value_type::first);
  (found == context.end() ? context.emplace_back(name, Value()) : *found).second = std::move(value);
}

List as_list(const Value& value) {
  const auto* list = value.get<List>();
  return list == nullptr ? List{value} : *list;
}

std::string to_text(const Value& value) {
  if (const auto* text = value.get<std::string>()) return *text;
  if (const auto* truth = value.get<bool>()) return *truth ? "true" : "false";
  if (const auto* decimal = value.get<Decimal>()) return decimal->text();
  if (const auto* moment = value.get<Moment>()) return to_text(*moment);
  if (const auto* span = value.get<Span>()) return to_text(*span);
  if (const auto* months = value.get<Months>()) return to_text(*months);
  if (const auto* range = value.get<Range>()) return range_text(*range);
  std::string parts;
  const auto add = [&](const std::string& part) {
    parts.append(parts.empty() ? "" : ", ").append(part);
    require_weight(parts.size());
  };
  if (const auto* list = value.get<List>()) {
    for (const auto& item : *list) add(quoted_text(item));
    return "[" + parts + "]";
  }
  if (const auto* context = value.get<Context>()) {
    for (const auto& [name, entry] : *context) add(name + ": " + quoted_text(entry));
    return "{" + parts + "}";
  }
  return value.is_null() ? "null" : "function";
}

Value parse_temporal(std::string_view text) {
  const auto period = parse_period(text);
  if (!period) return parse_moment(text);
  if (!period->months)
    return Span{period->days.value_or(0) * nanos_per_day + period->clock.value_or(0)};
  return period->days || period->clock ? Value() : Months{*period->months};
}

}  // namespace feel
