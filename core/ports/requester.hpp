#pragma once

#include <string>

#include "core/base/id.hpp"

namespace core {

// On whose behalf a call to the outside is made, for its audit and its bill.
struct Requester {
  Id tenant = 0;
  // Both are "" for a connector's own work, such as polling.
  std::string role{};
  std::string task{};
};

}  // namespace core
