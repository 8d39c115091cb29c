#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gateway {

inline constexpr std::size_t photos_max = 100;
inline constexpr std::size_t name_letters_max = 200;
inline constexpr std::size_t text_letters_max = 10'000;
inline constexpr std::size_t problem_letters_max = 500;

// The start of any bytes, as text that the database takes. What is no text becomes U+FFFD.
std::string storable(std::string_view bytes, std::size_t letters_max);

// Pieces of at most `units_max` UTF-16 units, cut at a line's end or else between words, so that no
// number is cut in two. Only the white space at a cut is dropped.
std::vector<std::string> split_text(std::string_view text, std::size_t units_max);

// Gives each of the `marks` that starts a word its full-width form, which reads the same but
// mentions nobody and styles nothing.
std::string defuse(std::string_view text, std::string_view marks);

}  // namespace gateway
