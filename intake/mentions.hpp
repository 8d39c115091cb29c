// The places in a text where it gives a number, an amount or a date.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "intake/dates.hpp"
#include "intake/words.hpp"

namespace intake {

enum class Kind {
  booking,
  doubtful_booking,
  likely_booking,
  container,
  seal,
  plate,
  plate_ending,
  amount,
  weight,
  quantity,
  date,
  // A number that nothing names.
  other,
  // A phone number, a tax code, a customs entry and the like.
  unrelated,
};

struct Mention {
  Kind kind;
  // Its words, with a label such as "cont". A second reading of another mention's words has none.
  std::size_t first;
  std::size_t end;
  // Compact. For a quantity, the ISO code.
  std::string number{};
  // Of a seal, as in TypedSeal.
  bool sure = true;
  std::string container{};
  // Of a booking or a doubtful one, as in TypedBooking.
  std::vector<std::string> spellings{};
  // VND, kg or a count.
  std::int64_t value = 0;
  TypedDate date{};
  bool withdrawn = false;
};

// In the order typed. No two share a word.
std::vector<Mention> find_mentions(const Words& words);

}  // namespace intake
