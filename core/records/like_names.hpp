#pragma once

#include <string>
#include <unordered_map>

#include "core/db/connection.hpp"

namespace core {

// Finds the customer that a new spelling may stand for. A search costs the same however many there
// are.
class LikeNames {
 public:
  void add(const std::string& name);

  // One that is the same but for words such as "Cty TNHH", one letter, or words at its end; or "".
  std::string find(const std::string& name) const;

 private:
  std::unordered_map<std::string, std::string> by_whole_;
  std::unordered_map<std::string, std::string> by_start_;
  std::unordered_map<std::string, std::string> by_all_but_one_;
};

// Of the tenant's customers, aliases apart.
LikeNames customer_names(Connection& db, Id tenant);

}  // namespace core
