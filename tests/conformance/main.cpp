#include <iostream>
#include <map>

#include <fmt/core.h>

#include "tests/conformance/suites.hpp"

int main(int count, char** arguments) try {
  const std::map<std::string, conformance::Tally (*)(const std::filesystem::path&)> suites = {
      {"betsy", conformance::run_betsy},
      {"feel", conformance::run_feel},
      {"miwg", conformance::run_miwg}};
  if (count != 3 || !suites.contains(arguments[1]))
    throw std::runtime_error("usage: conformance betsy|feel|miwg DIR");
  const auto tally = suites.at(arguments[1])(arguments[2]);
  if (tally.total == 0) throw std::runtime_error("the folder holds no cases");
  fmt::print("{} of {} passed\n", tally.passed, tally.total);
  return 0;
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 2;
}
