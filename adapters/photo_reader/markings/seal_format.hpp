// What seal numbers look like. There is no standard, so these rules only tell them from other
// print.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace adapters::photo {

// The seal number in a line of print, without separators or words such as "SEAL NO". Nothing for
// a date, a price, a phone number, a number plate or a container number.
std::optional<std::string> seal_number_in(std::string line);

// Written the way a big carrier writes its seals. A hint, never grounds to refuse another.
bool has_carrier_format(std::string_view number);

}  // namespace adapters::photo
