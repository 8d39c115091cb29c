#include "core/records/case_search.hpp"

#include "core/base/text.hpp"

namespace core {

void read_fact(Move& move, const Row& row, int column) {
  move.revision = row.integer(column);
  if (move.revision == 0) return;
  move.facts[row.text(column + 1)] = row.text(column + 2);
  move.recorded[row.text(column + 1)] = {move.revision, from_unix_ms(row.integer(column + 3))};
}

std::vector<CaseMatch> find_cases(Connection& db, Id tenant, const std::vector<std::string>& keys) {
  std::vector<CaseMatch> matches;
  if (keys.empty()) return matches;
  for (const auto& row : db.query(R"(
         SELECT r.reference, c.id, c.open, true_customer($1, c.customer_id)
         FROM unnest($2::text[]) AS wanted (reference),
           LATERAL (SELECT * FROM case_references
                    WHERE tenant_id = $1 AND reference = wanted.reference LIMIT 1) r,
           LATERAL (SELECT * FROM cases WHERE tenant_id = $1 AND id = r.case_id LIMIT 1) c)",
                                  {tenant, keys})) {
    matches.push_back({row.text(0), row.integer(1), row.boolean(2), row.integer(3)});
  }
  return matches;
}

std::vector<std::string> references_of(Connection& db, Id tenant, Id case_id) {
  std::vector<std::string> keys;
  for (const auto& row :
       db.query("SELECT reference FROM case_references WHERE case_id = $2 AND tenant_id = $1",
                {tenant, case_id})) {
    keys.push_back(row.text(0));
  }
  return keys;
}

std::vector<Claim> find_claims(Connection& db, Id tenant, const std::vector<std::string>& values) {
  std::vector<Claim> claims;
  if (values.empty()) return claims;
  for (const auto& row : db.query(R"(
         SELECT name, value, case_id, move_id,
                (SELECT reference FROM cases WHERE tenant_id = $1 AND id = claims.case_id)
         FROM unnest($2::text[]) AS wanted, LATERAL (
           SELECT * FROM claims
           WHERE (past_letters(value), tenant_id) = (past_letters(wanted), $1) OFFSET 0) AS claims)",
                                  {tenant, values})) {
    claims.push_back({row.text(0), row.text(1), row.integer(2), row.integer(3), row.text(4)});
  }
  return claims;
}

std::vector<FoundMove> find_moves(Connection& db, Id tenant, std::string_view name,
                                  const std::vector<std::string>& values) {
  std::vector<FoundMove> found;
  if (values.empty()) return found;
  std::vector<std::string> keys;
  keys.reserve(values.size());
  for (const auto& value : values) keys.push_back(fold(value));
  for (const auto& row : db.query(R"(
         SELECT o.case_id, c.reference, c.direction = 'import', c.customer, o.move_id, m.booked_type,
                f.id, f.name, f.value, unix_ms(f.recorded_at)
         FROM (SELECT DISTINCT unnest($3::text[])) AS wanted (value),
           LATERAL (SELECT * FROM open_facts
                    WHERE (name, value, tenant_id) = ($2, wanted.value, $1) OFFSET 0) o,
           LATERAL (SELECT *, true_customer($1, customer_id) AS customer FROM cases
                    WHERE (tenant_id, id) = ($1, o.case_id) LIMIT 1) c,
           LATERAL (SELECT * FROM moves
                    WHERE (tenant_id, case_id, id) = ($1, o.case_id, o.move_id) LIMIT 1) m,
           LATERAL (SELECT * FROM facts
                    WHERE (tenant_id, case_id, move_id) = ($1, o.case_id, o.move_id) OFFSET 0) f
         ORDER BY o.move_id, f.id)",
                                  {tenant, name, keys})) {
    if (found.empty() || found.back().move.id != row.integer(4)) {
      found.push_back({row.integer(0),
                       row.text(1),
                       row.boolean(2),
                       row.integer(3),
                       {row.integer(4), row.text(5)}});
    }
    read_fact(found.back().move, row, 6);
  }
  return found;
}

std::vector<Fact> fact_history(Connection& db, Id tenant, Id case_id, Id move) {
  std::vector<Fact> facts;
  for (const auto& row : db.query(R"(
         SELECT name, value, sources, producer, checks, approver, unix_ms(happened_at) FROM facts
         WHERE (tenant_id, case_id, move_id) = ($1, $2, $3) ORDER BY id)",
                                  {tenant, case_id, move})) {
    facts.push_back({row.text(0), row.text(1), Json::parse(row.view(2)), row.text(3),
                     Json::parse(row.view(4)),
                     row.view(5).empty() ? std::nullopt : std::optional(row.text(5)),
                     from_unix_ms(row.integer(6))});
  }
  return facts;
}

}  // namespace core
