// The ledger, and what follows from it: who owes what, and what is still to be billed.
#include <fmt/core.h>

#include "app/api/cases.hpp"
#include "app/api/rights.hpp"
#include "app/api/views.hpp"
#include "core/base/text.hpp"

namespace app {
namespace {

// A page of each spelling's entries, since an index gives them in order only for one at a time.
std::vector<core::Id> entries_of_customer(core::Database& db, const core::Request& request,
                                          const std::vector<std::string>& kinds, Page page) {
  const auto customer =
      core::find_customer(*db.borrow(), request.tenant, request.parameter("customer"));
  return ids_in(db.query(R"(
    SELECT entry.id FROM customers k, LATERAL (
      SELECT id FROM ledger WHERE customer_id = k.id AND id < $4
        AND (cardinality($3::text[]) = 0 OR kind = ANY($3)) ORDER BY id DESC LIMIT $5) entry
    WHERE k.tenant_id = $1 AND coalesce(k.same_as, k.id) = $2)",
                         {request.tenant, customer, kinds, page.before, page.size + 1}));
}

core::Result<core::Response> list_ledger(Services& services, const core::Request& request) {
  const auto known = require_choice(
      request, "kind",
      {"cost", "claimed", "freight", "extra", "on_behalf", "own_cost", "debit_note", "payment"});
  if (!known) return std::unexpected(known.error());
  const auto page = page_asked(request);
  if (!page) return std::unexpected(page.error());
  std::vector<std::string> kinds;
  if (const auto kind = request.parameter("kind"); kind == "cost") {
    kinds = {"extra", "on_behalf", "own_cost"};
  } else if (!kind.empty()) {
    kinds.emplace_back(kind);
  }
  Listing entries(services.db, views::entry, request.tenant);
  if (!request.parameter("customer").empty()) {
    entries.where("entry.id = ANY(?)", entries_of_customer(services.db, request, kinds, *page));
  } else if (kinds.size() == 1) {
    entries.where("entry.kind = ?", kinds.front());
  } else if (!kinds.empty()) {
    entries.where("entry.kind = ANY(?)", kinds);
  }
  return entries.page(request);
}

// A case's payments go to its oldest notes. One with an unpaid note cannot close.
core::Result<core::Response> list_debts(Services& services, const core::Request& request) {
  const auto rows = services.db.query(
      R"(
    SELECT json_build_object('next', NULL, 'items', coalesce(json_agg(json_build_object(
      'id', note.id, 'number', note.name, 'case_id', c.id, 'reference', c.reference,
      'customer', (SELECT name FROM customers WHERE (tenant_id, id) = ($1, true_customer($1, c.customer_id))),
      'amount', note.amount, 'owed', least(note.amount, note.billed - note.paid), 'at', note.recorded_at,
      'age_days', ($2::timestamptz AT TIME ZONE $3)::date - (note.recorded_at AT TIME ZONE $3)::date,
      'due_at', (SELECT nullif(value, '') FROM facts
                 WHERE (tenant_id, case_id, move_id, name) = ($1, c.id, 0, 'payment_due')
                 ORDER BY id DESC LIMIT 1)) ORDER BY note.id), '[]'))
    FROM cases c, LATERAL (
      SELECT id, kind, name, amount, recorded_at,
             sum(amount) FILTER (WHERE kind = 'debit_note') OVER (ORDER BY id) AS billed,
             coalesce(sum(amount) FILTER (WHERE kind = 'payment') OVER (), 0) AS paid
      FROM ledger WHERE case_id = c.id) note
    WHERE c.tenant_id = $1 AND c.open AND note.kind = 'debit_note' AND note.amount > 0
      AND note.billed > note.paid)",
      {request.tenant, services.clock.now(),
       services.current<executors::Settings>(request.tenant).time_zone});
  return json_text_response(rows.front().text(0));
}

// With no more of each entry than billing looks at.
std::map<core::Id, core::Ledger> open_ledgers(core::Database& db, core::Id tenant) {
  std::map<core::Id, core::Ledger> ledgers;
  for (const auto& row : db.query(R"(
         SELECT c.id, entry.kind, entry.amount, entry.move_id
         FROM cases c, LATERAL (SELECT * FROM ledger WHERE case_id = c.id OFFSET 0) entry
         WHERE c.tenant_id = $1 AND c.open ORDER BY entry.id)",
                                  {tenant})) {
    ledgers[row.integer(0)].entries.push_back(
        {.kind = core::Json(row.view(1)).get<core::Entry::Kind>(),
         .amount = row.integer(2),
         .move = row.integer(3)});
  }
  return ledgers;
}

core::Json unbilled_moves(const OpenCase& open, const core::Ledger& ledger) {
  auto moves = core::Json::array();
  for (const auto& move : open.record.moves) {
    if (!open.is_done(move) || ledger.has_freight(move.id)) continue;
    const auto agreed = open.record.holder(move, core::fact::freight).fact(core::fact::freight);
    const auto freight = core::parse_integer(agreed);
    moves.push_back({{"id", move.id},
                     {"container",
                      move.is_free() ? core::Json() : core::Json(move.fact(core::fact::container))},
                     {"done_at", core::iso(move.last_news())},
                     {"freight", freight ? core::Json(*freight) : core::Json()}});
  }
  return moves;
}

core::Result<core::Response> list_unbilled(Services& services, const core::Request& request) {
  auto ledgers = open_ledgers(services.db, request.tenant);
  auto items = core::Json::array();
  for (const auto& open : load_open_cases(services, request.tenant)) {
    const auto& ledger = ledgers[open.record.id];
    const auto moves = unbilled_moves(open, ledger);
    std::int64_t costs = 0;
    for (const auto* entry : ledger.unbilled()) costs += entry->amount;
    if (moves.empty() && costs == 0) continue;
    items.push_back({{"case_id", open.record.id},
                     {"reference", open.record.reference},
                     {"customer", open.record.customer_name},
                     {"move_count", open.record.moves.size()},
                     {"moves", moves},
                     {"costs", costs}});
  }
  return core::json_response({{"items", items}, {"next", nullptr}});
}

}  // namespace

void add_finance_routes(Routes& routes, Services& services) {
  for (const auto& [path, list] :
       {std::pair("ledger", &list_ledger), {"debts", &list_debts}, {"unbilled", &list_unbilled}}) {
    routes.push_back({"GET", fmt::format("/api/v1/{}", path),
                      for_money(services, std::bind_front(list, std::ref(services)))});
  }
}

}  // namespace app
