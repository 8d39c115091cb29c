// Which move each of a booking's rows is about. Rows have no ids, and people sort and insert them.
#pragma once

#include "core/records/cases.hpp"
#include "orchestrator/bookings/memory.hpp"

namespace orchestrator {

struct Pairing {
  // Null for a row whose move the case no longer has.
  const core::Move* move = nullptr;
  // What the file last said of that move; null if nothing.
  const RememberedBox* was = nullptr;
};

// Either may be "", for any.
bool types_agree(const std::string& one, const std::string& other);

// Its driver has the box.
bool is_under_way(const core::Case& record, const core::Move& move);

// One for each box, and no move twice. `drivers` gives the fleet's name for each of the file's.
std::vector<Pairing> pair_boxes(const std::vector<BookedBox>& boxes, const core::Case& record,
                                const RememberedBooking& last, const CellValues& drivers);

}  // namespace orchestrator
