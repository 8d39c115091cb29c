#pragma once

#include <set>
#include <string>
#include <vector>

#include "core/base/id.hpp"
#include "core/base/json.hpp"

namespace executors {

struct ReportedSeal {
  std::string number;
  // The container that it was typed with, or "".
  std::string container{};
  bool sure = true;
};
QUAYSIDE_JSON(ReportedSeal, number, container, sure)

// A driver's message as workflows get it: small values, with its photos by hash.
struct Report {
  core::Id message = 0;
  std::string sender{};
  std::vector<std::string> photos{};
  // What was typed.
  std::vector<std::string> containers{};
  std::vector<ReportedSeal> seals{};
  std::vector<std::string> size_types{};
  // It reads like a question, a denial or a correction.
  bool questions = false;
  // The containers that the sender has reported since their last seal; "" for one not read for
  // sure.
  std::set<std::string> follows{};
};
QUAYSIDE_JSON(Report, message, sender, photos, containers, seals, size_types, questions, follows)

}  // namespace executors
