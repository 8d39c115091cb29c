#include "adapters/photo_reader/vision/frames.hpp"

#include <algorithm>
#include <map>

namespace adapters::photo {
namespace {

// The price of passing over a character that stands before or after the match.
constexpr double stray_chance = 0.03;
constexpr double glyph_chance_min = 2e-4;
constexpr std::size_t beam_width = 16;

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

using Votes = std::vector<std::pair<char, double>>;

// The characters among `allowed` that the frame could show.
Votes votes_for(const Frame& frame, std::string_view allowed) {
  auto chances = frame.chances;
  const auto chance = [&](char symbol) -> float& { return chances[alphabet.find(symbol)]; };
  for (const auto& [letter, digit, share] : look_alikes) {
    if (!allowed.contains(digit)) chance(letter) += share * frame.chances[alphabet.find(digit)];
    if (!allowed.contains(letter)) chance(digit) += share * frame.chances[alphabet.find(letter)];
  }
  Votes votes;
  for (const char symbol : allowed) {
    if (chance(symbol) > glyph_chance_min) votes.emplace_back(symbol, chance(symbol));
  }
  return votes;
}

// All the ways in which the frames so far can spell one text.
struct Prefix {
  double in_glyph = 0;  // the latest frame shows its last character
  double in_blank = 0;  // only blanks have followed it
  double in_stray = 0;  // other characters have followed it, so it cannot grow
  double likeliest_way = 0;
  Point first{};
  Point last{};

  double chance() const { return in_glyph + in_blank + in_stray; }

  void place(double way, Point from, Point to) {
    if (way <= likeliest_way) return;
    likeliest_way = way;
    first = from;
    last = to;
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
    return entry.second.chance() <= std::max(bar, rivals.front() * 1e-6);
  });
}

Beam advance(const Beam& beam, const Frame& frame, Pattern pattern, std::size_t length_min) {
  std::vector<Votes> votes;
  for (const auto allowed : pattern) votes.push_back(votes_for(frame, allowed));
  const double stray = stray_chance * (1 - frame.blank);

  Beam next;
  for (const auto& [text, prefix] : beam) {
    const double open = prefix.in_glyph + prefix.in_blank;
    Prefix& same = next[text];
    same.in_blank += open * (text.empty() ? frame.blank + stray : frame.blank);
    same.place(prefix.chance() * frame.blank, prefix.first, prefix.last);
    if (text.size() >= length_min) {
      same.in_stray += open * stray + prefix.in_stray * (frame.blank + stray);
      same.place(prefix.chance() * stray, prefix.first, prefix.last);
    }
    if (!text.empty()) {
      for (const auto& [symbol, vote] : votes[text.size() - 1]) {
        if (symbol != text.back()) continue;
        same.in_glyph += prefix.in_glyph * vote;
        same.place(prefix.in_glyph * vote, prefix.first, prefix.last);
      }
    }
    if (text.size() == pattern.size()) continue;
    for (const auto& [symbol, vote] : votes[text.size()]) {
      // A doubled character needs a blank between its two halves.
      const double way = (text.ends_with(symbol) ? prefix.in_blank : open) * vote;
      Prefix& longer = next[text + symbol];
      longer.in_glyph += way;
      longer.place(way, text.empty() ? frame.at : prefix.first, frame.at);
    }
  }
  prune(next, pattern.size());
  return next;
}

}  // namespace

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
  for (const Frame& frame : frames) beam = advance(beam, frame, pattern, length_min);

  std::vector<Match> matches;
  for (const auto& [text, prefix] : beam) {
    if (text.size() >= length_min) {
      matches.push_back({text, prefix.chance(), prefix.first, prefix.last});
    }
  }
  std::ranges::stable_sort(matches, std::greater(), &Match::chance);
  return matches;
}

}  // namespace adapters::photo
