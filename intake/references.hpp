// Finds booking, container and seal numbers in Vietnamese or English, with or without diacritics.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace intake {

struct TypedSeal {
  std::string number;
  // The container that it was typed with, or "" where the text does not make that plain.
  std::string container{};
  // False where the words could mean something else, or the number could begin or end elsewhere.
  bool sure = true;

  bool operator==(const TypedSeal&) const = default;
};

// All numbers are compact, and each stands once, in the order typed.
struct References {
  // For each number called a booking, what may be meant, likeliest first: "bk 1001" may be BK1001.
  std::vector<std::vector<std::string>> bookings;
  // As typed, whether or not they pass the check digit.
  std::vector<std::string> containers;
  std::vector<TypedSeal> seals;
  // As ISO codes.
  std::vector<std::string> size_types;
  // Numbers that nothing names. One of them may be a booking.
  std::vector<std::string> others;
};

References find_references(std::string_view text);

}  // namespace intake
