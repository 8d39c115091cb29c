#include "core/records/cases.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/mail/events.hpp"

namespace core {
namespace {

const Writer insert_case(Writer::Stage::insert, R"(
  INSERT INTO cases (tenant_id, id, reference, customer_id, opened_at)
  SELECT * FROM unnest($1::bigint[], $2::bigint[], $3::text[], $4::bigint[], $5::timestamptz[]))");

const Writer update_case(Writer::Stage::update, R"(
  UPDATE cases SET customer_id = new.customer_id, open = new.open
  FROM unnest($1::bigint[], $2::bigint[], $3::bigint[], $4::boolean[])
    AS new (tenant_id, id, customer_id, open)
  WHERE (cases.tenant_id, cases.id) = (new.tenant_id, new.id))");

const Writer insert_reference(Writer::Stage::insert, R"(
  INSERT INTO case_references SELECT * FROM unnest($1::bigint[], $2::text[], $3::bigint[]))");

const Writer insert_move(Writer::Stage::insert, R"(
  INSERT INTO moves SELECT * FROM unnest($1::bigint[], $2::bigint[], $3::bigint[], $4::text[]))");

const Writer delete_move(Writer::Stage::remove, R"(
  DELETE FROM moves USING unnest($1::bigint[], $2::bigint[], $3::bigint[])
    AS old (tenant_id, case_id, id)
  WHERE (moves.tenant_id, moves.case_id, moves.id) = (old.tenant_id, old.case_id, old.id))");

const Writer insert_fact(Writer::Stage::insert, R"(
  INSERT INTO facts
    (tenant_id, case_id, move_id, name, value, sources, producer, checks, approver, recorded_at)
  SELECT * FROM unnest($1::bigint[], $2::bigint[], $3::bigint[], $4::text[], $5::text[],
                       $6::jsonb[], $7::text[], $8::jsonb[], $9::text[], $10::timestamptz[]))");

// In key order, so that two nodes cannot deadlock. The loser of a race gets a duplicate key.
const Writer insert_claim(Writer::Stage::insert, R"(
  INSERT INTO claims
  SELECT * FROM unnest($1::bigint[], $2::text[], $3::text[], $4::bigint[], $5::bigint[])
  ORDER BY 1, 3, 2)");

const Writer delete_claim(Writer::Stage::remove, R"(
  DELETE FROM claims USING unnest($1::bigint[], $2::text[], $3::text[])
    AS old (tenant_id, name, value)
  WHERE (claims.tenant_id, claims.value, claims.name) = (old.tenant_id, old.value, old.name))");

void announce(Changes& changes, Case& record, std::string_view type, const Json& data) {
  add_event(changes, {record.tenant, record.id, ++record.last_event, type, data.dump()});
}

void release_claim(Changes& changes, const Case& record, const Move& move, const char* name) {
  const auto value = move.fact(name);
  if (!value.empty()) changes.add(delete_claim, {record.tenant, name, value});
}

void save_case(Changes& changes, const Case& record) {
  changes.add(update_case, {record.tenant, record.id, record.customer, record.open});
}

}  // namespace

bool is_claimed_fact(std::string_view name) {
  return name == fact::container || name == fact::seal;
}

std::string Move::fact(std::string_view name) const {
  const auto found = facts.find(name);
  return found == facts.end() ? "" : found->second;
}

std::string Move::size_type() const {
  const auto read = fact(fact::size_type);
  return read.empty() ? booked_type : read;
}

const Move* Case::move(Id move_id) const {
  const auto found = std::ranges::find(moves, move_id, &Move::id);
  return found == moves.end() ? nullptr : &*found;
}

const Move* Case::move_with(std::string_view name, std::string_view value) const {
  const auto found = std::ranges::find(moves, value, [&](const Move& m) { return m.fact(name); });
  return value.empty() || found == moves.end() ? nullptr : &*found;
}

std::optional<Case> load_case(Connection& db, Id tenant, Id id) {
  const auto heads = db.query(R"(
    SELECT c.reference, c.customer_id, k.name, c.open,
           (SELECT max(sequence) FROM events WHERE tenant_id = $1 AND case_id = $2)
    FROM cases c JOIN customers k ON (k.tenant_id, k.id) = (c.tenant_id, c.customer_id)
    WHERE c.tenant_id = $1 AND c.id = $2)",
                              {tenant, id});
  if (heads.empty()) return std::nullopt;
  const auto& head = heads.front();
  Case record{tenant,          id, head.text(0),   head.integer(1), head.text(2),
              head.boolean(3), {}, head.integer(4)};
  const auto rows = db.query(R"(
    SELECT m.id, m.booked_type, f.id, f.name, f.value
    FROM moves m
    LEFT JOIN facts f ON (f.tenant_id, f.case_id, f.move_id) = (m.tenant_id, m.case_id, m.id)
    WHERE m.tenant_id = $1 AND m.case_id = $2 ORDER BY m.id, f.id)",
                             {tenant, id});
  for (const auto& row : rows) {
    if (record.moves.empty() || record.moves.back().id != row.integer(0)) {
      record.moves.push_back({row.integer(0), row.text(1)});
    }
    auto& move = record.moves.back();
    move.revision = row.integer(2);
    if (row.view(3) == fact::seal) move.seal_revision = move.revision;
    if (move.revision != 0) move.facts[row.text(3)] = row.text(4);
  }
  return record;
}

