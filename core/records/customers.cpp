#include "core/records/customers.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include "core/base/text.hpp"
#include "core/records/groups.hpp"

namespace core {

std::optional<std::chrono::minutes> parse_time_of_day(std::string_view text) {
  static const RE2 clock_time(R"(([01]?\d|2[0-3]):([0-5]\d))");
  int hours = 0;
  int minutes = 0;
  if (!RE2::FullMatch(text, clock_time, &hours, &minutes)) return std::nullopt;
  return std::chrono::hours(hours) + std::chrono::minutes(minutes);
}

Id find_customer(Connection& db, Id tenant, std::string_view name) {
  const auto rows = db.query(
      "SELECT coalesce(same_as, id) FROM customers WHERE tenant_id = $1 AND folded_name = $2",
      {tenant, fold(name)});
  return rows.empty() ? 0 : rows.front().integer(0);
}

Id ensure_customer(Connection& db, Id tenant, std::string_view name) {
  while (true) {
    if (const auto found = find_customer(db, tenant, name); found != 0) return found;
    db.query(R"(
      INSERT INTO customers (tenant_id, name, folded_name, preferences) VALUES ($1, $2, $3, $4)
      ON CONFLICT DO NOTHING)",
             {tenant, name, fold(name), Json(Preferences()).dump()});
  }
}

std::string customer_name(Connection& db, Id tenant, Id customer) {
  const auto rows =
      db.query("SELECT name FROM customers WHERE tenant_id = $1 AND id = $2", {tenant, customer});
  return rows.empty() ? "" : rows.front().text(0);
}

Preferences preferences_of(Connection& db, Id tenant, Id customer) {
  const auto rows = db.query("SELECT preferences FROM customers WHERE tenant_id = $1 AND id = $2",
                             {tenant, customer});
  return rows.empty() ? Preferences() : Json::parse(rows.front().view(0)).get<Preferences>();
}

void set_preferences(Connection& db, Id tenant, Id customer, const Preferences& preferences) {
  db.query("UPDATE customers SET preferences = $3 WHERE tenant_id = $1 AND id = $2",
           {tenant, customer, Json(preferences).dump()});
}

Result<void> add_alias(Connection& db, Id tenant, Id customer, std::string_view alias) {
  return db.attempt([&]() -> Result<void> {
    // One at a time, so that two customers cannot become aliases of each other.
    db.query("SELECT FROM tenants WHERE id = $1 FOR NO KEY UPDATE", {tenant});
    const auto spelling = ensure_customer(db, tenant, alias);
    if (spelling == customer) return {};
    const auto changed = db.query(R"(
      UPDATE customers SET same_as = $3
      WHERE (tenant_id, id, folded_name) = ($1, $2, $4) AND true_customer($1, $3) = $3
        AND NOT EXISTS (SELECT FROM customers WHERE (tenant_id, same_as) = ($1, $2))
      RETURNING id)",
                                  {tenant, spelling, customer, fold(alias)});
    if (!changed.empty() && !find_customer_group(db, tenant, spelling)) return {};
    return fail(
        Fault::conflict,
        fmt::format("\"{}\" is another customer's alias, or has a group or aliases of its own.",
                    alias));
  });
}

Result<void> remove_alias(Connection& db, Id tenant, Id customer, std::string_view alias) {
  const auto changed = db.query(R"(
    UPDATE customers SET same_as = NULL WHERE (tenant_id, same_as, folded_name) = ($1, $2, $3)
    RETURNING id)",
                                {tenant, customer, fold(alias)});
  if (changed.empty()) return fail(Fault::not_found, "The customer has no such alias.");
  return {};
}

}  // namespace core
