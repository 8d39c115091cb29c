#include "core/records/customers.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include "core/base/names.hpp"
#include "core/base/text.hpp"
#include "core/records/groups.hpp"

namespace core {
namespace {

// Its own id, the id of the customer that it stands for, and its name.
std::optional<Row> row_called(Connection& db, Id tenant, std::string_view name) {
  const auto rows = db.query(
      "SELECT id, coalesce(same_as, id), name FROM customers WHERE tenant_id = $1 AND folded_name "
      "= $2",
      {tenant, fold(name)});
  std::vector<std::string> names;
  names.reserve(rows.size());
  for (const auto& row : rows) names.push_back(row.text(2));
  const auto place = pick_name(names, name);
  return place ? std::optional(rows[*place]) : std::nullopt;
}

}  // namespace

std::optional<std::chrono::minutes> parse_time_of_day(std::string_view text) {
  static const RE2 clock_time(R"(([01]?\d|2[0-3]):([0-5]\d))");
  int hours = 0;
  int minutes = 0;
  if (!RE2::FullMatch(text, clock_time, &hours, &minutes)) return std::nullopt;
  return std::chrono::hours(hours) + std::chrono::minutes(minutes);
}

Id find_customer(Connection& db, Id tenant, std::string_view name) {
  const auto row = row_called(db, tenant, name);
  return row ? row->integer(1) : 0;
}

Id ensure_customer(Connection& db, Id tenant, std::string_view name) {
  while (true) {
    if (const auto row = row_called(db, tenant, name)) {
      // The first spelling with diacritics settles which name it is, so that no other can join it.
      if (name_key(name) != fold(name) && name_key(name) != name_key(row->view(2))) {
        db.query("UPDATE customers SET name = $3, name_key = $4 WHERE tenant_id = $1 AND id = $2",
                 {tenant, row->integer(0), name, name_key(name)});
      }
      return row->integer(1);
    }
    db.query(R"(
      INSERT INTO customers (tenant_id, name, folded_name, name_key, preferences)
      VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING)",
             {tenant, name, fold(name), name_key(name), Json(Preferences()).dump()});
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
  const auto row = row_called(db, tenant, alias);
  const auto changed = db.query(R"(
    UPDATE customers SET same_as = NULL WHERE (tenant_id, same_as, id) = ($1, $2, $3)
    RETURNING id)",
                                {tenant, customer, row ? row->integer(0) : 0});
  if (changed.empty()) return fail(Fault::not_found, "The customer has no such alias.");
  return {};
}

}  // namespace core
