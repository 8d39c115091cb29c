#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "core/db/connection.hpp"

namespace core {

// A pool of connections: at most one for each thread that is using it. Safe to share.
class Database {
 public:
  // Goes back to the pool when dropped.
  using Borrowed = std::unique_ptr<Connection, std::function<void(Connection*)>>;

  explicit Database(std::string url) : url_(std::move(url)) {}

  Borrowed borrow();

  Rows query(std::string_view sql, const Parameters& parameters = {}) {
    return borrow()->query(sql, parameters);
  }

  const std::string& url() const { return url_; }

 private:
  std::unique_ptr<Connection> take_idle();

  std::string url_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Connection>> idle_;
};

}  // namespace core
