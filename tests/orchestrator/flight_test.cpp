#include "orchestrator/sheets/flight.hpp"

#include <numeric>
#include <random>

#include <gtest/gtest.h>

#include "orchestrator/sheets/matching.hpp"

namespace orchestrator {
namespace {

// Each write is [row, column, value, case]. The rows are those under the header.
core::Json repairs_after(const char* before, const char* writes, const char* after) {
  const auto tab_of = [](const char* text) {
    auto rows = core::Json::parse(text);
    rows.insert(rows.begin(), core::Json::array({"Booking", "Container", "Note"}));
    return rows;
  };
  Flight flight{.before = {{1, {0, tab_of(before)}}}};
  for (const auto& one : core::Json::parse(writes))
    flight.writes.push_back({1, one[0], one[1], one[2], one[3]});
  auto repairs = core::Json::array();
  for (const auto& one : read_back(flight, {{1, {"Plan"}, tab_of(after)}}).repairs.writes)
    repairs.push_back({one.row, one.column, one.value});
  return repairs;
}

TEST(Flight, AWriteThatHitAnotherBookingIsTakenBack) {
  EXPECT_EQ(repairs_after(R"([["A"], ["B", "old"]])", R"([[1, 1, "new", 7]])",
                          R"([["B", "new"], ["A"]])"),
            R"([[1, 1, "old"]])"_json);
}

TEST(Flight, AWriteThatHitARowJustLikeItsOwnHasLanded) {
  EXPECT_EQ(repairs_after(R"([["A"], ["A"]])", R"([[1, 1, "new", 7]])", R"([["A"], ["A", "new"]])"),
            core::Json::array());
}

TEST(Flight, RepairsThatSwapTwoLikeRowsAreDone) {
  EXPECT_EQ(repairs_after(R"([["A", "box"], ["A"]])", R"([[1, 1, "", 0], [2, 1, "box", 0]])",
                          R"([["A"], ["B"], ["A", "box"]])"),
            core::Json::array());
}

TEST(Flight, ARepairThatEmptiedALikeRowIsNotTakenForLanded) {
  EXPECT_EQ(repairs_after(R"([["A", "stray"], ["A", "box"]])", R"([[1, 1, "", 0]])",
                          R"([["A"], ["A", "stray"]])"),
            R"([[1, 1, "box"], [2, 1, ""]])"_json);
}

TEST(Flight, WhatAPersonTypesStaysEvenIfWeWroteTheSame) {
  EXPECT_EQ(repairs_after(R"([["A"], ["B"]])", R"([[1, 2, "done", 7]])",
                          R"([["A", "", "done"], ["B", "", "done"]])"),
            core::Json::array());
}

TEST(Matching, IsAsCheapAsTheBestOfAll) {
  constexpr std::size_t items = 4;
  constexpr std::size_t places = 5;
  for (unsigned seed = 0; seed < 100; ++seed) {
    std::mt19937 random(seed);
    std::vector<std::int64_t> costs(items * places);
    for (auto& one : costs) one = static_cast<std::int64_t>(random() % 10);
    const auto cost = [&](std::size_t item, std::size_t at) { return costs[item * places + at]; };
    const auto total = [&](const std::vector<std::size_t>& given) {
      std::int64_t sum = 0;
      for (std::size_t item = 0; item < items; ++item) sum += cost(item, given[item]);
      return sum;
    };
    std::vector<std::size_t> order(places);
    std::ranges::iota(order, 0);
    auto least = total(order);
    while (std::ranges::next_permutation(order).found) least = std::min(least, total(order));
    EXPECT_EQ(total(cheapest_matching(items, places, cost)), least) << seed;
  }
}

}  // namespace
}  // namespace orchestrator
