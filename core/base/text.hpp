#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace core {

// Valid UTF-8 with no NUL: what the database can store. The functions below need such text.
bool is_text(std::string_view bytes);

// Code points, not bytes.
std::size_t count_letters(std::string_view text);

// A code point in UTF-8.
std::string encode_letter(int letter);

// As string_view::find, but in linear time whatever the bytes.
std::size_t find_bytes(std::string_view bytes, std::string_view wanted);

// One spelling for what looks the same: composed letters, plain spaces and digits (Unicode NFKC).
std::string compose(std::string_view text);

// Lower case, with each diacritic apart from its letter.
std::string decompose(std::string_view text);

// For comparing words: lower case, no diacritics, single spaces. "Đông  Á " gives "dong a".
std::string fold(std::string_view text);

// For comparing numbers: upper-case letters and digits only. "ml-vn 0123" gives "MLVN0123".
std::string compact(std::string_view text);

std::string_view trim(std::string_view text);

// Nothing unless the whole text is an integer.
std::optional<std::int64_t> parse_integer(std::string_view text);

}  // namespace core
