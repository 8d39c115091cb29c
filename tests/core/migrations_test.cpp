#include "core/db/migrations.hpp"

#include "tests/support/database_test.hpp"

namespace core {
namespace {

using MigrationsTest = support::DatabaseTest;

TEST_F(MigrationsTest, RepeatsHarmlesslyAndRefusesANewerSchema) {
  const auto* folder = QUAYSIDE_SOURCE_DIR "/migrations";
  EXPECT_TRUE(migrate(*db.borrow(), folder));
  db.query("INSERT INTO migrations VALUES ('9999_later.sql', '')");
  EXPECT_THAT(migrate(*db.borrow(), folder).error().message, testing::HasSubstr("9999_later.sql"));
}

}  // namespace
}  // namespace core
