#pragma once

#include <string_view>

#include "core/base/id.hpp"

namespace core {

// What a line of the log is about. Zeros are left out.
struct LogSubject {
  Id tenant = 0;
  Id case_id = 0;
  // The root instance. A case shares its id, and its events carry it as their `correlationid`.
  Id correlation = 0;
};

// Writes one line of JSON to standard error. Standard output is kept for what a command answers.
void log(std::string_view part, std::string_view message, const LogSubject& subject = {});

}  // namespace core
