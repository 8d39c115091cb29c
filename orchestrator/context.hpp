#pragma once

#include <set>

#include "core/records/cases.hpp"
#include "executors/logistics/report.hpp"
#include "executors/readings.hpp"
#include "intake/messages.hpp"
#include "intake/references.hpp"

namespace orchestrator {

// What a message says, typed or photographed.
struct Content {
  intake::References typed{};
  std::vector<executors::ReadPhoto> photos{};

  // Those typed, and those that the reader is sure of.
  std::vector<std::string> containers() const;
  // These count doubtful readings too.
  bool mentions_container() const;
  bool mentions_seal() const;
  // Whether a workflow has anything to work on. A photo with no number counts, since the reader
  // may have missed it.
  bool is_report() const;
};

// The same sender's messages of the last half hour.
struct Earlier {
  // Of the last one that was no chatter.
  std::optional<intake::Outcome> outcome{};
  // If that one, a moment ago, was only a booking number.
  std::vector<intake::TypedBooking> bookings{};
  // The containers reported since the last seal, with "" for one that was not read for sure.
  std::set<std::string> unsealed{};
  bool spans_cases = false;
};

// All that routing a message depends on, so that the decision is a pure function.
struct Context {
  Content content{};
  // The cases that its numbers name, and the open moves that hold its containers.
  std::vector<core::CaseMatch> cases{};
  std::vector<core::Claim> claims{};
  Earlier earlier{};
};

// Nothing until all of the message's photos have been read.
std::optional<Context> load_context(core::Connection& db, const intake::MessageEvent& message);

executors::Report report_of(const intake::MessageEvent& message, const Context& context,
                            const core::Case& record);

}  // namespace orchestrator
