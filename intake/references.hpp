// Finds the numbers, amounts and dates in Vietnamese or English, with or without diacritics.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "intake/dates.hpp"

namespace intake {

struct TypedBooking {
  // What may be meant, likeliest first: "bk 1001" may be BK1001.
  std::vector<std::string> spellings;
  // False where the words need not be a booking at all, as in "kho lô B12".
  bool sure = true;
};

struct TypedSeal {
  std::string number;
  // The container that it was typed with, or "" where the text does not make that plain.
  std::string container{};
  // False where the words could mean something else, or the number could begin or end elsewhere.
  bool sure = true;
};

// All numbers are compact, and each stands once, in the order typed.
struct References {
  std::vector<TypedBooking> bookings;
  // As typed, whether or not they are whole or pass the check digit. Only a letter O typed for a
  // zero is mended, and only if the check digit then passes.
  std::vector<std::string> containers;
  std::vector<TypedSeal> seals;
  // As ISO codes.
  std::vector<std::string> size_types;
  // Numbers that nothing names. One of them may be a booking.
  std::vector<std::string> others;
  // Those of `others` that look like a carrier's booking or B/L number.
  std::vector<std::string> likely_bookings;
  // Of tractors and trailers.
  std::vector<std::string> plates;
  // The last four or five digits of a plate, as in "xe 568.29".
  std::vector<std::string> plate_endings;
  // In VND. Amounts and weights may repeat.
  std::vector<std::int64_t> amounts;
  // In kg.
  std::vector<std::int64_t> weights;
  std::vector<TypedDate> dates;
  // How many containers of each ISO code. In "từ 2x40HC lên 3x40HC" only the second counts.
  std::map<std::string, int> quantities;
  // The containers and seals that the words plainly take back, as A in "B chứ ko phải A" or "đổi A
  // sang B". They stand in their own lists too; the rest of those lists is what is given instead.
  std::vector<std::string> withdrawn;
  // It reads like a question, a denial or a correction, so its numbers may not be what is so.
  bool questions = false;
  // It is a booking number and nothing else.
  bool only_names_booking = false;
};

References find_references(std::string_view text);

// The likeliest spelling of each sure booking, then the likely ones.
std::vector<std::string> booking_numbers(const References& references);

}  // namespace intake
