#include "core/records/cases.hpp"

#include <algorithm>
#include <set>

#include "core/base/text.hpp"
#include "core/mail/events.hpp"
#include "core/records/case_search.hpp"

namespace core {
namespace {

const Writer insert_case(Writer::Stage::insert, R"(
  INSERT INTO cases (tenant_id, id, reference, customer_id, direction, open, opened_at)
  SELECT * FROM unnest($1::bigint[], $2::bigint[], $3::text[], $4::bigint[], $5::text[],
                       $6::boolean[], $7::timestamptz[]))");

// Takes a tenant, a case and a text.
Writer case_update(const std::string& change) {
  return {Writer::Stage::update, "UPDATE cases SET " + change + R"(
    FROM unnest($1::bigint[], $2::bigint[], $3::text[]) AS new (tenant_id, id, text)
    WHERE (cases.tenant_id, cases.id) = (new.tenant_id, new.id))"};
}

const Writer update_customer = case_update("customer_id = new.text::bigint");
const Writer update_reference = case_update("reference = new.text");
const Writer update_open = case_update("open = new.text::boolean");

const Writer insert_reference(Writer::Stage::insert, R"(
  INSERT INTO case_references SELECT * FROM unnest($1::bigint[], $2::text[], $3::bigint[]))");

const Writer point_reference(Writer::Stage::update, R"(
  UPDATE case_references r SET case_id = new.case_id
  FROM unnest($1::bigint[], $2::text[], $3::bigint[]) AS new (tenant_id, reference, case_id)
  WHERE (r.tenant_id, r.reference) = (new.tenant_id, new.reference))");

const Writer insert_move(Writer::Stage::insert, R"(
  INSERT INTO moves SELECT * FROM unnest($1::bigint[], $2::bigint[], $3::bigint[], $4::text[]))");

const Writer delete_move(Writer::Stage::remove, R"(
  DELETE FROM moves USING unnest($1::bigint[], $2::bigint[], $3::bigint[])
    AS old (tenant_id, case_id, id)
  WHERE (moves.tenant_id, moves.case_id, moves.id) = (old.tenant_id, old.case_id, old.id))");

const Writer insert_fact(Writer::Stage::insert, R"(
  INSERT INTO facts (tenant_id, case_id, move_id, name, value, sources, producer, checks, approver,
                     happened_at, recorded_at)
  SELECT * FROM unnest($1::bigint[], $2::bigint[], $3::bigint[], $4::text[], $5::text[],
                       $6::jsonb[], $7::text[], $8::jsonb[], $9::text[], $10::timestamptz[],
                       $11::timestamptz[]))");

// The two tables that find a move by a fact's current value.
struct Lookup {
  explicit Lookup(const std::string& table)
      // In key order, so that two nodes cannot deadlock. The loser of a race gets a duplicate key.
      : insert(Writer::Stage::insert, "INSERT INTO " + table + R"(
          SELECT * FROM unnest($1::bigint[], $2::text[], $3::text[], $4::bigint[], $5::bigint[])
          ORDER BY 1, 3, 2)"),
        remove(Writer::Stage::remove, "DELETE FROM " + table + R"( t
          USING unnest($1::bigint[], $2::text[], $3::text[], $4::bigint[], $5::bigint[])
            AS old (tenant_id, name, value, case_id, move_id)
          WHERE (t.tenant_id, t.name, t.value, t.case_id, t.move_id)
              = (old.tenant_id, old.name, old.value, old.case_id, old.move_id))") {}

