#include "adapters/photo_reader/vision/frames.hpp"

#include <algorithm>
#include <map>

namespace adapters::photo {
namespace {

// The price of passing over a character that stands before or after the match.
constexpr double stray_chance = 0.03;
constexpr double glyph_chance_min = 2e-4;
constexpr double text_chance_min = 1e-9;
constexpr std::size_t beam_width = 12;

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

// All the ways in which the frames so far can spell one text.
struct Prefix {
  double in_glyph = 0;  // the latest frame shows its last character
  double in_blank = 0;  // only blanks have followed it
  double in_stray = 0;  // other characters have followed it, so it cannot grow
  // The likeliest of those ways stands for them all in saying where the glyphs are.
  double likeliest_way = 0;
  std::vector<Glyph> glyphs{};

  double chance() const { return in_glyph + in_blank + in_stray; }

  bool follow(double way, const Prefix& from) {
    if (way <= likeliest_way) return false;
    likeliest_way = way;
    glyphs = from.glyphs;
    return true;
  }
};

using Beam = std::map<std::string, Prefix>;

// Texts compete only with those of their own length: a short one has not yet paid for the rest.
void prune(Beam& beam, std::size_t length_max) {
  std::vector<std::vector<double>> by_length(length_max + 1);
  for (const auto& [text, prefix] : beam) by_length[text.size()].push_back(prefix.chance());
  for (auto& chances : by_length) std::ranges::sort(chances, std::greater());
  std::erase_if(beam, [&](const auto& entry) {
    const auto& rivals = by_length[entry.first.size()];
    const double bar = rivals.size() > beam_width ? rivals[beam_width] : 0;
    return entry.second.chance() <= std::max({bar, rivals.front() * 1e-5, text_chance_min});
  });
}

// The frame adds nothing to the text: it is blank, a stray, or more of the last glyph.
void stay(Prefix& next, const Prefix& prefix, const Frame& frame, double repeat, bool may_end) {
  const double open = prefix.in_glyph + prefix.in_blank;
  const double stray = stray_chance * (1 - frame.blank);
  const double in_glyph = prefix.in_glyph * repeat;
  const double in_blank = open * (prefix.glyphs.empty() ? frame.blank + stray : frame.blank);
  const double in_stray = may_end ? open * stray + prefix.in_stray * (frame.blank + stray) : 0;
  next.in_glyph += in_glyph;
  next.in_blank += in_blank;
  next.in_stray += in_stray;
  next.follow(in_glyph + in_blank + in_stray, prefix);
}

Beam advance(const Beam& beam, const Frame& frame, Pattern pattern, std::size_t length_min) {
  std::vector<Chances> choices;
  for (const auto allowed : pattern) choices.push_back(chances_among(frame, allowed));

  Beam next;
  for (const auto& [text, prefix] : beam) {
    const double repeat = text.empty() ? 0 : choices[text.size() - 1][slot_of(text.back())];
    stay(next[text], prefix, frame, repeat, text.size() >= length_min);
    if (text.size() == pattern.size()) continue;
    for (std::size_t i = 0; i < alphabet.size(); ++i) {
      const Glyph glyph{alphabet[i], choices[text.size()][i], frame.at};
      if (glyph.chance < glyph_chance_min) continue;
      // A doubled character needs a blank between its two halves.
      const double way =
          glyph.chance * (prefix.in_blank + (text.ends_with(glyph.symbol) ? 0 : prefix.in_glyph));
      if (way < text_chance_min) continue;
      Prefix& longer = next[text + glyph.symbol];
      longer.in_glyph += way;
      if (longer.follow(way, prefix)) longer.glyphs.push_back(glyph);
    }
  }
  prune(next, pattern.size());
  return next;
}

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
  Beam beam{{"", Prefix{.in_blank = 1}}};
  bool after_blank = false;
  for (const Frame& frame : frames) {
    // Most frames are blank, and the second of two changes nothing.
    const bool blank = frame.blank > 1 - glyph_chance_min;
    if (!blank || !after_blank) beam = advance(beam, frame, pattern, length_min);
    after_blank = blank;
  }

  std::vector<Match> matches;
  for (const auto& [text, prefix] : beam) {
    if (text.size() >= length_min) {
      matches.push_back({text, prefix.chance(), prefix.glyphs});
    }
  }
  std::ranges::sort(matches, std::greater(), &Match::chance);
  return matches;
}

}  // namespace adapters::photo
