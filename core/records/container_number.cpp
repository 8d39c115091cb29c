#include "core/records/container_number.hpp"

#include <algorithm>

namespace core {
namespace {

// Letters count from A = 10, skipping the multiples of 11.
int check_value(char c) {
  if (c <= '9') return c - '0';
  const int letter = c - 'A';
  return 10 + letter + (letter + 9) / 10;
}

}  // namespace

bool has_container_shape(std::string_view number) {
  return number.size() == 11 &&
         std::ranges::all_of(number.substr(0, 3), [](char c) { return c >= 'A' && c <= 'Z'; }) &&
         std::string_view("UJZ").contains(number[3]) &&
         std::ranges::all_of(number.substr(4), [](char c) { return c >= '0' && c <= '9'; });
}

bool is_container_number(std::string_view number) {
  if (!has_container_shape(number)) return false;
  int sum = 0;
  for (int i = 0; i < 10; ++i) sum += check_value(number[i]) << i;
  return sum % 11 % 10 == check_value(number[10]);
}

}  // namespace core
