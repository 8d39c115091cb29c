#include "adapters/photo_reader/vision/frames.hpp"

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <functional>
#include <ranges>

namespace adapters::photo {
namespace {

// The price of passing over a character that stands before or after the match.
constexpr double stray_chance = 0.03;
constexpr double glyph_chance_min = 2e-4;
constexpr double text_chance_min = 1e-9;
constexpr int beam_width = 12;

struct LookAlike {
  char letter;
  char digit;
  // How much of a vote for one counts for the other.
  float share;
};
constexpr std::array<LookAlike, 8> look_alikes{{{'O', '0', 1},
                                                {'I', '1', 1},
                                                {'S', '5', 0.3F},
                                                {'B', '8', 0.3F},
                                                {'Z', '2', 0.3F},
                                                {'G', '6', 0.3F},
                                                {'D', '0', 0.1F},
                                                {'Q', '0', 0.03F}}};

using Chances = decltype(Frame::chances);

// The frame's chances where only the characters in `allowed` can stand.
Chances chances_among(const Frame& frame, std::string_view allowed) {
  const auto seen = [&](char symbol) { return frame.chances[slot_of(symbol)]; };
  Chances chances{};
  for (const char symbol : allowed) chances[slot_of(symbol)] = seen(symbol);
  for (const auto& [letter, digit, share] : look_alikes) {
    if (allowed.contains(letter) == allowed.contains(digit)) continue;
    const auto [to, from] =
        allowed.contains(letter) ? std::pair(letter, digit) : std::pair(digit, letter);
    chances[slot_of(to)] += share * seen(from);
  }
  return chances;
}

// A glyph and the step before it. Texts that begin alike share their steps.
struct Step {
  Glyph glyph{};
  std::size_t previous = 0;
};

// All the ways in which the frames so far can spell one text.
struct Prefix {
  // Its characters as one number, in base `alphabet.size()`. Twelve of them fit.
  std::uint64_t code = 0;
  double in_glyph = 0;  // the latest frame shows its last character
  double in_blank = 0;  // only blanks have followed it
  double in_stray = 0;  // other characters have followed it, so it cannot grow
  // The likeliest of those ways stands for them all in saying where the glyphs are.
  double likeliest_way = 0;
  std::size_t last_step = 0;

  double chance() const { return in_glyph + in_blank + in_stray; }
  std::size_t last_slot() const { return code % alphabet.size(); }
};

// The likeliest beginnings of a pattern. Texts compete only with those of their own length, since
// a short one has not yet paid for the rest.
class Beam {
 public:
  Beam(Pattern pattern, std::size_t length_min)
      : pattern_(pattern), length_min_(length_min), by_length_(pattern.size() + 1) {
    assert(pattern.size() <= 12);
    by_length_[0].push_back({.in_blank = 1});
  }

  void advance(const Frame& frame) {
    // Longest first, so that each length grows from the shorter texts of the frame before.
    for (std::size_t length = pattern_.size(); length > 0; --length) {
      if (by_length_[length].empty() && by_length_[length - 1].empty()) continue;
      const Chances chances = chances_among(frame, pattern_[length - 1]);
      stay(length, frame, chances);
      grow(length, frame, chances);
      prune(by_length_[length]);
    }
    stay(0, frame, {});
    prune(by_length_[0]);
  }

  std::vector<Match> matches() const {
    std::vector<Match> found;
    for (std::size_t length = length_min_; length < by_length_.size(); ++length) {
      for (const Prefix& prefix : by_length_[length]) {
        std::vector<Glyph> glyphs(length);
        for (auto step = prefix.last_step; Glyph& glyph : std::views::reverse(glyphs)) {
          glyph = steps_[step].glyph;
          step = steps_[step].previous;
        }
        found.push_back({spell(glyphs), prefix.chance(), glyphs});
      }
    }
    std::ranges::sort(found, std::greater(), &Match::chance);
    return found;
  }

