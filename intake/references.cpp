#include "intake/references.hpp"

#include <set>

#include "intake/reading.hpp"

namespace intake {

References find_references(std::string_view text) { return Reading(text).references(); }

std::vector<std::string> booking_numbers(const References& references) {
  std::vector<std::string> numbers;
  std::set<std::string_view> seen;
  const auto add = [&](const std::string& number) {
    if (seen.insert(number).second) numbers.push_back(number);
  };
  for (const auto& booking : references.bookings) {
    if (booking.sure && booking.spellings.front().find_first_of("0123456789") != std::string::npos)
      add(booking.spellings.front());
  }
  for (const auto& number : references.likely_bookings) add(number);
  return numbers;
}

}  // namespace intake
