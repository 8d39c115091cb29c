// Answering Quayside in the chat.
#pragma once

#include "orchestrator/correlation.hpp"

namespace orchestrator {

struct BookingAnswer {
  intake::MessageEvent album;
  Match booking;
  // The message has no other words.
  bool is_bare;
};

// If the message gives the booking of an unmatched album: by quoting it or the question about it,
// or by following it with nothing but the number.
std::optional<BookingAnswer> booking_answer(const Context& context);

// The case that an album went to by its driver's assignment, if this message follows the album with
// another booking's number. Else 0.
core::Id case_denied(const Context& context);

// Whether a report retypes the unmatched album that it quotes. Its numbers then stand in for the
// album's, which goes with it as evidence.
bool retypes_quoted_album(const Context& context);

struct ReviewAnswer {
  core::Id case_id;
  core::Id task;
  // The task's form; null for a "no", which leaves the task to the office.
  core::Json form;
};

// If the message answers a question that has gone out, and its sender may settle that review.
std::optional<ReviewAnswer> review_answer(core::Connection& db, const Context& context);

}  // namespace orchestrator
