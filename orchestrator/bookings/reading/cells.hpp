// What single cells say. An error's message quotes the cell.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <fmt/core.h>

#include "core/base/result.hpp"

namespace orchestrator {

template <class... Values>
std::unexpected<core::Error> unreadable(fmt::format_string<Values...> text, Values&&... values) {
  return core::fail(core::Fault::invalid, fmt::format(text, std::forward<Values>(values)...));
}

// In quotes, and cut short if long.
std::string quoted_cell(std::string_view text);

// Composed and trimmed, without what only keeps it text, as in '0012 or ="0012". "" for what stands
// for nothing, such as "-" or "TBA".
std::string clean_cell(std::string_view cell);

// Fails for a spreadsheet's error value, and for a text that is too long to be meant.
core::Result<void> check_cell(const std::string& text, std::size_t letters_max);

// A booking, B/L or seal number as it was typed, whatever a spreadsheet has made of it.
core::Result<std::string> read_code(std::string text);

// The items of a cell such as "Hùng, Nam".
std::vector<std::string> split_list(const std::string& text);

// Nothing unless it is a whole number, such as "2", "02", "2,0" or "2 cont".
std::optional<int> read_count(const std::string& text);

// An ISO code for each container of "2x40HC", "40HCx2" or "1x20DC + 2x40HC". Empty for other text.
std::vector<std::string> read_counted_types(const std::string& text);

// These give one item for each container, all compact but for a driver's name. A plate may be only
// its last digits.
core::Result<std::vector<std::string>> read_containers(const std::string& text);
core::Result<std::vector<std::string>> read_seals(const std::string& text);
core::Result<std::vector<std::string>> read_drivers(const std::string& text);
core::Result<std::vector<std::string>> read_plates(const std::string& text);

// Whole VND: "3.500.000", "3,500,000 đ", "3tr5" or "3500k".
core::Result<std::string> read_price(const std::string& text);

// Whether it is an import; nothing if the text names no direction.
std::optional<bool> read_direction(const std::string& text);

enum class RowStatus { open, finished, cancelled };
RowStatus read_status(const std::string& text);

}  // namespace orchestrator
