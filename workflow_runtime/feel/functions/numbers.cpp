#include <algorithm>
#include <numeric>

#include "workflow_runtime/feel/functions/functions.hpp"

namespace feel {
namespace {

template <Rounding How>
Value round_number(const Arguments& a) {
  const auto scale = a.has(1) ? a.integer(1) : 0;
  if (scale < -6111 || scale > 6176) return {};
  return a.number(0).rounded(How, static_cast<int>(scale));
}

Decimal modulo(Decimal dividend, Decimal divisor) {
  return dividend - divisor * (dividend / divisor).rounded(Rounding::floor);
}

Value absolute(const Arguments& a) {
  const auto negated = negate(a[0]);
  return less(a[0], negated).is_true() || negated.is_null() ? negated : a[0];
}

Value read_number(const Arguments& a) {
  const auto separator = [&](std::size_t place, std::string_view allowed) {
    if (a[place].is_null()) return std::string();
    if (a.text(place).size() != 1 || !allowed.contains(a.text(place))) throw Mismatch();
    return a.text(place);
  };
  const auto grouping = separator(1, " ,.");
  const auto point = separator(2, ",.");
  if (!grouping.empty() && grouping == point) return {};
  auto text = a.text(0);
  if (!grouping.empty()) std::erase(text, grouping.front());
  if (!point.empty()) std::ranges::replace(text, point.front(), '.');
  return Decimal::parse(text);
}

// Sorted.
std::vector<Decimal> numbers_in(const Arguments& a) {
  std::vector<Decimal> numbers;
  for (const auto& item : a.items()) numbers.push_back(Arguments::required<Decimal>(item));
  std::ranges::sort(numbers);
  return numbers;
}

Decimal total_of(const std::vector<Decimal>& numbers) {
  return std::accumulate(numbers.begin(), numbers.end(), Decimal());
}

Value sum(const Arguments& a) { return a.items().empty() ? Value() : total_of(numbers_in(a)); }

Value product(const Arguments& a) {
  const auto numbers = numbers_in(a);
  if (numbers.empty()) return {};
  return std::accumulate(numbers.begin(), numbers.end(), Decimal(1), std::multiplies());
}

Value median(const Arguments& a) {
  const auto numbers = numbers_in(a);
  if (numbers.empty()) return {};
  return (numbers[(numbers.size() - 1) / 2] + numbers[numbers.size() / 2]) / 2;
}

Value standard_deviation(const Arguments& a) {
  const auto numbers = numbers_in(a);
  if (numbers.size() < 2) return {};
  const auto mean = total_of(numbers) / std::ssize(numbers);
  Decimal squares;
  for (const auto one : numbers) squares = squares + (one - mean) * (one - mean);
  return (squares / (std::ssize(numbers) - 1)).sqrt();
}

Value mode(const Arguments& a) {
  const auto numbers = numbers_in(a);
  List commonest;
  std::ptrdiff_t most = 0;
  for (auto run = numbers.begin(); run != numbers.end();) {
    const auto end = std::find_if(run, numbers.end(), [&](Decimal next) { return next != *run; });
    if (end - run > most) commonest.clear();
    most = std::max(most, end - run);
    if (end - run == most) commonest.emplace_back(*run);
    run = end;
  }
  return commonest;
}

}  // namespace

Builtins number_functions() {
  using A = const Arguments&;
  return {
      {"number", "from, grouping separator?, decimal separator?", read_number},
      {"decimal", "n, scale", round_number<Rounding::half_even>},
      {"floor", "n, scale?", round_number<Rounding::floor>},
      {"ceiling", "n, scale?", round_number<Rounding::ceiling>},
      {"round up", "n, scale?", round_number<Rounding::up>},
      {"round down", "n, scale?", round_number<Rounding::down>},
      {"round half up", "n, scale?", round_number<Rounding::half_up>},
      {"round half down", "n, scale?", round_number<Rounding::half_down>},
      {"abs", "n", absolute},
      {"modulo", "dividend, divisor",
       [](A a) -> Value { return modulo(a.number(0), a.number(1)); }},
      {"sqrt", "number", [](A a) -> Value { return a.number(0).sqrt(); }},
      {"log", "number", [](A a) -> Value { return a.number(0).log(); }},
      {"exp", "number", [](A a) -> Value { return a.number(0).exp(); }},
      {"odd", "number", [](A a) -> Value { return modulo(a.number(0), 2) == 1; }},
      {"even", "number", [](A a) -> Value { return modulo(a.number(0), 2) == 0; }},
      {"sum", "list, ...", sum},
      {"product", "list, ...", product},
      {"mean", "list, ...", [](A a) { return divide(sum(a), number(a.items().size())); }},
      {"median", "list, ...", median},
      {"stddev", "list, ...", standard_deviation},
      {"mode", "list, ...", mode},
  };
}

}  // namespace feel
