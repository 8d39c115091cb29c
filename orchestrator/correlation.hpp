// Finding a message's case. It never guesses between two, and never takes a case for being the
// only free one.
#pragma once

#include "orchestrator/context.hpp"

namespace orchestrator {

struct Match {
  // How the case was found, or why none was: a reason code of the API.
  std::string reason;
  core::Id case_id = 0;
  bool open = true;
  std::vector<std::string> awaits{};
  // The references that a person could choose from.
  std::vector<std::string> choices{};
  // For a seal by itself: the containers that it may be for.
  std::set<std::string> follows{};
  // A new container in it must be for a move that its driver is assigned to.
  bool by_assignment = false;
  // The driver must confirm that the seal is of that container.
  bool unsure_pairing = false;

  bool is_live() const { return case_id != 0 && open; }
};

// For a report of containers and seals, by the first of these that applies:
//
//   1. a number that it calls a booking; if that is unknown, it waits for it
//   2. any other number in it that is a booking
//   3. a container of its that is on a move, unless the box may have come back
//   4. the message that it quotes
//   5. a booking number that the sender has just posted by itself
//   6. for a correction, the sender's last report; for a seal by itself, their box that has none
//   7. the sender's current assignment
Match correlate_report(const Context& context);

// For anything else that a message does: by the booking or container that the clause names, the
// message that it quotes, or the job that its driver is on.
Match correlate_intent(const Context& context, const Intent& intent);

// Nothing unless one of them is known, or sure to be a booking.
std::optional<Match> by_bookings(const Context& context,
                                 const std::vector<intake::TypedBooking>& bookings,
                                 const char* reason);

// Those that the references call a booking, and then any other number in them.
std::optional<Match> by_typed(const Context& context, const intake::References& refs);

}  // namespace orchestrator
