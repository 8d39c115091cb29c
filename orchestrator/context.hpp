#pragma once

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

// The sender's last message in the group.
struct Previous {
  intake::Outcome outcome;
  core::Duration age;
  // "" unless it had exactly one.
  std::string container;
};

// All that routing a message depends on, so that the decision is a pure function.
struct Context {
  Content content{};
  // The cases that its numbers name, and the open moves that hold its containers.
  std::vector<core::CaseMatch> cases{};
  std::vector<core::Claim> claims{};
  std::optional<Previous> previous{};
};

// Nothing until all of the message's photos have been read.
std::optional<Context> load_context(core::Connection& db, const intake::MessageEvent& message);

executors::Report report_of(const intake::MessageEvent& message, const Context& context,
                            const core::Case& record);

}  // namespace orchestrator
