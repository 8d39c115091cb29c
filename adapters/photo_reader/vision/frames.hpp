// What a recogniser says about a strip, and the two ways to turn that into text.
#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/photo_reader/vision/strip.hpp"

namespace adapters::photo {

inline constexpr std::string_view alphabet = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
inline constexpr std::string_view digits = alphabet.substr(0, 10);
inline constexpr std::string_view letters = alphabet.substr(10);

// The place in `alphabet` of one of its characters.
constexpr std::size_t slot_of(char symbol) {
  return symbol <= '9' ? symbol - '0' : symbol - 'A' + 10;
}

// One thin slice of a strip. As in all CTC models, a character shows in one frame or a few in a
// row, and the frames between characters are blank.
struct Frame {
  // For each character of `alphabet`.
  std::array<float, alphabet.size()> chances{};
  // Includes spaces and punctuation.
  float blank = 0;
  // The space or punctuation mark seen here, or 0.
  char mark = 0;
  // Where it is in the photo.
  Point at{};
};

using Frames = std::vector<Frame>;

// Gives the frames their places, evenly along the strip that they were read from.
void spread_along(Frames& frames, const Strip& strip);

struct Glyph {
  char symbol = 0;
  float chance = 0;
  Point at{};
};

// The likeliest character or mark of each frame, with no grammar.
std::vector<Glyph> transcribe(const Frames& frames);
std::string spell(std::span<const Glyph> glyphs);

// For each position of a code, the characters that it may hold.
using Pattern = std::span<const std::string_view>;

struct Match {
  std::string text;
  // That the frames spell `text`, lowered for each stray character before or after it.
  double chance = 0;
  std::vector<Glyph> glyphs{};
};

// The likeliest texts that fit `pattern`, or its first `length_min` positions or more, anywhere in
// the frames; best first. Where only a letter may stand a 0 counts as an O, and so on.
std::vector<Match> match(const Frames& frames, Pattern pattern, std::size_t length_min);

}  // namespace adapters::photo
