// Message Events: one normalised input each, and what became of it.
#pragma once

#include <optional>

#include "core/base/result.hpp"
#include "core/db/changes.hpp"
#include "core/mail/inbox.hpp"

namespace intake {

// received -> reading (if it has photos) -> matched, unmatched or ignored
enum class State { received, reading, matched, unmatched, ignored };

// One thing that a message does, what came of it, and why.
struct Decision {
  std::string intent{};
  std::string detail{};
  // What said so, and on which words.
  std::string rule{};
  std::string clause{};
  // How its case was found, or why there is none or nothing was done: a reason code of the API.
  std::string reason{};
  // What it started, or "".
  std::string workflow{};
  core::Id case_id = 0;
};
QUAYSIDE_JSON(Decision, intent, detail, rule, clause, reason, workflow, case_id)

struct Outcome {
  State state = State::received;
  // Why, as one of the API's reason codes.
  std::string reason{};
  // The first of its decisions' cases.
  core::Id case_id = 0;
  // What would give an unmatched message another try: see orchestrator/waiting.hpp.
  std::vector<std::string> awaits{};
  std::vector<Decision> decisions{};
  // The instance that asks people about an unmatched message, or 0.
  core::Id unit = 0;
};

struct MessageEvent {
  core::Id tenant = 0;
  core::Id id = 0;
  std::string channel{};
  core::Envelope envelope{};
  core::Time received_at{};
  Outcome outcome{};
  // Grows with each outcome.
  core::Id version = 0;
  // When intake stored it, which is long after it was posted if the channel was down.
  core::Time taken_at{};

  std::vector<std::string> photo_hashes() const;
};

// Stores the oldest inbox items as Message Events, dropping duplicates, and acknowledges them in
// the same transaction. Returns how many it took.
std::size_t take_in(core::Connection& db, core::Time now);

// These list the oldest first, across tenants.
std::vector<MessageEvent> unrouted_messages(core::Connection& db);
std::vector<MessageEvent> waiting_messages(core::Connection& db, core::Time since);

std::optional<MessageEvent> find_message(core::Connection& db, core::Id tenant, core::Id id);

// The one with that channel's id, in the same group as `beside`.
std::optional<MessageEvent> find_posted(core::Connection& db, const MessageEvent& beside,
                                        const std::string& external_id);

// Up to twenty that the same sender posted in the group before this one, the latest first.
std::vector<MessageEvent> earlier_messages(core::Connection& db, const MessageEvent& message,
                                           core::Time since);

// The first twenty that they posted there after it.
std::vector<MessageEvent> later_messages(core::Connection& db, const MessageEvent& message);

// Whether someone else wrote in the group between the two, other than to answer Quayside.
bool others_wrote_between(core::Connection& db, const MessageEvent& first,
                          const MessageEvent& last);

// Fails as a conflict if the message has had another outcome since it was read.
core::Result<void> settle(core::Changes& changes, const MessageEvent& message,
                          const Outcome& outcome);

}  // namespace intake
