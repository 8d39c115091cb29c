#include "core/records/tenants.hpp"

namespace core {

Id find_tenant(Connection& db, std::string_view name) {
  const auto rows = db.query("SELECT id FROM tenants WHERE name = $1", {name});
  return rows.empty() ? 0 : rows.front().integer(0);
}

Id add_tenant(Connection& db, std::string_view name) {
  const auto rows = db.query(
      "INSERT INTO tenants (name) VALUES ($1) ON CONFLICT DO NOTHING RETURNING id", {name});
  return rows.empty() ? 0 : rows.front().integer(0);
}

std::vector<Id> all_tenants(Connection& db) {
  std::vector<Id> tenants;
  for (const auto& row : db.query("SELECT id FROM tenants")) tenants.push_back(row.integer(0));
  return tenants;
}

}  // namespace core
