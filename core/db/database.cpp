#include "core/db/database.hpp"

namespace core {

std::unique_ptr<Connection> Database::take_idle() {
  const std::scoped_lock lock(mutex_);
  while (!idle_.empty()) {
    auto connection = std::move(idle_.back());
    idle_.pop_back();
    if (connection->is_reusable()) return connection;
  }
  return nullptr;
}

Database::Borrowed Database::borrow() {
  auto connection = take_idle();
  if (!connection) connection = std::make_unique<Connection>(url_);
  return {connection.release(), [this](Connection* returned) {
            const std::scoped_lock lock(mutex_);
            idle_.emplace_back(returned);
          }};
}

}  // namespace core
