#include "gateway/channels/reading.hpp"

#include <gmock/gmock.h>

namespace gateway {
namespace {

TEST(ReadJson, ReplacesANulButNotWhatOnlyLooksLikeOne) {
  const auto json = read_json(R"({"nul": "a\u0000b", "path": "c:\\u0000"})").value();
  EXPECT_EQ(json["nul"], "a\uFFFDb");
  EXPECT_EQ(json["path"], R"(c:\u0000)");
  EXPECT_FALSE(read_json("{\\"));
}

TEST(ReadJson, TakesAWideBodyAndRefusesADeepOne) {
  std::string wide = R"({"a": [{})";
  for (int i = 0; i < 100'000; ++i) wide += ",{}";
  EXPECT_EQ(read_json(wide + "]}").value()["a"].size(), 100'001);
  EXPECT_FALSE(
      read_json(R"({"a": )" + std::string(100'000, '[') + std::string(100'000, ']') + "}"));
}

TEST(ReadEvent, WhatCannotBeReadIsKeptUnderItsChat) {
  const core::Json raw = {{"chat", -1009000000001}, {"date", 5}};
  Events events;
  read_event(events, raw, [&](Event& event) {
    event.chat = id_at(raw, "chat");
    time_at(raw, "date", std::chrono::seconds(1));
  });
  ASSERT_EQ(events.size(), 1);
  EXPECT_EQ(events[0].chat, "-1009000000001");
  const auto& kept = std::get<NotUnderstood>(events[0].what);
  EXPECT_EQ(kept.problem, "\"date\" is missing or no time.");
  EXPECT_EQ(kept.body, raw.dump());
}

}  // namespace
}  // namespace gateway
