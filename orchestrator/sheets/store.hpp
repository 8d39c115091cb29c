// What Quayside keeps of each of a firm's sheets.
#pragma once

#include "core/db/changes.hpp"
#include "orchestrator/sheets/cells.hpp"

namespace orchestrator {

// One with no writes if there is none.
Flight load_flight(core::Connection& db, const core::Link& link);
void save_flight(core::Changes& changes, const core::Link& link, const Flight& flight);

core::Json load_sheet_report(core::Connection& db, const core::Link& link);
// Sets the members that `news` has.
void update_sheet_report(core::Connection& db, const core::Link& link, const core::Json& news);

RememberedRows load_rows(core::Connection& db, const core::Link& link, core::Id case_id);
void save_rows(core::Changes& changes, const core::Link& link, core::Id case_id,
               const RememberedRows& rows);

// A booking's rows as they were last imported.
struct SeenBooking {
  std::string digest;
  // A JSON list of each box's values.
  std::string boxes;
};

// These go by compact reference.
std::map<std::string, std::string> load_digests(core::Connection& db, const core::Link& link);
void save_seen(core::Connection& db, const core::Link& link,
               const std::map<std::string, SeenBooking>& changed,
               const std::vector<std::string>& gone);

// The booking's boxes in all of the tenant's sheets, as a JSON list.
core::Json seen_boxes(core::Connection& db, core::Id tenant, std::string_view reference);

}  // namespace orchestrator
