#include "gateway/text.hpp"

#include <algorithm>
#include <bit>
#include <cctype>

#include "core/base/text.hpp"

namespace gateway {
namespace {

// How long the UTF-8 letter is that starts with this byte.
std::size_t letter_bytes(char first) {
  return std::clamp(std::countl_one(static_cast<unsigned char>(first)), 1, 4);
}

// How many bytes of the text fit.
std::size_t bytes_within(std::string_view text, std::size_t units_max) {
  std::size_t end = 0;
  for (std::size_t units = 0; end < text.size(); end += letter_bytes(text[end])) {
    units += letter_bytes(text[end]) == 4 ? 2 : 1;
    if (units > units_max) break;
  }
  return end;
}

}  // namespace

std::string storable(std::string_view bytes, std::size_t letters_max) {
  std::string text;
  for (std::size_t letters = 0; !bytes.empty() && letters < letters_max; ++letters) {
    const auto letter = bytes.substr(0, letter_bytes(bytes.front()));
    const bool is_sound = core::is_text(letter);
    text += is_sound ? letter : "\uFFFD";
    bytes.remove_prefix(is_sound ? letter.size() : 1);
  }
  return text;
}

std::vector<std::string> split_text(std::string_view text, std::size_t units_max) {
  std::vector<std::string> pieces;
  for (text = core::trim(text); !text.empty();) {
    auto end = bytes_within(text, units_max);
    if (end < text.size()) {
      const auto line_end = text.rfind('\n', end);
      const bool is_near = line_end != std::string_view::npos && line_end >= end / 2;
      end = std::min(end, is_near ? line_end : text.find_last_of(" \n", end));
    }
    pieces.emplace_back(core::trim(text.substr(0, end)));
    text = core::trim(text.substr(end));
  }
  return pieces;
}

std::string defuse(std::string_view text, std::string_view marks) {
  constexpr int to_full_width = 0xFEE0;
  std::string defused;
  unsigned char before = ' ';
  for (const char c : text) {
    // Backquotes work inside a word too.
    const bool is_active = marks.contains(c) && (c == '`' || std::isalnum(before) == 0);
    defused += is_active ? core::encode_letter(c + to_full_width) : std::string(1, c);
    before = c;
  }
  return defused;
}

}  // namespace gateway