  Writer insert;
  Writer remove;
};

const Lookup claims("claims");
const Lookup open_facts("open_facts");

// A table, a fact's name and its value.
using Listed = std::tuple<const Lookup*, std::string, std::string>;

std::set<Listed> listed_of(const Case& record, const Move& move) {
  std::set<Listed> listed;
  for (const auto& [name, value] : move.facts) {
    if (!record.open || value.empty()) continue;
    // Once the box is the line's again, it and its truck are free for other work.
    const bool on_the_road = !move.is_finished();
    if (name == fact::seal || (name == fact::container && on_the_road)) {
      listed.emplace(&claims, name, value);
    }
    if (name == fact::container || ((name == fact::driver || name == fact::plate) && on_the_road)) {
      listed.emplace(&open_facts, name, fold(value));
    }
    if (name == fact::untold) listed.emplace(&open_facts, name, "");
  }
  return listed;
}

// Rows are removed before any is inserted, so one that this commit has added is taken back instead.
void relist(Changes& changes, const Case& record, Id move, const std::set<Listed>& before,
            const std::set<Listed>& after) {
  const auto row = [&](const Listed& one) -> Parameters {
    return {record.tenant, std::get<1>(one), std::get<2>(one), record.id, move};
  };
  for (const auto& one : before) {
    const auto& table = *std::get<0>(one);
    if (!after.contains(one) && !changes.take_back(table.insert, row(one)))
      changes.add(table.remove, row(one));
  }
  for (const auto& one : after) {
    if (!before.contains(one)) changes.add(std::get<0>(one)->insert, row(one));
  }
}

void announce(Changes& changes, Case& record, const EventType& type, const Json& data) {
  if (!record.open) return;
  add_event(changes,
            {record.tenant, record.id, ++record.last_event, &type, record.reference, data.dump()});
}

Json entry_data(const Entry& entry) {
  return {{"kind", entry.kind}, {"name", entry.name}, {"amount", entry.amount}};
}

Case open_history(Changes& changes, Case record) {
  record.open = true;
  changes.add(update_open, {record.tenant, record.id, true});
  for (const auto& move : record.moves)
    relist(changes, record, move.id, {}, listed_of(record, move));
  announce(changes, record, event::case_opened,
           {{"reference", record.reference}, {"customer_id", record.customer}});
  return record;
}

}  // namespace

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
    SELECT c.reference, k.id, k.name, c.open,
           (SELECT max(sequence) FROM events WHERE tenant_id = $1 AND case_id = $2),
           c.direction = 'import', unix_ms(c.opened_at),
           EXISTS (SELECT FROM ledger WHERE case_id = $2 AND tenant_id = $1)
    FROM cases c, LATERAL (
      SELECT * FROM customers WHERE (tenant_id, id) = ($1, true_customer($1, c.customer_id)) LIMIT 1) k
    WHERE c.tenant_id = $1 AND c.id = $2)",
                              {tenant, id});
  if (heads.empty()) return std::nullopt;
  const auto& head = heads.front();
  Case record{tenant,          id, head.text(0),    head.integer(1), head.text(2),
              head.boolean(3), {}, head.integer(4), head.boolean(5), from_unix_ms(head.integer(6))};
  if (head.boolean(7)) record.ledger = load_ledger(db, tenant, id);
  const auto rows = db.query(R"(
    SELECT m.id, m.booked_type, f.id, f.name, f.value, unix_ms(f.recorded_at)
    FROM (SELECT id, booked_type FROM moves WHERE tenant_id = $1 AND case_id = $2
          UNION ALL SELECT 0, '') m
    LEFT JOIN LATERAL (
      SELECT * FROM facts WHERE (tenant_id, case_id, move_id) = ($1, $2, m.id) OFFSET 0) f ON true
    ORDER BY m.id, f.id)",
                             {tenant, id});
  auto* move = &record.whole;
  for (const auto& row : rows) {
    if (move->id != row.integer(0)) move = &record.moves.emplace_back(row.integer(0), row.text(1));
    read_fact(*move, row, 2);
  }
  return record;
}

Case open_case(Changes& changes, Case record) {
  if (record.id != 0) return open_history(changes, std::move(record));
  record.id = changes.new_id();
  if (record.opened_at == Time()) record.opened_at = changes.now();
  changes.add(insert_case, {record.tenant, record.id, record.reference, record.customer,
                            record.direction(), record.open, record.opened_at});
  changes.add(insert_reference, {record.tenant, compact(record.reference), record.id});
  announce(changes, record, event::case_opened,
           {{"reference", record.reference}, {"customer_id", record.customer}});
  return record;
}

