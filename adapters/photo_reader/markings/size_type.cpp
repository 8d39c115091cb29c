#include "adapters/photo_reader/markings/size_type.hpp"

#include <algorithm>
#include <ranges>

#include "adapters/photo_reader/markings/tally.hpp"

namespace adapters::photo {
namespace {

// Length, height, type and subtype.
constexpr std::array<std::string_view, 4> size_type_pattern{"24LM", "025689CEF", "BGHKPRSTUV",
                                                            "0123456789B"};
constexpr double size_type_sure_min = 0.9;

double size_type_prior(const std::string& code) {
  constexpr std::string_view commonest = "22G1 42G1 45G1 L5G1 22R1 45R1";
  constexpr std::string_view common =
      "22G0 42G0 45G0 L5G0 25G1 42R1 L5R1 22U1 42U1 45U1 22P1 22P3 42P1 42P3 45P3 "
      "22K1 22K2 22T0 22T1 22T5 22T6 22V0 LEG1 4EG1";
  if (commonest.contains(code)) return 1;
  return common.contains(code) ? 0.1 : 0.003;
}

std::vector<Match> match_size_type(const Frames& frames) {
  return match(frames, size_type_pattern, size_type_pattern.size());
}

// One of the commonest codes, and so clear that nothing more need be read.
std::optional<std::string> plain_size_type(const Frames& frames) {
  const auto codes = match_size_type(frames);
  if (codes.empty() || codes[0].chance * size_type_prior(codes[0].text) < size_type_sure_min) {
    return std::nullopt;
  }
  return codes[0].text;
}

// Detected text near the number, and the usual spots in case the detector missed it.
std::vector<Text> size_type_spots(const Scene& scene, const Place& place,
                                  const std::vector<Text>& texts) {
  const float reach = (place.layout == Layout::column ? 9.0F : 7.0F) * place.pitch;
  const Strip surroundings =
      Strip{place.owner.start, place.serial.end, 2 * reach}.extended(0.4F, 0.5F);
  std::vector<Text> spots;
  for (const Text& text : texts) {
    const Point centre = text.strip.centre();
    if (surroundings.contains(centre) && !place.serial.contains(centre) &&
        text.strip.height > 0.4F * place.serial.height) {
      spots.push_back(text);
    }
  }
  if (place.layout == Layout::column) {
    std::ranges::move(scene.survey_columns(surroundings.bounds()), std::back_inserter(spots));
    return spots;
  }
  const auto is_plain = [](const Text& spot) { return plain_size_type(spot.frames).has_value(); };
  if (std::ranges::any_of(spots, is_plain)) return spots;
  for (const float below : {0.85F, 1.15F}) {
    spots.push_back(scene.glance(place.serial.shifted(below), Layout::line));
    spots.push_back(scene.glance(place.owner.shifted(below).extended(0.3F, 0.3F), Layout::line));
  }
  return spots;
}

// The strip around the likeliest code, as the stencil model sees it.
std::optional<Text> find_size_type(const std::vector<Text>& spots) {
  std::optional<Text> best;
  double best_weight = 1e-5;
  for (const Text& spot : spots) {
    for (const Match& code : match_size_type(spot.frames)) {
      const double weight = code.chance * size_type_prior(code.text);
      if (weight <= best_weight) continue;
      best_weight = weight;
      const float first = spot.strip.locate(code.glyphs.front().at).x;
      const float last = spot.strip.locate(code.glyphs.back().at).x;
      const float margin = (last - first) * 0.4F;
      best = {spot.strip.part(first - margin, last + margin), spot.layout};
    }
  }
  return best;
}

}  // namespace

std::optional<std::string> read_size_type(const Scene& scene, const Place& place,
                                          const std::vector<Text>& texts) {
  const auto spot = find_size_type(size_type_spots(scene, place, texts));
  if (!spot) return std::nullopt;

  Tally tally;
  for (const auto& [strip, stretch] :
       {std::pair{spot->strip, 1.0F}, {spot->strip.thickened(0.85F), 1.3F}}) {
    const auto read = [&](Witness witness) {
      return scene.read(witness, strip, spot->layout, stretch);
    };
    const Frames seen = read(Witness::stencil);
    if (auto code = plain_size_type(seen); code && tally.values().empty()) return code;
    tally.add(Witness::stencil, match_size_type(seen));
    tally.add(Witness::general, match_size_type(read(Witness::general)));
    std::vector<executors::Candidate> codes;
    for (const auto& code : tally.values()) {
      codes.push_back({code, tally.support(code) * size_type_prior(code)});
    }
    rank(codes, 3 * Tally::oversight * Tally::oversight);
    if (!codes.empty() && codes.front().confidence >= size_type_sure_min) {
      return codes.front().number;
    }
  }
  return std::nullopt;
}

}  // namespace adapters::photo
