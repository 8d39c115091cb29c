#include "core/records/customers.hpp"

#include "core/base/text.hpp"

namespace core {

Id ensure_customer(Connection& db, Id tenant, std::string_view name) {
  const auto folded = fold(name);
  while (true) {
    const auto rows = db.query("SELECT id FROM customers WHERE tenant_id = $1 AND folded_name = $2",
                               {tenant, folded});
    if (!rows.empty()) return rows.front().integer(0);
    db.query(R"(
      INSERT INTO customers (tenant_id, name, folded_name) VALUES ($1, $2, $3)
      ON CONFLICT DO NOTHING)",
             {tenant, name, folded});
  }
}

}  // namespace core
