#include "adapters/photo_reader/markings/seals.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>

#include <opencv2/imgproc.hpp>
#include <re2/re2.h>

#include "adapters/photo_reader/markings/seal_format.hpp"
#include "adapters/photo_reader/markings/tally.hpp"

namespace adapters::photo {
namespace {

using executors::SealReading;

constexpr double seal_clear_min = 0.9;
// A seal bears a few lines. More than this is a form, a receipt or a street.
constexpr std::size_t close_up_texts_max = 14;

bool is_door_print(const std::string& spelling) {
  static const RE2 door_print(
      "TARE|GR[O0]SS|PAYL[O0]AD|CUFT|CUCAP|[0-9]{4}(KG|LB)|^(22|42|45|L5)([GRUPTK][0-9]|61)$");
  return RE2::PartialMatch(spelling, door_print);
}

// One look at a line of print, by the general recogniser.
struct Print {
  Strip strip;
  Frames frames{};
  std::string spelling{};
  // The expected number of right glyphs, less the wrong ones several times over.
  float legibility = 0;
};

Print read_print(const Scene& scene, const Strip& strip, float stretch = 1) {
  Print print{strip, scene.read(Witness::general, strip, Layout::line, stretch)};
  const auto glyphs = transcribe(print.frames);
  print.spelling = spell(glyphs);
  for (const Glyph& glyph : glyphs) {
    if (alphabet.contains(glyph.symbol)) print.legibility += 1 - 4 * (1 - glyph.chance);
  }
  return print;
}

// Of the photo's long side.
float relative_length(const Scene& scene, const Text& text) {
  return text.strip.length() / std::max(scene.whole().width, scene.whole().height);
}

// The stencil model reads nothing upside down, so a line that both recognisers spell alike is the
// right way up, unless all its characters look like characters when turned.
bool is_upright(const Print& print, const Text& glance) {
  std::string spelling = print.spelling;
  std::erase_if(spelling, [](char c) { return !alphabet.contains(c); });
  return glance.layout == Layout::line && spelling == glance.spelling &&
         glance.count("347ABCDEFGJKPQRTUVY") >= 2;
}

// The lines of print, each the way up that reads best. A number such as 906688 reads well both
// ways, so lines that run side by side decide together.
std::vector<Print> read_prints(const Scene& scene, const std::vector<Text>& texts) {
  std::vector<std::array<Print, 2>> both_ways;
  for (const Text& text : texts) {
    if (both_ways.size() == 6 || relative_length(scene, text) < 0.04F) continue;
    const Strip strip = text.strip.extended(0.15F, 0.15F);
    const Print print = read_print(scene, strip);
    both_ways.push_back({print, is_upright(print, text) ? Print{strip.reversed()}
                                                        : read_print(scene, strip.reversed())});
  }
  std::vector<Print> prints;
  for (const auto& [forwards, backwards] : both_ways) {
    float lead = forwards.legibility - backwards.legibility;
    for (const auto& [other, other_backwards] : both_ways) {
      const bool near = distance(other.strip.centre(), forwards.strip.centre()) <
                        3 * std::max(other.strip.height, forwards.strip.height);
      const float parallel = other.strip.along().dot(forwards.strip.along());
      if (near) lead += parallel * (other.legibility - other_backwards.legibility);
    }
    prints.push_back(lead >= 0 ? forwards : backwards);
  }
  return prints;
}

// Adds the number that one look spelled, and its variants in one character, to `chances`.
void add_seal_look(const Print& print, std::map<std::string, double>& chances) {
  auto glyphs = transcribe(print.frames);
  double whole = 1;
  for (const Glyph& glyph : glyphs) whole *= alphabet.contains(glyph.symbol) ? glyph.chance : 1;
  const auto offer = [&](double chance) {
    if (const auto number = seal_number_in(spell(glyphs))) chances[*number] += chance;
  };
  offer(whole);
  for (Glyph& glyph : glyphs) {
    const Glyph seen = glyph;
    const auto& rivals = std::ranges::find(print.frames, seen.at, &Frame::at)->chances;
    for (std::size_t i = 0; i < alphabet.size(); ++i) {
      glyph.symbol = alphabet[i];
      if (glyph.symbol != seen.symbol && rivals[i] > 0.01F) offer(whole * rivals[i] / seen.chance);
    }
    glyph = seen;
  }
}

// Some carriers print the letters apart from the digits.
std::string prefix_for(const std::string& number, const std::vector<Print>& prints) {
  for (const Print& print : prints) {
    std::string prefix = print.spelling;
    std::erase_if(prefix, [](char c) { return !alphabet.contains(c); });
    if (has_carrier_format(prefix + number)) return prefix;
  }
  return "";
}

std::optional<SealReading> read_printed_seal(const Scene& scene, const Print& print,
                                             const std::vector<Print>& prints) {
  std::map<std::string, double> chances;
  add_seal_look(print, chances);
  if (chances.empty()) return std::nullopt;
  // The longer strips show a character that the detector cut off.
  add_seal_look(read_print(scene, print.strip.extended(0.6F, 0.6F).thickened(0.85F), 1.1F),
                chances);
  add_seal_look(read_print(scene, print.strip.extended(0.3F, 0.3F).thickened(1.15F), 1.4F),
                chances);

  std::vector<executors::Candidate> ranked;
  double unread = 3;
  for (const auto& [read, chance] : chances) {
    const auto number = prefix_for(read, prints) + read;
    ranked.push_back({number, chance * (has_carrier_format(number) ? 3 : 1)});
    unread -= chance;
  }
  rank(ranked, std::max(unread, 0.01));
  const auto& [number, confidence] = ranked.front();
  if (confidence < 0.15) return std::nullopt;
  return SealReading{number, confidence >= seal_clear_min, confidence,
                     scene.region(print.strip.bounds()), runners_up(ranked)};
}

std::vector<SealReading> read_printed_seals(const Scene& scene, const std::vector<Text>& texts) {
  const auto prints = read_prints(scene, texts);
  if (std::ranges::any_of(prints, is_door_print, &Print::spelling)) return {};
  std::vector<SealReading> seals;
  float first_height = 0;
  for (const Print& print : prints) {
    // Much smaller print beside a seal's number is a batch or patent number.
    if (print.strip.height < 0.6F * first_height) continue;
    auto seal = read_printed_seal(scene, print, prints);
    if (!seal) continue;
    first_height = std::max(first_height, print.strip.height);
    // The bolt and its barrel often bear the same number.
    const bool repeated = std::ranges::any_of(
        seals, [&](const SealReading& other) { return other.number.ends_with(seal->number); });
    if (!repeated) seals.push_back(*std::move(seal));
  }
  return seals;
}

// A barcode outranks doubtful print, and makes clear print that differs from it doubtful.
void add_barcode(std::vector<SealReading>& seals, const SealReading& coded, bool is_only_code) {
  // Barcodes often leave out the letters.
  auto printed = std::ranges::find_if(
      seals, [&](const SealReading& seal) { return seal.number.ends_with(coded.number); });
  if (printed != seals.end()) {
    if (printed->number == coded.number)
      *printed = {coded.number, true, coded.confidence, printed->region};
  } else if (seals.size() != 1 || !is_only_code) {
    seals.push_back(coded);
  } else if (seals[0].clear && !coded.number.ends_with(seals[0].number)) {
    seals[0] = {coded.number, false, 0.5, coded.region, {{seals[0].number, 0.5}}};
  } else {
    seals[0] = coded;
  }
}

}  // namespace

bool shows_container(const std::vector<Text>& texts) {
  return std::ranges::any_of(texts, is_door_print, &Text::spelling);
}

std::vector<SealReading> read_seals(const Scene& scene, const std::vector<Text>& texts) {
  std::vector<SealReading> seals;
  if (texts.size() <= close_up_texts_max) seals = read_printed_seals(scene, texts);

  const auto longest =
      std::ranges::max_element(texts, {}, [](const Text& text) { return text.strip.length(); });
  const auto barcodes = scene.barcodes(texts.empty() ? Point(1, 0) : longest->strip.along());
  for (const Barcode& barcode : barcodes) {
    if (const auto number = seal_number_in(barcode.text)) {
      add_barcode(seals, {*number, true, 0.999, scene.region(cv::boundingRect(barcode.corners))},
                  barcodes.size() == 1);
    }
  }
  return seals;
}

std::vector<SealReading> read_seals_on_container(const Scene& scene, std::vector<Text> texts) {
  // Letters that end in U are a container number, or what is left of one.
  static const RE2 prefixed("[A-Z][A-TV-Z][0-9]{6,10}$");
  std::erase_if(texts, [&](const Text& text) {
    return relative_length(scene, text) < 0.12F || !RE2::PartialMatch(text.spelling, prefixed);
  });
  auto seals = read_printed_seals(scene, texts);
  std::erase_if(seals, [](const SealReading& seal) {
    const auto prefix = seal.number.substr(0, seal.number.find_first_of(digits));
    return !seal.clear || prefix.size() < 2 || prefix.ends_with('U');
  });
  return seals;
}

}  // namespace adapters::photo
