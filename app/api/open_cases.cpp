#include "app/api/cases.hpp"
#include "core/records/case_search.hpp"

namespace app {

std::vector<OpenCase> load_open_cases(Services& services, core::Id tenant) {
  const auto db = services.db.borrow();
  std::vector<OpenCase> cases;
  std::vector<core::Id> ids;
  for (const auto& row : db->query(R"(
         SELECT c.id, c.reference, c.direction = 'import',
                (SELECT name FROM customers WHERE (tenant_id, id) = ($1, true_customer($1, c.customer_id))),
                (SELECT revision FROM units WHERE (tenant_id, id) = ($1, c.id))
         FROM cases c WHERE c.tenant_id = $1 AND c.open ORDER BY c.id)",
                                   {tenant})) {
    ids.push_back(row.integer(0));
    cases.push_back(
        {{.tenant = tenant,
          .id = row.integer(0),
          .reference = row.text(1),
          .customer_name = row.text(3),
          .is_import = row.boolean(2)},
         &services.toolbox.documents.at<executors::Settings>(*db, {tenant, row.integer(4)})});
  }
  for (const auto& row : db->query(R"(
         SELECT c.place - 1, m.id, m.booked_type, f.id, f.name, f.value, unix_ms(f.recorded_at)
         FROM unnest($2::bigint[]) WITH ORDINALITY AS c (id, place), LATERAL (
           SELECT id, booked_type FROM moves WHERE (tenant_id, case_id) = ($1, c.id)
           UNION ALL SELECT 0, '') m
         LEFT JOIN LATERAL (
           SELECT * FROM facts WHERE (tenant_id, case_id, move_id) = ($1, c.id, m.id) OFFSET 0) f ON true
         ORDER BY c.place, m.id, f.id)",
                                   {tenant, ids})) {
    auto& record = cases.at(row.integer(0)).record;
    const auto id = row.integer(1);
    if (id != 0 && (record.moves.empty() || record.moves.back().id != id))
      record.moves.emplace_back(id, row.text(2));
    core::read_fact(id == 0 ? record.whole : record.moves.back(), row, 3);
  }
  return cases;
}

}  // namespace app
