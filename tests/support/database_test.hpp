#pragma once

#include <atomic>
#include <functional>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/db/database.hpp"

namespace support {

// Moves only when told to.
class TestClock : public core::Clock {
 public:
  core::Time now() const override { return now_; }
  void advance(core::Duration by) { now_ = now() + by; }

 private:
  std::atomic<core::Time> now_ = core::Clock().now();
};

// The URL of a new, migrated database on a real PostgreSQL.
std::string new_database();

// Gives each test a database of its own, with one tenant.
class DatabaseTest : public testing::Test {
 protected:
  DatabaseTest();

  // The first column of each row.
  std::vector<std::string> column(std::string_view sql);

  // Waits for another thread to make `holds` true. False after half a minute.
  static bool eventually(const std::function<bool()>& holds);

  TestClock clock;
  core::Database db;
  core::Id tenant;
};

}  // namespace support
