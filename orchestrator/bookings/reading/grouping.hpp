#pragma once

#include "orchestrator/bookings/reading/lines.hpp"

namespace orchestrator {

// Gathers the rows of each booking, whether there is one for each box or one for all.
std::vector<Booking> group_lines(std::span<const BookingLine> lines,
                                 std::vector<RowProblem>& problems);

}  // namespace orchestrator
