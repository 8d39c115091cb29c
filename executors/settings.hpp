// How a firm works: which steps are on, and how long things may wait. It is the same document as
// the engine's settings, so a case keeps those that it started with.
#pragma once

#include <array>
#include <set>

#include "core/base/json.hpp"
#include "core/base/zone.hpp"
#include "workflow_runtime/deployment.hpp"

namespace executors {

// What a firm can switch on, beside containers and seals.
inline constexpr std::array all_steps = {"orders",  "release",    "si",        "vgm",
                                         "customs", "assignment", "transport", "clocks",
                                         "costs",   "billing",    "questions", "triage"};

struct Settings {
  static constexpr const char* kind = workflow_runtime::Settings::kind;
  static core::Result<Settings> parse(std::string_view json);

  std::string time_zone = workflow_runtime::Settings().time_zone;
  std::set<std::string> steps{};
  // If not empty, a container that finds no booking opens a case of its own, for this customer.
  std::string case_per_container{};

  // From a container to the driver's reminder and the customer's "seal to follow".
  int seal_wait_minutes = 120;
  // How long a message for a whole booking waits for its other boxes.
  int booking_wait_minutes = 240;
  int cut_off_warning_minutes = 240;
  int free_time_warning_minutes = 36 * 60;
  // From the last box to the debit note, so that receipts can come in.
  int bill_wait_minutes = 24 * 60;
  // With no billing, a case whose work is done closes after this long.
  int close_wait_minutes = 7 * 24 * 60;

  bool has(const std::string& step) const { return step.empty() || steps.contains(step); }
  core::Zone zone() const { return core::Zone(time_zone); }
};
QUAYSIDE_JSON(Settings, time_zone, steps, case_per_container, seal_wait_minutes,
              booking_wait_minutes, cut_off_warning_minutes, free_time_warning_minutes,
              bill_wait_minutes, close_wait_minutes)

}  // namespace executors
