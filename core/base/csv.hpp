#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/result.hpp"
#include "core/base/tab.hpp"

namespace core {

// The text of a file in UTF-8 or, as its byte-order mark says, UTF-16; without that mark.
Result<std::string> decode_text_file(std::string_view bytes);

// Rows as a Tab has them, within the same limits.
Result<std::vector<Cells>> read_csv(std::string_view text, char separator);

// One line. A spreadsheet program opens each cell as text, never as a formula.
std::string csv_line(const Cells& cells);

}  // namespace core
