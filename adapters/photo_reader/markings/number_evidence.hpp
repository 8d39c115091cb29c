#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "adapters/photo_reader/markings/tally.hpp"

namespace adapters::photo {

// Owner codes that are often seen. They tip a close call; any other code can still be read.
using Owners = std::set<std::string>;

// Throws if the file is missing.
Owners load_owners(const std::filesystem::path& file);

struct Verdict {
  // Best first, each with the chance that it is what is painted. Empty if nothing was read.
  std::vector<executors::Candidate> candidates{};
  // How far both witnesses back its owner code, from 0 to 1.
  double agreement = 0;
  // The best one has a check digit that was read and fits, and no rival comes close.
  bool sure = false;
};

// Everything that has been read of one painted number.
//
// The check digit only weighs readings against each other. A clear reading that fails it still
// beats a faint one that passes, so a mispainted number is reported and never repaired.
class NumberEvidence {
 public:
  void add_owner(Witness witness, const Frames& owner);
  // With the check digit.
  void add_serial(Witness witness, const Frames& serial);
  Verdict weigh(const Owners& owners) const;

 private:
  double check_digit_support(const std::string& digit) const;

  // Kept apart, so that a slip in one part does not spoil a look's word on the others.
  Tally owner_;
  Tally serial_;
  // The empty string stands for "none seen".
  Tally check_digit_;
};

}  // namespace adapters::photo
