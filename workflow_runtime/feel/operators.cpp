#include "workflow_runtime/feel/operators.hpp"

#include <algorithm>

namespace feel {
namespace {

template <class T>
int order_of(const T& a, const T& b) {
  return static_cast<int>(a > b) - static_cast<int>(a < b);
}

bool same(const Value& a, const Value& b) { return equal(a, b).is_true(); }

bool same_end(const std::optional<Value>& a, const std::optional<Value>& b) {
  return a.has_value() == b.has_value() && same(a, b);
}

bool same_range(const Range& a, const Range& b) {
  return same_end(a.start, b.start) && same_end(a.end, b.end) && a.test == b.test &&
         a.start_included == b.start_included && a.end_included == b.end_included;
}

bool same_context(const Context& a, const Context& b) {
  const auto by_name = [](Context context) {
    std::ranges::sort(context, {}, &Context::value_type::first);
    return context;
  };
  return std::ranges::equal(by_name(a), by_name(b), [](const auto& one, const auto& other) {
    return one.first == other.first && same(one.second, other.second);
  });
}

Value in_range(const Value& value, const Range& range) {
  if (range.test == Range::Test::equal) return equal(value, *range.start);
  if (range.test == Range::Test::unequal) return unequal(value, *range.start);
  const auto above =
      range.start ? (range.start_included ? at_least : greater)(value, *range.start) : true;
  const auto below = range.end ? (range.end_included ? at_most : less)(value, *range.end) : true;
  return above.is_null() || below.is_null() ? Value() : both(above, below);
}

}  // namespace

std::optional<int> compare(const Value& a, const Value& b) {
  if (a.type() != b.type()) return std::nullopt;
  if (const auto* decimal = a.get<Decimal>()) return order_of(*decimal, *b.get<Decimal>());
  if (const auto* text = a.get<std::string>()) return order_of(*text, *b.get<std::string>());
  if (const auto* span = a.get<Span>()) return order_of(span->nanos, b.get<Span>()->nanos);
  if (const auto* months = a.get<Months>()) return order_of(months->count, b.get<Months>()->count);
  const auto* moment = a.get<Moment>();
  // A local time could be any instant.
  if (moment == nullptr || moment->zone.has_value() != b.get<Moment>()->zone.has_value()) {
    return std::nullopt;
  }
  return order_of(moment->instant(), b.get<Moment>()->instant());
}

Value equal(const Value& a, const Value& b) {
  if (a.is_null() || b.is_null()) return a.is_null() && b.is_null();
  if (a.type() != b.type()) return {};
  if (const auto* truth = a.get<bool>()) return *truth == *b.get<bool>();
  if (const auto* list = a.get<List>()) return std::ranges::equal(*list, *b.get<List>(), same);
  if (const auto* context = a.get<Context>()) return same_context(*context, *b.get<Context>());
  if (const auto* range = a.get<Range>()) return same_range(*range, *b.get<Range>());
  if (const auto* function = a.get<Function>()) return function == b.get<Function>();
  const auto order = compare(a, b);
  return order ? Value(*order == 0) : Value();
}

Value unequal(const Value& a, const Value& b) { return opposite(equal(a, b)); }

Value less(const Value& a, const Value& b) {
  const auto order = compare(a, b);
  return order ? Value(*order < 0) : Value();
}

Value greater(const Value& a, const Value& b) { return less(b, a); }
Value at_most(const Value& a, const Value& b) { return opposite(less(b, a)); }
Value at_least(const Value& a, const Value& b) { return opposite(less(a, b)); }

Value opposite(const Value& a) { return a.get<bool>() == nullptr ? Value() : Value(!a.is_true()); }

Value either(const Value& a, const Value& b) {
  if (a.is_true() || b.is_true()) return true;
  return a.get<bool>() != nullptr && b.get<bool>() != nullptr ? Value(false) : Value();
}

Value both(const Value& a, const Value& b) { return opposite(either(opposite(a), opposite(b))); }

Value is_in(const Value& value, const Value& test) {
  if (const auto* range = test.get<Range>()) return in_range(value, *range);
  const auto* list = test.get<List>();
  if (list == nullptr) return equal(value, test);
  return same(value, test) || std::ranges::any_of(*list, [&](const Value& item) {
           return item.get<Range>() == nullptr ? same(value, item) : is_in(value, item).is_true();
         });
}

}  // namespace feel
