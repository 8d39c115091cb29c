// Reading one number out of words, and telling what it looks like.
#pragma once

#include <optional>

#include "intake/words.hpp"

namespace intake {

inline constexpr std::string_view booking_labels = " BK BKG BOOK BOOKING BILL BL HBL MBL LO ";
inline constexpr std::string_view container_labels = " CONT CONTAINER CNTR CONG ";
inline constexpr std::string_view seal_labels = " SEAL SEALS SIL XIU CHI ";

// Words read as one number, up to but not including word `end`.
struct Code {
  std::string number;
  std::size_t end;
  // False if it could begin or end elsewhere.
  bool plain = true;
};

// A container number of the right shape in up to four words, as in "seku 349170-3".
std::optional<Code> container_at(const Words& words, std::size_t at);

// Words joined with no space, with a digit among them; or with letters before a space, as in
// "ML-VN 0123456". It stops before a label, a container or a size. Never an amount or a time.
std::optional<Code> code_at(const Words& words, std::size_t at);

bool is_label(const Word& word);
bool is_phone_or_plate(const std::string& number);
// Whether it has a form in which a carrier numbers its bookings and B/Ls, or its seals. A hint for
// a number that nothing names, never a ground to refuse one.
bool looks_like_booking(const std::string& number);
bool looks_like_seal(const std::string& number);
// Letters that may stand apart from the digits of a booking, as in "EBKG 10293847".
bool is_carriers_prefix(const std::string& key);
// The ISO code, for a word such as "40HC" or "2x40HC".
std::optional<std::string> size_type_in(const std::string& key);

}  // namespace intake
