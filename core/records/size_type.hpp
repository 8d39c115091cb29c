// ISO 6346 size and type codes, such as 45G1, and the trade's names for them, such as 40HC.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace core {

// The code for a code or a trade name, however it is typed: "40' hq" gives 45G1.
std::optional<std::string> parse_size_type(std::string_view text);

// The usual trade name, or the code where there is none.
std::string trade_name(std::string_view code);

// Same length, height and kind. The last character only tells details, such as vents.
bool same_size_type(std::string_view a, std::string_view b);

}  // namespace core
