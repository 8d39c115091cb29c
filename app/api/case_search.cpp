// A common text is found soonest by looking through the newest cases, and a rare one by the
// trigram indexes. The planner cannot tell which a text is, so the search does one and then the
// other.
#include "app/api/cases.hpp"
#include "app/api/listing.hpp"
#include "core/base/text.hpp"

namespace app {
namespace {

constexpr std::int64_t newest_cases_searched = 1000;
constexpr std::size_t trigram_size = 3;

// With all their aliases, since a case keeps the spelling that it was opened under.
std::vector<core::Id> customers_matching(core::Database& db, const CaseSearch& search) {
  return ids_in(db.query(R"(
    SELECT id FROM customers WHERE tenant_id = $1 AND coalesce(same_as, id) IN (
      SELECT coalesce(same_as, id) FROM customers
      WHERE tenant_id = $1 AND strpos(folded_name, nullif($2, '')) > 0))",
                         {search.tenant, core::fold(search.text)}));
}

}  // namespace

std::vector<core::Id> search_cases(core::Database& db, const CaseSearch& search) {
  const auto customers = customers_matching(db, search);
  const auto number = core::compact(search.text);
  const auto newest =
      ids_in(db.query(std::string("SELECT id FROM cases WHERE tenant_id = $1 AND id < $2") +
                          (search.only_open ? " AND open" : "") + " ORDER BY id DESC LIMIT $3",
                      {search.tenant, search.before, newest_cases_searched}));
  // OFFSET 0 keeps each test a look-up for one case, so that a full page ends the search.
  auto found = ids_in(db.query(R"(
    SELECT c.id FROM unnest($2::bigint[]) AS c (id)
    WHERE EXISTS (SELECT FROM case_references
                  WHERE case_id = c.id AND strpos(reference, nullif($3, '')) > 0 OFFSET 0)
       OR EXISTS (SELECT FROM cases WHERE (tenant_id, id) = ($1, c.id) AND customer_id = ANY($4) OFFSET 0)
       OR EXISTS (SELECT FROM facts
                  WHERE (tenant_id, case_id) = ($1, c.id) AND strpos(value, nullif($3, '')) > 0
                    AND name IN ('container', 'seal', 'bill_seal', 'plate', 'trailer') OFFSET 0)
    LIMIT $5)",
                               {search.tenant, newest, number, customers, search.count}));
  if (std::ssize(found) == search.count || std::ssize(newest) < newest_cases_searched) return found;

  const auto indexed = number.size() < trigram_size ? std::nullopt : std::optional(number);
  for (const auto& row : db.query(
           R"(
         WITH numbered AS MATERIALIZED (
           SELECT tenant_id, case_id FROM case_references WHERE reference LIKE containing($3)
           UNION ALL
           SELECT tenant_id, case_id FROM facts WHERE value LIKE containing($3)
             AND name IN ('container', 'seal', 'bill_seal', 'plate', 'trailer'))
         SELECT case_id FROM numbered WHERE tenant_id = $1 AND case_id < $2
           AND (NOT $6 OR (SELECT open FROM cases WHERE (tenant_id, id) = ($1, case_id)))
         UNION
         SELECT c.id FROM unnest($4::bigint[]) AS customer, LATERAL (
           SELECT id FROM cases WHERE customer_id = customer AND id < $2 AND (open OR NOT $6)
           ORDER BY id DESC LIMIT $5) c
         ORDER BY 1 DESC LIMIT $5)",
           {search.tenant, newest.back(), indexed, customers, search.count - std::ssize(found),
            search.only_open})) {
    found.push_back(row.integer(0));
  }
  return found;
}

}  // namespace app
