// A workbook stores dates and codes as numbers, which only their format tells apart.
#pragma once

#include <chrono>
#include <string>
#include <string_view>

namespace core {

struct NumberFormat {
  bool is_date = false;
  // As "000000" asks for.
  std::size_t digits_min = 0;
};

// `code` is "" for a format that is built in.
NumberFormat number_format(int id, std::string_view code);

// A date as "2027-03-20", "2027-03-20 17:00" or "17:00". Any other number in plain digits, with the
// zeros that its format puts first; but as "1.2e+17" if it is too long to have been kept exactly.
std::string number_text(double value, const NumberFormat& format, bool counts_from_1904);

}  // namespace core
