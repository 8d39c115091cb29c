#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/result.hpp"

namespace core {

using CsvRow = std::vector<std::string>;

// Every row, empty ones too, so that an index is the row number that a spreadsheet shows, less one.
Result<std::vector<CsvRow>> read_csv(std::string_view text, char separator);

// One line. A spreadsheet program opens each cell as text, never as a formula.
std::string csv_line(const CsvRow& cells);

}  // namespace core
