#pragma once

#include <string>
#include <string_view>

namespace core {

// In lower-case hex.
std::string sha256(std::string_view bytes);

// 192 random bits, in lower-case hex.
std::string new_secret();

}  // namespace core
