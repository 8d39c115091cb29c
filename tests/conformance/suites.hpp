// Runners for outside test suites. Each prints what fails and ends with "N of M passed".
#pragma once

#include <filesystem>

namespace conformance {

struct Tally {
  int passed = 0;
  int total = 0;

  void count(bool passes) {
    passed += static_cast<int>(passes);
    ++total;
  }
};

Tally run_betsy(const std::filesystem::path& folder);
Tally run_feel(const std::filesystem::path& folder);
Tally run_miwg(const std::filesystem::path& folder);

}  // namespace conformance
