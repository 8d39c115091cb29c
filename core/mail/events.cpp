#include "core/mail/events.hpp"

namespace core {
namespace {

const Writer insert_event(Writer::Stage::insert, R"(
  INSERT INTO events (tenant_id, case_id, sequence, type, data, happened_at, version, reference, cause)
  SELECT * FROM unnest($1::bigint[], $2::bigint[], $3::integer[], $4::text[], $5::text[],
                       $6::timestamptz[], $7::smallint[], $8::text[], $9::text[]))");

}  // namespace

void add_event(Changes& changes, const Event& event) {
  changes.add(insert_event,
              {event.tenant, event.case_id, event.sequence, event.type->name, event.data,
               changes.now(), event.type->version, event.reference, changes.cause});
}

}  // namespace core
