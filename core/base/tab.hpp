// Rows of cells, from a CSV file, a workbook or an online sheet.
#pragma once

#include <string>
#include <vector>

#include "core/base/result.hpp"

namespace core {

// For a whole file. Empty cells count, but not those at the end of a row.
inline constexpr std::size_t file_rows_max = 200'000;
inline constexpr std::size_t file_cells_max = 6'000'000;
// Counting a text as often as it is used.
inline constexpr std::size_t file_text_bytes_max = std::size_t{128} << 20;

inline std::unexpected<Error> too_many_cells() {
  return fail(Fault::too_large, "The file has over " + std::to_string(file_rows_max) + " rows or " +
                                    std::to_string(file_cells_max) +
                                    " cells, or too much text. Split it.");
}

using Cells = std::vector<std::string>;

// Rows and columns count from 0, and the last ones belong to it.
struct MergedCells {
  std::size_t first_row;
  std::size_t last_row;
  std::size_t first_column;
  std::size_t last_column;
};

struct Tab {
  std::string name{};
  // Empty ones too, so that an index is the row number that a spreadsheet shows, less one.
  std::vector<Cells> rows{};
  // In order of their first row, then their first column. Only the first cell of each has a value.
  std::vector<MergedCells> merges{};
  bool hidden = false;
  // Its date serials count from 1904, as on old Macs, and not from 1900.
  bool counts_from_1904 = false;
};

// "A" for 0, "AA" for 26.
inline std::string column_letters(std::size_t column) {
  return (column < 26 ? "" : column_letters(column / 26 - 1)) +
         static_cast<char>('A' + column % 26);
}

}  // namespace core
