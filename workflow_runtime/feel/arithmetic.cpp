#include "workflow_runtime/feel/operators.hpp"

namespace feel {
namespace {

constexpr std::int64_t billion = 1'000'000'000;

Value shifted(const Moment& moment, const Value& by) {
  if (const auto* span = by.get<Span>()) return moment.plus(*span);
  const auto* months = by.get<Months>();
  return months == nullptr || moment.kind == Moment::Kind::time ? Value() : moment.plus(*months);
}

Value between(Moment later, Moment earlier) {
  if ((later.kind == Moment::Kind::time) != (earlier.kind == Moment::Kind::time)) return {};
  // A date counts as midnight in UTC.
  for (auto* moment : {&later, &earlier}) {
    if (moment->kind == Moment::Kind::date) moment->zone = Zone();
  }
  if (later.zone.has_value() != earlier.zone.has_value()) return {};
  return Span{later.instant() - earlier.instant()};
}

// A number, or a duration in its own unit.
std::optional<Decimal> amount_of(const Value& value) {
  if (const auto* span = value.get<Span>()) return seconds_of(*span);
  if (const auto* months = value.get<Months>()) return months->count;
  if (const auto* decimal = value.get<Decimal>()) return *decimal;
  return std::nullopt;
}

// The amount, as a value of the model's type.
Value like(const Value& model, Decimal amount) {
  if (model.get<Span>() != nullptr) return span_of(amount);
  if (model.get<Months>() == nullptr) return amount;
  const auto months = amount.rounded(Rounding::down).integer();
  return months ? Months{*months} : Value();
}

}  // namespace

Decimal seconds_of(Span span) {
  return Decimal(static_cast<std::int64_t>(span.nanos / billion)) +
         Decimal(static_cast<std::int64_t>(span.nanos % billion)) / billion;
}

std::optional<Span> span_of(Decimal seconds) {
  const auto whole = seconds.rounded(Rounding::down).integer();
  if (!whole) return std::nullopt;
  return Span{*whole * nanos_per_second +
              ((seconds - *whole) * billion).rounded(Rounding::half_even).integer().value_or(0)};
}

Value add(const Value& a, const Value& b) {
  if (const auto* moment = a.get<Moment>()) return shifted(*moment, b);
  if (const auto* moment = b.get<Moment>()) return shifted(*moment, a);
  if (a.type() != b.type()) return {};
  if (const auto* text = a.get<std::string>()) return *text + *b.get<std::string>();
  const auto amount = amount_of(a);
  return amount ? like(a, *amount + *amount_of(b)) : Value();
}

Value subtract(const Value& a, const Value& b) {
  const auto* later = a.get<Moment>();
  const auto* earlier = b.get<Moment>();
  return later != nullptr && earlier != nullptr ? between(*later, *earlier) : add(a, negate(b));
}

Value multiply(const Value& a, const Value& b) {
  const auto* factor = b.get<Decimal>();
  if (factor == nullptr) return a.get<Decimal>() == nullptr ? Value() : multiply(b, a);
  const auto amount = amount_of(a);
  return amount ? like(a, *amount * *factor) : Value();
}

Value divide(const Value& a, const Value& b) {
  const auto amount = amount_of(a);
  if (!amount) return {};
  if (a.type() == b.type()) return *amount / *amount_of(b);
  const auto* divisor = b.get<Decimal>();
  return divisor == nullptr ? Value() : like(a, *amount / *divisor);
}

Value power(const Value& a, const Value& b) {
  const auto* base = a.get<Decimal>();
  const auto* exponent = b.get<Decimal>();
  return base == nullptr || exponent == nullptr ? Value() : base->power(*exponent);
}

Value negate(const Value& a) { return multiply(a, number(-1)); }

}  // namespace feel
