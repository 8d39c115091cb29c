#pragma once

#include <string_view>
#include <vector>

#include "intake/mentions.hpp"
#include "intake/references.hpp"

namespace intake {

// A text, read once, for those who need to know where in it each reference stands.
class Reading {
 public:
  explicit Reading(std::string_view text);

  const Words& words() const { return words_; }
  const std::vector<Mention>& mentions() const { return mentions_; }

  References references() const { return references(0, words_.size()); }
  // Those that start in words `first` up to but not including `end`.
  References references(std::size_t first, std::size_t end) const;

 private:
  Words words_;
  std::vector<Mention> mentions_;
};

}  // namespace intake
