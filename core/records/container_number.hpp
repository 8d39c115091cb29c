// ISO 6346 container numbers, written in upper case with no separators.
#pragma once

#include <string_view>

namespace core {

// Three owner letters, U, J or Z, and seven digits.
bool has_container_shape(std::string_view number);

// Has the shape, and its last digit is the check digit of the rest. There is no function that
// computes the digit: one that was not read or typed proves nothing.
bool is_container_number(std::string_view number);

}  // namespace core