 private:
  // The frame adds nothing to the text: it is blank, a stray, or more of the last glyph.
  void stay(std::size_t length, const Frame& frame, const Chances& chances) {
    const double stray = stray_chance * (1 - frame.blank);
    for (Prefix& prefix : by_length_[length]) {
      const double open = prefix.in_glyph + prefix.in_blank;
      prefix.in_glyph *= chances[prefix.last_slot()];
      prefix.in_blank = open * (length == 0 ? frame.blank + stray : frame.blank);
      if (length >= length_min_) {
        prefix.in_stray = open * stray + prefix.in_stray * (frame.blank + stray);
      }
      prefix.likeliest_way = prefix.chance();
    }
  }

  // The frame shows the last glyph of a text of this length.
  void grow(std::size_t length, const Frame& frame, const Chances& chances) {
    auto& texts = by_length_[length];
    const auto known = std::ssize(texts);
    for (std::size_t slot = 0; slot < alphabet.size(); ++slot) {
      if (chances[slot] < glyph_chance_min) continue;
      for (const Prefix& shorter : by_length_[length - 1]) {
        // A doubled character needs a blank between its two halves.
        const double way = chances[slot] * (shorter.in_blank +
                                            (shorter.last_slot() == slot ? 0 : shorter.in_glyph));
        if (way < text_chance_min) continue;
        const std::uint64_t code = shorter.code * alphabet.size() + slot;
        const auto same =
            std::ranges::find(texts.begin(), texts.begin() + known, code, &Prefix::code);
        Prefix& longer = same - texts.begin() < known ? *same : texts.emplace_back(Prefix{code});
        longer.in_glyph += way;
        if (way <= longer.likeliest_way) continue;
        longer.likeliest_way = way;
        longer.last_step = steps_.size();
        steps_.push_back({{alphabet[slot], chances[slot], frame.at}, shorter.last_step});
      }
    }
  }

  static void prune(std::vector<Prefix>& rivals) {
    double bar = text_chance_min;
    for (const Prefix& prefix : rivals) bar = std::max(bar, prefix.chance() * 1e-5);
    std::erase_if(rivals, [&](const Prefix& prefix) { return prefix.chance() <= bar; });
    if (std::ssize(rivals) <= beam_width) return;
    std::ranges::nth_element(rivals, rivals.begin() + beam_width, std::greater(), &Prefix::chance);
    rivals.resize(beam_width);
  }

  Pattern pattern_;
  std::size_t length_min_;
  std::vector<std::vector<Prefix>> by_length_;
  std::vector<Step> steps_;
};

}  // namespace

void spread_along(Frames& frames, const Strip& strip) {
  const Point step = (strip.end - strip.start) / static_cast<float>(frames.size());
  Point at = strip.start - step / 2;
  for (Frame& frame : frames) frame.at = at += step;
}

std::vector<Glyph> transcribe(const Frames& frames) {
  std::vector<Glyph> glyphs;
  char previous = 0;
  for (const Frame& frame : frames) {
    const auto* best = std::ranges::max_element(frame.chances);
    const Glyph glyph = *best > frame.blank
                            ? Glyph{alphabet[best - frame.chances.data()], *best, frame.at}
                            : Glyph{frame.mark, frame.blank, frame.at};
    if (glyph.symbol != 0 && glyph.symbol != previous) {
      glyphs.push_back(glyph);
    } else if (glyph.symbol != 0 && glyph.chance > glyphs.back().chance) {
      glyphs.back() = glyph;
    }
    previous = glyph.symbol;
  }
  return glyphs;
}

std::string spell(std::span<const Glyph> glyphs) {
  std::string text;
  for (const Glyph& glyph : glyphs) text += glyph.symbol;
  return text;
}

std::vector<Match> match(const Frames& frames, Pattern pattern, std::size_t length_min) {
  Beam beam(pattern, length_min);
  bool after_blank = false;
  for (const Frame& frame : frames) {
    // Most frames are blank, and the second of two changes nothing.
    const bool blank = frame.blank > 1 - glyph_chance_min;
    if (!blank || !after_blank) beam.advance(frame);
    after_blank = blank;
  }
  return beam.matches();
}

}  // namespace adapters::photo
