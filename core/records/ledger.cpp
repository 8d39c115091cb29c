#include "core/records/ledger.hpp"

#include <algorithm>

namespace core {
namespace {

// In the order given, since a debit note covers what stands before it.
const Writer insert_entry(Writer::Stage::insert, R"(
  INSERT INTO ledger (tenant_id, key, kind, amount, name, case_id, move_id, customer_id, sources,
                      approver, recorded_at, turn)
  SELECT * FROM unnest($1::bigint[], $2::text[], $3::text[], $4::bigint[], $5::text[], $6::bigint[],
                       $7::bigint[], $8::bigint[], $9::jsonb[], $10::text[], $11::timestamptz[],
                       $12::text[]))");

std::vector<Entry> entries_where(Connection& db, const std::string& condition,
                                 const Parameters& parameters) {
  std::vector<Entry> entries;
  for (const auto& row : db.query(R"(
         SELECT kind, key, amount, name, case_id, move_id, customer_id, sources, unix_ms(recorded_at)
         FROM ledger WHERE tenant_id = $1 AND )" +
                                      condition + " ORDER BY id",
                                  parameters)) {
    entries.push_back({Json(row.view(0)).get<Entry::Kind>(), row.text(1), row.integer(2),
                       row.text(3), row.integer(4), row.integer(5), row.integer(6),
                       Json::parse(row.view(7)), from_unix_ms(row.integer(8))});
  }
  return entries;
}

}  // namespace

std::vector<const Entry*> Ledger::unbilled() const {
  std::vector<const Entry*> found;
  for (const auto& entry : entries) {
    if (entry.kind == Entry::Kind::debit_note) found.clear();
    if (entry.is_billable()) found.push_back(&entry);
  }
  return found;
}

bool Ledger::has_freight(Id move) const {
  return std::ranges::any_of(entries, [&](const Entry& entry) {
    return entry.kind == Entry::Kind::freight && entry.move == move;
  });
}

std::int64_t Ledger::total(Entry::Kind kind) const {
  std::int64_t sum = 0;
  for (const auto& entry : entries) sum += entry.kind == kind ? entry.amount : 0;
  return sum;
}

std::int64_t Ledger::owed() const {
  return total(Entry::Kind::debit_note) - total(Entry::Kind::payment);
}

Ledger load_ledger(Connection& db, Id tenant, Id case_id) {
  return {entries_where(db, "case_id = $2", {tenant, case_id})};
}

std::optional<Entry> find_debit_note(Connection& db, Id tenant, Id id) {
  auto found = entries_where(db, "id = $2 AND kind = 'debit_note'", {tenant, id});
  return found.empty() ? std::nullopt : std::optional(std::move(found.front()));
}

bool has_entry(Connection& db, Id tenant, const std::string& key) {
  return !db.query("SELECT FROM ledger WHERE key = $2 AND tenant_id = $1", {tenant, key}).empty();
}

bool is_turn_taken(Connection& db, Id tenant, const std::string& turn) {
  return !db.query("SELECT FROM ledger WHERE turn = $2 AND tenant_id = $1", {tenant, turn}).empty();
}

void add_entry(Changes& changes, Id tenant, const Entry& entry,
               const std::optional<std::string>& approver) {
  changes.add(insert_entry,
              {tenant, entry.key, Json(entry.kind).get<std::string>(), entry.amount, entry.name,
               id_or_null(entry.case_id), id_or_null(entry.move), id_or_null(entry.customer),
               entry.sources.dump(), approver, changes.now(), entry.turn});
}

Credit credit_of(Connection& db, Id tenant, Id customer) {
  const auto rows = db.query(R"(
    SELECT sum(amount), count(*) FROM ledger
    WHERE (tenant_id, kind) = ($1, 'payment') AND case_id IS NULL AND true_customer($1, customer_id) = $2)",
                             {tenant, customer});
  return {rows.front().integer(0), rows.front().integer(1)};
}

std::vector<Debt> debts_of(Connection& db, Id tenant, Id customer) {
  std::vector<Debt> debts;
  for (const auto& row : db.query(R"(
         SELECT c.id, c.reference, money.owed, c.id || ':' || money.entries
         FROM customers k JOIN cases c ON (c.customer_id, c.tenant_id) = (k.id, k.tenant_id) AND c.open,
           LATERAL (SELECT min(id) AS first, count(*) AS entries,
                           sum(CASE kind WHEN 'payment' THEN -amount ELSE amount END) AS owed
                    FROM ledger WHERE (case_id, tenant_id) = (c.id, c.tenant_id)
                      AND kind IN ('debit_note', 'payment')) money
         WHERE k.tenant_id = $1 AND coalesce(k.same_as, k.id) = $2 AND money.owed > 0
         ORDER BY money.first)",
                                  {tenant, customer})) {
    debts.push_back({row.integer(0), row.text(1), row.integer(2), row.text(3)});
  }
  return debts;
}

}  // namespace core
