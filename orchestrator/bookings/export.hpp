// Cases as a booking file, with a row for each move. Importing it changes nothing.
#pragma once

#include "core/base/zone.hpp"
#include "core/records/cases.hpp"
#include "orchestrator/bookings/booking_file.hpp"

namespace orchestrator {

class BookingExport {
 public:
  BookingExport(core::Zone zone, bool with_freight);

  void add(const core::Case& record, const core::Move& move);

  // In UTF-8, with the mark by which Excel knows that.
  std::string csv() const;
  core::Result<std::string> workbook() const;

 private:
  std::string cell(Column column, const core::Case& record, const core::Move& move) const;

  core::Zone zone_;
  std::vector<Column> columns_;
  core::Tab tab_;
};

}  // namespace orchestrator
