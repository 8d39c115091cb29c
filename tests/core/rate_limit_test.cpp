#include "core/mail/rate_limit.hpp"

#include "tests/support/database_test.hpp"

namespace core {
namespace {

using RateLimitTest = support::DatabaseTest;

TEST_F(RateLimitTest, KeepsTurnsApartAndAskingTooEarlyCostsNone) {
  const auto wait_ms = [&](const char* key) {
    return take_turn(*db.borrow(), tenant, key, Duration(3000), clock.now()).count();
  };
  EXPECT_EQ(wait_ms("a"), 0);
  EXPECT_EQ(wait_ms("b"), 0);
  clock.advance(Duration(1000));
  EXPECT_EQ(wait_ms("a"), 2000);
  clock.advance(Duration(2000));
  EXPECT_EQ(wait_ms("a"), 0);
  EXPECT_EQ(wait_ms("a"), 3000);
}

}  // namespace
}  // namespace core
