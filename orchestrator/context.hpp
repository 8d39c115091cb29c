// All that routing a message depends on, so that the decision is a pure function.
#pragma once

#include <set>

#include "core/records/case_search.hpp"
#include "core/records/fleet.hpp"
#include "executors/readings.hpp"
#include "intake/messages.hpp"
#include "orchestrator/routing/route.hpp"
#include "orchestrator/sender.hpp"

namespace orchestrator {

// What a message says, typed or photographed.
struct Content {
  Route route{};
  std::vector<executors::ReadPhoto> photos{};

  const intake::References& typed() const { return route.refs; }
  bool has(std::string_view intent) const;
  // Those typed, and those that the reader is sure of.
  std::vector<std::string> containers() const;
  // These count doubtful readings too.
  bool shows_container() const;
  bool mentions_container() const { return shows_container() || !typed().containers.empty(); }
  bool mentions_seal() const;
};

// Another message, that this one bears on.
struct Antecedent {
  intake::MessageEvent message;
  // The containers that it is about, with "" for one that was not read for sure.
  std::set<std::string> containers{};
};

// The same sender's messages of the last twelve hours.
struct Earlier {
  // The last one that was no chatter.
  std::optional<intake::MessageEvent> last{};
  // If that one, a moment ago, was only a booking number.
  std::vector<intake::TypedBooking> bookings{};
  // The last one with a container, and the containers reported since the last seal.
  std::optional<Antecedent> box{};
  bool spans_cases = false;
  // A seal that they posted a moment ago, before its container.
  std::optional<std::pair<intake::MessageEvent, Content>> seal{};
  // They have since denied what Quayside asked.
  bool said_no = false;
};

// What the sender has posted while the message was waiting.
struct Later {
  // They have corrected, edited or recalled it.
  bool takes_back = false;
  // They have gone on to another box or step.
  bool moves_on = false;
};

struct Context {
  intake::MessageEvent message{};
  Sender sender{};
  Content content{};
  // What it quotes or amends. Quoting Quayside's question is quoting the album that it is about.
  std::optional<Antecedent> quoted{};
  Earlier earlier{};
  Later later{};
  // The cases that its numbers name; for a customer, only their own.
  std::vector<core::CaseMatch> cases{};
  // The moves that have its containers, and those of its sender as a driver.
  std::vector<core::FoundMove> holders{};
  std::vector<core::FoundMove> assignments{};
  // Loaded only for a message that dispatches.
  core::Fleet fleet{};
  // Quayside has asked about it already.
  bool asked = false;
  // What a person has said that its booking is.
  std::vector<intake::TypedBooking> told_bookings{};
  core::Id given_case = 0;
  // They said it in reply to Quayside's question, and so confirm the numbers that it showed.
  bool confirms_shown = false;
};

// The moves that name the driver, or only their usual truck.
std::vector<core::FoundMove> assignments_of(core::Connection& db, core::Id tenant,
                                            const core::Driver& driver);

// Nothing until the photos that matter have been read.
std::optional<Context> load_context(core::Connection& db, const Rules& rules,
                                    const intake::MessageEvent& message, Sender sender);

}  // namespace orchestrator
