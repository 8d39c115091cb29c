#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace feel {

enum class Rounding { floor, ceiling, down, up, half_even, half_up, half_down };

// An IEEE 754 decimal128 number: 34 digits, so 0.1 + 0.2 is 0.3. A result that is no number, as of
// a division by zero, is not finite.
class Decimal {
 public:
  Decimal(std::int64_t integer = 0);

  // Takes "-1.5" and "2e3".
  static std::optional<Decimal> parse(std::string_view text);

  bool is_finite() const;
  // Nothing unless it is whole and fits.
  std::optional<std::int64_t> integer() const;
  double to_double() const;
  // With no exponent and no trailing zeros.
  std::string text() const;

  Decimal operator-() const;
  Decimal operator+(Decimal other) const;
  Decimal operator-(Decimal other) const;
  Decimal operator*(Decimal other) const;
  Decimal operator/(Decimal other) const;
  bool operator==(Decimal other) const;
  std::partial_ordering operator<=>(Decimal other) const;

  // To `places` after the point, which may be negative.
  Decimal rounded(Rounding how, int places = 0) const;
  Decimal abs() const { return *this < 0 ? -*this : *this; }
  Decimal power(Decimal exponent) const;
  Decimal sqrt() const;
  Decimal exp() const;
  Decimal log() const;

 private:
  alignas(16) std::array<std::uint64_t, 2> bits_{};
};

}  // namespace feel
