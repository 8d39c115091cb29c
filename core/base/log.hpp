#pragma once

#include <string_view>

namespace core {

// Writes one timed line to standard error. Standard output is kept for what a command answers.
void log(std::string_view part, std::string_view message);

}  // namespace core
