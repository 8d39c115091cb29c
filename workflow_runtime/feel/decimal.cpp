#include "workflow_runtime/feel/decimal.hpp"

#include <bit>
#include <utility>

#include <bid_conf.h>
#include <bid_functions.h>
#include <re2/re2.h>

namespace feel {
namespace {

BID_UINT128 raw(Decimal number) { return std::bit_cast<BID_UINT128>(number); }

// The library reports through flags what we read from the result itself.
template <class Function, class... Arguments>
auto call(Function function, Arguments... arguments) {
  _IDEC_flags ignored = 0;
  return function(arguments..., &ignored);
}

template <class Function, class... Arguments>
Decimal exactly(Function function, Arguments... arguments) {
  return std::bit_cast<Decimal>(call(function, arguments...));
}

template <class Function, class... Arguments>
Decimal nearest(Function function, Arguments... arguments) {
  return exactly(function, arguments..., _IDEC_round{BID_ROUNDING_TO_NEAREST});
}

Decimal whole(Decimal number, Rounding how) {
  const auto down = exactly(bid128_round_integral_zero, raw(number));
  switch (how) {
    case Rounding::floor:
      return exactly(bid128_round_integral_negative, raw(number));
    case Rounding::ceiling:
      return exactly(bid128_round_integral_positive, raw(number));
    case Rounding::down:
      return down;
    case Rounding::up:
      return whole(number, number < 0 ? Rounding::floor : Rounding::ceiling);
    case Rounding::half_even:
      return exactly(bid128_round_integral_nearest_even, raw(number));
    case Rounding::half_up:
      return exactly(bid128_round_integral_nearest_away, raw(number));
    case Rounding::half_down:
      return (number - down).abs() * 2 == 1 ? down : whole(number, Rounding::half_up);
  }
  std::unreachable();
}

}  // namespace

Decimal::Decimal(std::int64_t integer)
    : bits_(std::bit_cast<decltype(bits_)>(bid128_from_int64(integer))) {}

std::optional<Decimal> Decimal::parse(std::string_view text) {
  static const RE2 form(R"(-?(\d+(\.\d+)?|\.\d+)([eE][-+]?\d{1,5})?)");
  if (!RE2::FullMatch(text, form)) return std::nullopt;
  return nearest(bid128_from_string, std::string(text).data());
}

bool Decimal::is_finite() const { return bid128_isFinite(raw(*this)); }

std::optional<std::int64_t> Decimal::integer() const {
  const std::int64_t value = call(bid128_to_int64_int, raw(*this));
  return *this == value ? std::optional(value) : std::nullopt;
}

double Decimal::to_double() const {
  return call(bid128_to_binary64, raw(*this), _IDEC_round{BID_ROUNDING_TO_NEAREST});
}

std::string Decimal::text() const {
  if (*this == 0) return "0";
  // The library writes a sign, the digits, "E" and the exponent.
  std::array<char, 64> buffer{};
  call(bid128_to_string, buffer.data(), raw(*this));
  const std::string written = buffer.data();
  const auto mark = written.find('E');
  auto digits = written.substr(1, mark - 1);
  auto exponent = std::stoi(written.substr(mark + 1));
  for (; digits.ends_with('0'); ++exponent) digits.pop_back();
  if (exponent >= 0) {
    digits.append(exponent, '0');
  } else {
    digits.insert(0, std::max<std::ptrdiff_t>(0, 1 - exponent - std::ssize(digits)), '0');
    digits.insert(digits.size() + exponent, ".");
  }
  return written.starts_with('-') ? "-" + digits : digits;
}

Decimal Decimal::operator-() const { return std::bit_cast<Decimal>(bid128_negate(raw(*this))); }
Decimal Decimal::operator+(Decimal other) const {
  return nearest(bid128_add, raw(*this), raw(other));
}
Decimal Decimal::operator-(Decimal other) const {
  return nearest(bid128_sub, raw(*this), raw(other));
}
Decimal Decimal::operator*(Decimal other) const {
  return nearest(bid128_mul, raw(*this), raw(other));
}
Decimal Decimal::operator/(Decimal other) const {
  return nearest(bid128_div, raw(*this), raw(other));
}
bool Decimal::operator==(Decimal other) const {
  return call(bid128_quiet_equal, raw(*this), raw(other));
}

std::partial_ordering Decimal::operator<=>(Decimal other) const {
  if (*this == other) return std::partial_ordering::equivalent;
  if (call(bid128_quiet_less, raw(*this), raw(other))) return std::partial_ordering::less;
  return call(bid128_quiet_less, raw(other), raw(*this)) ? std::partial_ordering::greater
                                                         : std::partial_ordering::unordered;
}

Decimal Decimal::rounded(Rounding how, int places) const {
  const auto shifted = nearest(bid128_scalbn, raw(*this), places);
  // With that many places there is nothing to round.
  if (!shifted.is_finite()) return *this;
  return nearest(bid128_scalbn, raw(whole(shifted, how)), -places);
}

Decimal Decimal::power(Decimal exponent) const {
  return nearest(bid128_pow, raw(*this), raw(exponent));
}
Decimal Decimal::sqrt() const { return nearest(bid128_sqrt, raw(*this)); }
Decimal Decimal::exp() const { return nearest(bid128_exp, raw(*this)); }
Decimal Decimal::log() const { return nearest(bid128_log, raw(*this)); }

}  // namespace feel
