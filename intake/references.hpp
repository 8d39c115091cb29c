// Finds booking, container and seal numbers in Vietnamese or English, with or without diacritics.
#pragma once

#include <string>
#include <string_view>
#include <vector>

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
  // As typed, whether or not they are whole or pass the check digit.
  std::vector<std::string> containers;
  std::vector<TypedSeal> seals;
  // As ISO codes.
  std::vector<std::string> size_types;
  // Numbers that nothing names. One of them may be a booking.
  std::vector<std::string> others;
  // It reads like a question, a denial or a correction, so its numbers may not be what is so.
  bool questions = false;
  // It is a booking number and nothing else.
  bool only_names_booking = false;
};

References find_references(std::string_view text);

}  // namespace intake
