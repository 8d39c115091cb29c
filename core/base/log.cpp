#include "core/base/log.hpp"

#include <cstdio>

#include <fmt/core.h>

#include "core/base/clock.hpp"

namespace core {

void log(std::string_view part, std::string_view message) {
  std::fputs(fmt::format("{} {}: {}\n", iso(Clock().now()), part, message).c_str(), stderr);
}

}  // namespace core
