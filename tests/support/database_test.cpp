#include "tests/support/database_test.hpp"

#include <thread>

#include "app/hosting/home.hpp"
#include "app/hosting/private_postgres.hpp"
#include "core/base/crypto.hpp"
#include "core/db/migrations.hpp"
#include "core/records/tenants.hpp"

namespace support {
namespace {

// One server for the whole program, started by the first test that needs it.
class Cluster {
 public:
  Cluster() { server_->start(); }
  ~Cluster() {
    server_.reset();
    std::error_code ignored;
    remove_all(folder_, ignored);
  }

  std::string new_database() {
    const auto name = "test" + std::to_string(++count_);
    core::Connection(server_->url()).script("CREATE DATABASE " + name);
    return server_->url() + " dbname=" + name;
  }

 private:
  std::filesystem::path folder_ = std::filesystem::temp_directory_path() / core::new_secret();
  std::optional<app::PrivatePostgres> server_{folder_};
  int count_ = 0;
};

}  // namespace

std::string new_database() {
  static Cluster cluster;
  auto url = cluster.new_database();
  core::Connection db(url);
  app::or_throw(core::migrate(db, QUAYSIDE_SOURCE_DIR "/migrations"));
  return url;
}

DatabaseTest::DatabaseTest() : db(new_database()), tenant(core::add_tenant(*db.borrow(), "test")) {}

std::vector<std::string> DatabaseTest::column(std::string_view sql) {
  std::vector<std::string> values;
  for (const auto& row : db.query(sql)) values.push_back(row.text(0));
  return values;
}

bool DatabaseTest::eventually(const std::function<bool()>& holds) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(30);
  while (!holds()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  return true;
}

}  // namespace support
