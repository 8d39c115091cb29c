// What booking files have said so far. Only what a file says anew is applied, so that it cannot
// undo what people have changed in other ways.
#pragma once

#include "core/base/json.hpp"
#include "core/db/changes.hpp"
#include "orchestrator/bookings/booking_file.hpp"

namespace orchestrator {

// A value that could not be applied is not remembered, so the next import tries it again.
struct RememberedBox {
  // 0 if the case had no move for it.
  core::Id move = 0;
  std::string type{};
  CellValues values{};

  bool operator==(const RememberedBox&) const = default;
};
QUAYSIDE_JSON(RememberedBox, move, type, values)

struct RememberedBooking {
  // The last file to say anything new.
  core::Id file = 0;
  // Folded.
  std::string customer{};
  CellValues terms{};
  std::vector<RememberedBox> boxes{};

  bool operator==(const RememberedBooking&) const = default;
};
QUAYSIDE_JSON(RememberedBooking, file, customer, terms, boxes)

struct CaseMemory {
  // 0 until it is stored.
  core::Id version = 0;
  // It was imported closed, and has never been live.
  bool is_history = false;
  // By its status, and not only by its age.
  bool is_finished = false;
  // By compact reference. A case that was rolled or merged has several.
  std::map<std::string, RememberedBooking> bookings{};
};
QUAYSIDE_JSON(CaseMemory, is_history, is_finished, bookings)

CaseMemory load_memory(core::Connection& db, core::Id tenant, core::Id case_id);
// Conflicts if it has been saved since it was loaded.
void save_memory(core::Changes& changes, core::Id tenant, core::Id case_id,
                 const CaseMemory& memory);

// Files are numbered in the order of their first import. One not yet imported is above them all.
core::Id file_number(core::Connection& db, core::Id tenant, const std::string& digest);
// With `as_new`, a file that is known gets a new number.
core::Id number_file(core::Connection& db, core::Id tenant, const std::string& digest, bool as_new);

}  // namespace orchestrator
