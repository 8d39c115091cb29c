#include "orchestrator/sheets/store.hpp"

#include "core/base/text.hpp"

namespace orchestrator {
namespace {

const core::Writer put_flight(core::Writer::Stage::insert, R"(
  INSERT INTO sheet_states (link, flight) SELECT * FROM unnest($1::bigint[], $2::text[])
  ON CONFLICT (link) DO UPDATE SET flight = excluded.flight)");

const core::Writer put_rows(core::Writer::Stage::insert, R"(
  INSERT INTO sheet_cases SELECT * FROM unnest($1::bigint[], $2::bigint[], $3::text[])
  ON CONFLICT (link, case_id) DO UPDATE SET memory = excluded.memory)");

template <class T>
T stored_or_empty(const core::Rows& rows) {
  return rows.empty() || rows.front().view(0).empty()
             ? T()
             : core::Json::parse(rows.front().view(0)).get<T>();
}

}  // namespace

Flight load_flight(core::Connection& db, const core::Link& link) {
  return stored_or_empty<Flight>(
      db.query("SELECT flight FROM sheet_states WHERE link = $1", {link.id}));
}

void save_flight(core::Changes& changes, const core::Link& link, const Flight& flight) {
  changes.add(put_flight, {link.id, flight.writes.empty() ? "" : core::Json(flight).dump()});
}

core::Json load_sheet_report(core::Connection& db, const core::Link& link) {
  return stored_or_empty<core::Json::object_t>(
      db.query("SELECT report FROM sheet_states WHERE link = $1", {link.id}));
}

void update_sheet_report(core::Connection& db, const core::Link& link, const core::Json& news) {
  db.query(R"(
    INSERT INTO sheet_states AS s (link, report) VALUES ($1, $2)
    ON CONFLICT (link) DO UPDATE SET report = s.report::jsonb || $2::jsonb)",
           {link.id, news.dump()});
}

RememberedRows load_rows(core::Connection& db, const core::Link& link, core::Id case_id) {
  return stored_or_empty<RememberedRows>(db.query(
      "SELECT memory FROM sheet_cases WHERE (link, case_id) = ($1, $2)", {link.id, case_id}));
}

void save_rows(core::Changes& changes, const core::Link& link, core::Id case_id,
               const RememberedRows& rows) {
  changes.add(put_rows, {link.id, case_id, core::Json(rows).dump()});
}

std::map<std::string, std::string> load_digests(core::Connection& db, const core::Link& link) {
  std::map<std::string, std::string> digests;
  for (const auto& row :
       db.query("SELECT reference, digest FROM sheet_bookings WHERE link = $1", {link.id}))
    digests.emplace(row.view(0), row.view(1));
  return digests;
}

void save_seen(core::Connection& db, const core::Link& link,
               const std::map<std::string, SeenBooking>& changed,
               const std::vector<std::string>& gone) {
  if (changed.empty() && gone.empty()) return;
  std::array<std::vector<std::string>, 3> columns;
  for (const auto& [reference, seen] : changed) {
    columns[0].push_back(reference);
    columns[1].push_back(seen.digest);
    columns[2].push_back(seen.boxes);
  }
  db.query(R"(
    WITH gone AS (DELETE FROM sheet_bookings WHERE reference = ANY($6) AND link = $1)
    INSERT INTO sheet_bookings SELECT $1, $2, * FROM unnest($3::text[], $4::text[], $5::text[])
    ON CONFLICT (reference, link) DO UPDATE SET digest = excluded.digest, boxes = excluded.boxes)",
           {link.id, link.tenant, columns[0], columns[1], columns[2], gone});
}

core::Json seen_boxes(core::Connection& db, core::Id tenant, std::string_view reference) {
  auto boxes = core::Json::array();
  for (const auto& row :
       db.query("SELECT boxes FROM sheet_bookings WHERE reference = $2 AND tenant_id = $1",
                {tenant, core::compact(reference)})) {
    for (auto& box : core::Json::parse(row.view(0))) boxes.push_back(std::move(box));
  }
  return boxes;
}

}  // namespace orchestrator
