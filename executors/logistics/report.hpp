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

// Where a message was posted, so that it can be answered.
struct Origin {
  std::string channel{};
  std::string group{};
  std::string id{};
};
QUAYSIDE_JSON(Origin, channel, group, id)

// One thing that a message says, as its workflow gets it: small values, with photos by hash.
struct Report {
  // 0 for what a person starts in the dashboard.
  core::Id message = 0;
  std::string sender{};
  std::vector<std::string> photos{};
  // What was typed.
  std::vector<std::string> containers{};
  std::vector<ReportedSeal> seals{};
  std::vector<std::string> size_types{};
  // It reads like a question, a denial or a correction.
  bool questions = false;
  // It takes something back, so a person must see it even if its numbers change nothing.
  bool corrects = false;
  // The containers that the sender has reported since their last seal; "" for one not read for
  // sure.
  std::set<std::string> follows{};

  std::string workflow{};
  std::string intent{};
  std::string detail{};
  // What else was typed, under the names of the members of the workflow's form.
  core::Json prefill = core::Json::object();
  // The sender's word is enough. If not, a person confirms it.
  bool trusted = false;
  // The sender as a driver, with their usual truck; or "".
  std::string driver{};
  std::string truck{};
  // Only that driver's assignment ties it to the case.
  bool by_assignment = false;
  // Its seal may not be of the container that it follows.
  bool unsure_pairing = false;
  // Quayside has asked about this message before, and does not ask twice.
  bool asked = false;
  Origin origin{};
  // When it was posted, in Unix milliseconds.
  std::int64_t at = 0;
};
QUAYSIDE_JSON(Report, message, sender, photos, containers, seals, size_types, questions, corrects,
              follows, workflow, intent, detail, prefill, trusted, driver, truck, by_assignment,
              unsure_pairing, asked, origin, at)

// What a report's workflow starts with. `then` is for the workflow to follow it.
inline core::Json variables_for(const Report& report, const std::optional<Report>& then = {}) {
  return {{"report", report}, {"then_report", then}, {"subject", report.intent}};
}

// The keys of the one question about a message, and of a reminder of its container's seal. A reply
// quotes them.
inline std::string question_key(core::Id message) { return "ask:" + std::to_string(message); }
inline std::string reminder_key(core::Id message, const std::string& container) {
  return "remind:" + std::to_string(message) + ":" + container;
}

}  // namespace executors
