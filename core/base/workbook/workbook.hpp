// Excel workbooks (.xlsx).
#pragma once

#include <set>
#include <string_view>

#include "core/base/tab.hpp"

namespace core {

// What a cell reads as if it is a formula that was saved without its result.
inline constexpr std::string_view uncalculated_cell = "#UNCALCULATED!";

// It starts as a spreadsheet program's own file does, whether or not it is one that can be read.
bool looks_like_workbook(std::string_view bytes);

// Each cell as text: see number_text for numbers and dates. A formula gives its saved result, and
// an error its name, such as "#N/A". A hidden tab has no rows. Time and memory are bounded whatever
// the bytes, and a file of another kind is refused by name.
Result<std::vector<Tab>> read_workbook(std::string_view bytes);

// A workbook of one tab, whose first row is a header. Every cell is text, never a formula, but for
// whole numbers in `number_columns`. A picture file, if one is given, stands below the rows.
Result<std::string> write_workbook(const Tab& tab, const std::set<std::size_t>& number_columns,
                                   std::string_view picture = "");

}  // namespace core
