// FEEL's operators. Where the types do not fit, the result is null.
#pragma once

#include "workflow_runtime/feel/value.hpp"

namespace feel {

using Operator = Value (*)(const Value&, const Value&);

// Negative, zero or positive; nothing if the two have no order.
std::optional<int> compare(const Value& a, const Value& b);

Value equal(const Value& a, const Value& b);
Value unequal(const Value& a, const Value& b);
Value less(const Value& a, const Value& b);
Value at_most(const Value& a, const Value& b);
Value greater(const Value& a, const Value& b);
Value at_least(const Value& a, const Value& b);

// Three-valued: anything that is no boolean counts as unknown.
Value both(const Value& a, const Value& b);
Value either(const Value& a, const Value& b);
Value opposite(const Value& a);

// `test` is a range, a list of tests, or a value to be equal to.
Value is_in(const Value& value, const Value& test);

// arithmetic.cpp
Value add(const Value& a, const Value& b);
Value subtract(const Value& a, const Value& b);
Value multiply(const Value& a, const Value& b);
Value divide(const Value& a, const Value& b);
Value power(const Value& a, const Value& b);
Value negate(const Value& a);

// members.cpp: a context's entry or a built-in property; of a list, that of each item.
Value member(const Value& of, const std::string& name);

// Seconds, exactly.
Decimal seconds_of(Span span);
std::optional<Span> span_of(Decimal seconds);

}  // namespace feel
