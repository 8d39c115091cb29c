#include "intake/messages.hpp"

#include "core/records/tenants.hpp"
#include "tests/support/database_test.hpp"

namespace intake {
namespace {

using IntakeTest = support::DatabaseTest;

TEST_F(IntakeTest, DropsDuplicatesWithinATenantAndGroup) {
  const auto other = core::add_tenant(*db.borrow(), "other");
  const auto post = [&](core::Id owner, const char* group, const char* text) {
    core::add_to_inbox(*db.borrow(),
                       {owner, "chat", {group, "id", "sender", text, {}}, clock.now()});
  };
  post(tenant, "a", "first");
  post(tenant, "a", "again");
  post(tenant, "b", "other group");
  post(other, "a", "other tenant");
  EXPECT_EQ(take_in(*db.borrow(), clock.now()), 4);
  EXPECT_EQ(take_in(*db.borrow(), clock.now()), 0);
  EXPECT_THAT(column("SELECT text FROM messages ORDER BY id"),
              testing::ElementsAre("first", "other group", "other tenant"));
}

}  // namespace
}  // namespace intake
