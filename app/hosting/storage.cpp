#include "app/hosting/storage.hpp"

#include <thread>

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>

#include "app/hosting/home.hpp"
#include "core/db/migrations.hpp"

namespace app {
namespace {

core::Descriptor open_lock(const std::filesystem::path& folder, Storage::Use use) {
  if (use == Storage::Use::command && !exists(folder / "lock")) {
    throw std::runtime_error(fmt::format(
        "No server has used the folder {}. Pass the server's --data.", folder.string()));
  }
  if (create_directories(folder)) permissions(folder, std::filesystem::perms::owner_all);
  return {folder / "lock", O_RDONLY | O_CREAT};
}

bool take_lock(const core::Descriptor& lock, Storage::Use use) {
  // A server that was just killed may take a moment to let go.
  for (int tries = use == Storage::Use::server ? 100 : 0;; --tries) {
    if (flock(lock.number(), LOCK_EX | LOCK_NB) == 0) return true;
    if (tries == 0) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
}

}  // namespace

Storage::Storage(const StorageOptions& options, Use use)
    : folder_(absolute(options.data)), lock_(open_lock(folder_, use)) {
  const bool alone = take_lock(lock_, use);
  if (!alone && use == Use::server) {
    throw std::runtime_error(fmt::format("Another Quayside is using {}.", folder_.string()));
  }
  if (options.database_url.empty()) {
    if (exists(folder_ / "admin.token") && !exists(folder_ / "postgres")) {
      throw std::runtime_error(fmt::format(
          "{} belongs with an outside database. Pass its --database-url.", folder_.string()));
    }
    postgres_.emplace(folder_ / "postgres");
    alone ? postgres_->start() : postgres_->await_answer();
  }
  db_.emplace(postgres_ ? postgres_->url() : options.database_url);
  or_throw(core::migrate(*db_->borrow(), shipped("migrations")));
}

void Storage::revive() {
  if (postgres_) postgres_->revive();
}

}  // namespace app
