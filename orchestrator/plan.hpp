// What a message is to start. A pure function, so it can be tried on any message with no effect.
#pragma once

#include "executors/logistics/report.hpp"
#include "executors/policy.hpp"
#include "executors/settings.hpp"
#include "orchestrator/context.hpp"

namespace orchestrator {

// One workflow to start: in a case, or by itself if that is 0.
struct Start {
  core::Id case_id = 0;
  executors::Report report{};
  // A milestone of a box that this very report may bring.
  std::optional<executors::Report> then{};
};

// A case to open for a report, where the firm keeps no booking list.
struct OwnCase {
  std::string reference;
  std::size_t moves;
};

// Stands for the OwnCase, until it has an id.
inline constexpr core::Id own_case_id = -1;

struct Plan {
  intake::Outcome outcome{};
  std::vector<Start> starts{};
  std::optional<OwnCase> own_case{};
  // Other messages of the sender that this one stands in for, and that go with it as evidence.
  std::vector<intake::MessageEvent> brings{};
  // For an unmatched message: the workflow that asks people about it, and its variables.
  std::string asks{};
  core::Json variables{};
};

Plan plan_for(const Context& context, const executors::Policy& policy,
              const executors::Settings& settings);

}  // namespace orchestrator
