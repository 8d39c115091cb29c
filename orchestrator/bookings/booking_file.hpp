// Reads a booking file as people keep it: any column order, Vietnamese or English headers, title
// and empty rows, commas, semicolons or tabs, and "2x40HC".
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/result.hpp"

namespace orchestrator {

// All the rows of one booking number.
struct Booking {
  std::string reference;
  std::string customer;
  // How many containers of each ISO size and type code.
  std::map<std::string, int> quantities{};
  // Its first row, as a spreadsheet numbers them.
  int row = 0;
  // False if one of its rows was bad, so that the quantities may be short.
  bool whole = true;
};

struct RowProblem {
  int row;
  std::string message;
};

struct BookingFile {
  std::vector<Booking> bookings;
  std::vector<RowProblem> problems;
  std::vector<std::string> ignored_columns;
};

// A bad row is a problem, and loses no other. Fails only if the file as a whole cannot be read.
core::Result<BookingFile> read_booking_file(std::string_view bytes);

}  // namespace orchestrator
