#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

#include "adapters/photo_reader/vision/scene.hpp"
#include "executors/ports/photo_reader.hpp"

namespace adapters::photo {

// What the witnesses have said about one value, over any number of looks.
//
// A witness's looks are averaged, since it repeats its own mistakes. The two witnesses are
// multiplied, since they do not repeat each other's.
class Tally {
 public:
  // How often a witness gives no weight at all to the truth.
  static constexpr double oversight = 0.01;

  // One look, which counts for less the worse its matches are.
  void add(Witness witness, const std::vector<Match>& matches);

  // Everything that either witness has said, in alphabetical order.
  std::vector<std::string> values() const;

  // The part of one witness's votes that went to `value`, from 0 to 1.
  double share(Witness witness, const std::string& value) const;

  double best_share(const std::string& value) const;

  // In proportion to the chance that the witnesses would say what they did, were `value` true.
  double support(const std::string& value) const;

 private:
  std::map<std::string, std::array<double, 2>> votes_;
  // Starts above zero, so that one poor look does not amount to certainty.
  std::array<double, 2> totals_{0.005, 0.005};
};

// Sorts weighted candidates, best first, and turns their weights into chances. `rest` is the
// weight of everything that is not listed.
void rank(std::vector<executors::Candidate>& candidates, double rest);

// The few that follow the best of `ranked` and are worth showing.
std::vector<executors::Candidate> runners_up(const std::vector<executors::Candidate>& ranked);

}  // namespace adapters::photo
