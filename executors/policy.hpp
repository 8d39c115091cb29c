// Who may do what from a chat, and who settles each doubt. A versioned document of the tenant.
#pragma once

#include <map>
#include <set>

#include "core/base/json.hpp"

namespace executors {

struct IntentPolicy {
  // The step that must be on, or "".
  std::string step{};
  // What starts in the case that the message is about, and what starts if it has none. With
  // neither, the message waits for its case.
  std::string in_case{};
  std::string without_case{};
  // Whose word is enough: "driver", "customer" or a role. And who gets a prefilled task instead.
  std::set<std::string> acts{};
  std::set<std::string> asks{};
};
QUAYSIDE_JSON(IntentPolicy, step, in_case, without_case, acts, asks)

struct Reviewer {
  std::string doubt{};
  std::string role{};
  bool urgent = false;
};
QUAYSIDE_JSON(Reviewer, doubt, role, urgent)

struct Policy {
  static constexpr const char* kind = "policy";
  static core::Result<Policy> parse(std::string_view json);

  // Null if there is none.
  const IntentPolicy* find(const std::string& intent, const std::string& detail) const;

  // By intent, or by "intent.detail", which comes first.
  std::map<std::string, IntentPolicy> intents{};
  // The first whose doubt is raised gets the review; else the role of the task that was doubted.
  std::vector<Reviewer> reviewers{};
  // A driver is asked, and their answer is enough, if a review has only these doubts.
  std::set<std::string> driver_settles{};
  // The milestones that a text with no photo cannot record.
  std::set<std::string> needs_photo{};
};
QUAYSIDE_JSON(Policy, intents, reviewers, driver_settles, needs_photo)

}  // namespace executors
