#pragma once

#include <cstdint>

namespace core {

// A stored record's key. Always positive and below 2^53, so 0 means none and JSON holds it exactly.
using Id = std::int64_t;

}  // namespace core
