#include "core/mail/events.hpp"

namespace core {
namespace {

const Writer insert_event(Writer::Stage::insert, R"(
  INSERT INTO events (tenant_id, case_id, sequence, type, data, happened_at)
  SELECT * FROM unnest($1::bigint[], $2::bigint[], $3::integer[], $4::text[], $5::jsonb[],
                       $6::timestamptz[]))");

}  // namespace

void add_event(Changes& changes, const Event& event) {
  changes.add(insert_event,
              {event.tenant, event.case_id, event.sequence, event.type, event.data, changes.now()});
}

}  // namespace core
