// Message Events: one normalised input each, and what became of it.
#pragma once

#include <optional>

#include "core/base/result.hpp"
#include "core/db/changes.hpp"
#include "core/mail/inbox.hpp"

namespace intake {

// received -> reading (if it has photos) -> matched, unmatched or ignored
enum class State { received, reading, matched, unmatched, ignored };

struct Outcome {
  State state = State::received;
  // Why, as one of the API's reason codes.
  std::string reason{};
  core::Id case_id = 0;
  // Compact booking numbers, any of which would give an unmatched message another try.
  std::vector<std::string> awaits{};
};

struct MessageEvent {
  core::Id tenant = 0;
  core::Id id = 0;
  std::string channel{};
  core::Envelope envelope{};
  core::Time received_at{};
  Outcome outcome{};

  std::vector<std::string> photo_hashes() const;
};

// Stores the oldest inbox items as Message Events, dropping duplicates, and acknowledges them in
// the same transaction. Returns how many it took.
std::size_t take_in(core::Connection& db);

// These list the oldest first, across tenants.
std::vector<MessageEvent> unrouted_messages(core::Connection& db);
std::vector<MessageEvent> messages_awaiting_bookings(core::Connection& db);

std::optional<MessageEvent> find_message(core::Connection& db, core::Id tenant, core::Id id);

// Up to ten that the same sender posted in the group before this one, the latest first.
std::vector<MessageEvent> earlier_messages(core::Connection& db, const MessageEvent& message,
                                           core::Time since);

// Fails as a conflict unless the message is still in the state that it was read in.
core::Result<void> settle(core::Changes& changes, const MessageEvent& message,
                          const Outcome& outcome);

}  // namespace intake