std::vector<CaseMatch> find_cases(Connection& db, Id tenant, const std::vector<std::string>& keys) {
  const auto rows = db.query(R"(
    SELECT r.reference, c.id, c.open
    FROM unnest($2::text[]) AS wanted (reference),
      LATERAL (SELECT * FROM case_references
               WHERE tenant_id = $1 AND reference = wanted.reference LIMIT 1) r,
      LATERAL (SELECT * FROM cases WHERE tenant_id = $1 AND id = r.case_id LIMIT 1) c)",
                             {tenant, keys});
  std::vector<CaseMatch> matches;
  matches.reserve(rows.size());
  for (const auto& row : rows) matches.push_back({row.text(0), row.integer(1), row.boolean(2)});
  return matches;
}

std::vector<Claim> find_claims(Connection& db, Id tenant, const std::vector<std::string>& values) {
  const auto rows = db.query(R"(
    SELECT name, value, case_id, move_id,
           (SELECT reference FROM cases WHERE tenant_id = $1 AND id = claims.case_id)
    FROM unnest($2::text[]) AS wanted, LATERAL (
      SELECT * FROM claims WHERE (past_letters(value), tenant_id) = (past_letters(wanted), $1) OFFSET 0) AS claims)",
                             {tenant, values});
  std::vector<Claim> claims;
  claims.reserve(rows.size());
  for (const auto& row : rows) {
    claims.push_back({row.text(0), row.text(1), row.integer(2), row.integer(3), row.text(4)});
  }
  return claims;
}

Case open_case(Changes& changes, Id tenant, const std::string& reference, Id customer) {
  Case record{tenant, changes.new_id(), reference, customer};
  changes.add(insert_case, {tenant, record.id, reference, customer, changes.now()});
  changes.add(insert_reference, {tenant, compact(reference), record.id});
  announce(changes, record, "case.opened", {{"reference", reference}, {"customer_id", customer}});
  return record;
}

void set_customer(Changes& changes, Case& record, Id customer) {
  record.customer = customer;
  save_case(changes, record);
  announce(changes, record, "case.customer_changed", {{"customer_id", customer}});
}

void add_move(Changes& changes, Case& record, const std::string& booked_type) {
  const Id id = changes.new_id();
  record.moves.push_back({id, booked_type});
  changes.add(insert_move, {record.tenant, record.id, id, booked_type});
  announce(changes, record, "move.added", {{"move_id", id}, {"booked_type", booked_type}});
}

void remove_move(Changes& changes, Case& record, Id move) {
  std::erase_if(record.moves, [&](const Move& other) { return other.id == move; });
  changes.add(delete_move, {record.tenant, record.id, move});
  announce(changes, record, "move.removed", {{"move_id", move}});
}

void record_fact(Changes& changes, Case& record, Id move, const Fact& fact) {
  auto& target = *std::ranges::find(record.moves, move, &Move::id);
  if (is_claimed_fact(fact.name)) {
    release_claim(changes, record, target, fact.name.c_str());
    if (!fact.value.empty()) {
      changes.add(insert_claim, {record.tenant, fact.name, fact.value, record.id, move});
    }
  }
  target.facts[fact.name] = fact.value;
  changes.add(insert_fact,
              {record.tenant, record.id, move, fact.name, fact.value, fact.sources.dump(),
               fact.producer, Json(fact.checks).dump(), fact.approver, changes.now()});
  announce(changes, record, "fact.recorded",
           {{"move_id", move}, {"name", fact.name}, {"value", fact.value}});
}

void close_case(Changes& changes, Case& record) {
  record.open = false;
  save_case(changes, record);
  for (const auto& move : record.moves) {
    release_claim(changes, record, move, fact::container);
    release_claim(changes, record, move, fact::seal);
  }
  announce(changes, record, "case.closed", Json::object());
}

}  // namespace core