void set_customer(Changes& changes, Case& record, Id customer) {
  record.customer = customer;
  changes.add(update_customer, {record.tenant, record.id, customer});
  announce(changes, record, event::case_customer_changed, {{"customer_id", customer}});
}

void rename_case(Changes& changes, Case& record, const std::string& reference) {
  const auto key = compact(reference);
  if (std::ranges::count(references_of(changes.db(), record.tenant, record.id), key) == 0) {
    changes.add(insert_reference, {record.tenant, key, record.id});
  }
  changes.add(update_reference, {record.tenant, record.id, reference});
  announce(changes, record, event::case_renamed,
           {{"reference", reference}, {"was", record.reference}});
  record.reference = reference;
}

void take_references(Changes& changes, const Case& record, const std::vector<std::string>& keys) {
  for (const auto& key : keys) changes.add(point_reference, {record.tenant, key, record.id});
}

Id add_move(Changes& changes, Case& record, const std::string& booked_type) {
  const Id id = changes.new_id();
  record.moves.push_back({id, booked_type});
  changes.add(insert_move, {record.tenant, record.id, id, booked_type});
  announce(changes, record, event::move_added, {{"move_id", id}, {"booked_type", booked_type}});
  return id;
}

void remove_move(Changes& changes, Case& record, Id move) {
  relist(changes, record, move, listed_of(record, *record.move(move)), {});
  std::erase_if(record.moves, [&](const Move& other) { return other.id == move; });
  changes.add(delete_move, {record.tenant, record.id, move});
  announce(changes, record, event::move_removed, {{"move_id", move}});
}

void record_fact(Changes& changes, Case& record, Id move, const Fact& fact) {
  auto& target = move == 0 ? record.whole : *std::ranges::find(record.moves, move, &Move::id);
  const auto before = listed_of(record, target);
  target.facts[fact.name] = fact.value;
  target.recorded[fact.name] = {0, changes.now()};
  relist(changes, record, move, before, listed_of(record, target));
  changes.add(insert_fact,
              {record.tenant, record.id, move, fact.name, fact.value, fact.sources.dump(),
               fact.producer, Json(fact.checks).dump(), fact.approver,
               fact.happened_at.value_or(changes.now()), changes.now()});
  Json data = {{"move_id", move}, {"name", fact.name}};
  const bool is_notice = topic_of(fact.name) == "notices";
  if (!is_notice) data["value"] = fact.value;
  announce(changes, record, is_notice ? event::notice_recorded : event::fact_recorded, data);
}

void record_entry(Changes& changes, Case& record, Entry entry,
                  const std::optional<std::string>& approver) {
  entry.case_id = record.id;
  entry.customer = record.customer;
  entry.at = changes.now();
  add_entry(changes, record.tenant, entry, approver);
  announce(changes, record, event::entry_recorded, entry_data(entry));
  record.ledger.entries.push_back(std::move(entry));
}

void announce_entry(Changes& changes, Case& record, const std::string& key) {
  const auto entry = std::ranges::find(record.ledger.entries, key, &Entry::key);
  changes.cause = "entry/" + key;
  const auto announced =
      changes.db().query("SELECT FROM events WHERE (tenant_id, case_id, cause) = ($1, $2, $3)",
                         {record.tenant, record.id, changes.cause});
  if (announced.empty() && entry != record.ledger.entries.end())
    announce(changes, record, event::entry_recorded, entry_data(*entry));
}

Result<void> close_case(Changes& changes, Case& record) {
  if (record.ledger.owed() > 0)
    return fail(Fault::invalid, record.reference + " has a debit note that is not paid.");
  relist(changes, record, 0, listed_of(record, record.whole), {});
  for (const auto& move : record.moves)
    relist(changes, record, move.id, listed_of(record, move), {});
  announce(changes, record, event::case_closed, Json::object());
  record.open = false;
  changes.add(update_open, {record.tenant, record.id, false});
  return {};
}

}  // namespace core
