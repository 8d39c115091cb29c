#include "adapters/photo_reader/markings/tally.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

namespace adapters::photo {

void Tally::add(Witness witness, const std::vector<Match>& matches) {
  double mass = 0;
  for (const Match& found : matches) mass += found.chance;
  for (const Match& found : matches) {
    const double vote = found.chance / std::sqrt(mass);
    votes_[found.text][std::to_underlying(witness)] += vote;
    totals_[std::to_underlying(witness)] += vote;
  }
}

std::vector<std::string> Tally::values() const {
  const auto keys = std::views::keys(votes_);
  return {keys.begin(), keys.end()};
}

double Tally::share(Witness witness, const std::string& value) const {
  const auto found = votes_.find(value);
  const auto side = std::to_underlying(witness);
  return found == votes_.end() ? 0 : found->second[side] / totals_[side];
}

double Tally::best_share(const std::string& value) const {
  return std::max(share(Witness::stencil, value), share(Witness::general, value));
}

double Tally::support(const std::string& value) const {
  return (share(Witness::stencil, value) + oversight) *
         (share(Witness::general, value) + oversight);
}

void rank(std::vector<executors::Candidate>& candidates, double rest) {
  double total = rest;
  for (const auto& candidate : candidates) total += candidate.confidence;
  for (auto& candidate : candidates) candidate.confidence /= total;
  std::ranges::sort(candidates, std::greater(), &executors::Candidate::confidence);
}

std::vector<executors::Candidate> runners_up(const std::vector<executors::Candidate>& ranked) {
  std::vector<executors::Candidate> shown;
  for (const auto& candidate : ranked | std::views::drop(1) | std::views::take(4)) {
    if (candidate.confidence >= 0.002) shown.push_back(candidate);
  }
  return shown;
}

}  // namespace adapters::photo
