// How well the work went in the last days. docs/reports.md defines each figure.
#include <fmt/core.h>

#include "app/api/api.hpp"
#include "app/api/listing.hpp"
#include "core/base/text.hpp"

namespace app {
namespace {

constexpr std::int64_t report_days_default = 30;
constexpr std::int64_t report_days_max = 366;

// Every report takes the tenant, the start of its period, its last day and the time zone. So each
// has `days`, if only to give those parameters their types.
constexpr std::string_view report_days = R"(
  days AS (SELECT day::date FROM generate_series(
    $2::timestamptz AT TIME ZONE $4, $3::date::timestamp, '1 day') AS day))";

constexpr std::string_view report_albums = R"(
  albums AS (
    SELECT id, case_id, state, reason, received_at, (received_at AT TIME ZONE $4)::date AS day
    FROM messages WHERE tenant_id = $1 AND received_at >= $2 AND photos <> '[]'
      AND decisions @> '[{"intent": "cont_seal"}]' AND (state <> 'ignored' OR reason = 'dismissed')))";

// A driver answers only what they were asked in the chat, and under a name that is no user's.
const std::string albums_report = fmt::format(R"(
  WITH {}, {},
  asked AS (
    SELECT as_id(variables #> '{{report,message}}') AS id, bool_or(state = 'open') AS is_open,
           bool_or(state = 'completed') AS is_answered,
           bool_or(state = 'completed' AND (NOT variables @> '{{"asked": true}}' OR answered_by = '{}'
             OR answered_by IN (SELECT user_name FROM role_members WHERE tenant_id = $1))) AS by_office
    FROM human_tasks WHERE tenant_id = $1 AND opened_at >= $2
      AND type IN ('review_cont_seal', 'choose_booking') GROUP BY 1),
  outcomes AS (
    SELECT day, CASE WHEN by_office OR reason IN ('assigned', 'dismissed', 'unassigned') THEN 'office'
                     WHEN is_open OR state <> 'matched' THEN 'waiting'
                     WHEN is_answered OR reason IN ('told_booking', 'retyped') THEN 'driver'
                     ELSE 'automatic' END AS outcome
    FROM albums LEFT JOIN asked USING (id))
  SELECT json_build_object('days', json_agg(line ORDER BY day)) FROM (
    SELECT day, count(*) FILTER (WHERE outcome = 'automatic') AS automatic,
           count(*) FILTER (WHERE outcome = 'driver') AS driver,
           count(*) FILTER (WHERE outcome = 'office') AS office,
           count(*) FILTER (WHERE outcome = 'waiting') AS waiting
    FROM days LEFT JOIN outcomes USING (day) GROUP BY day) line)",
                                              report_days, report_albums, admin_user);

// A value that is withdrawn has mostly gone to another booking with its box, so it was misplaced.
const std::string corrections_report = fmt::format(R"(
  WITH {},
  writes AS (
    SELECT (f.recorded_at AT TIME ZONE $4)::date AS day, f.case_id, f.move_id, f.name, f.value AS "from",
           nullif(later.value, '') AS "to", later.approver AS "by", later.recorded_at AS at
    FROM facts f LEFT JOIN LATERAL (
      SELECT value, approver, recorded_at FROM facts
      WHERE (tenant_id, case_id, move_id, name) = ($1, f.case_id, f.move_id, f.name) AND id > f.id
      ORDER BY id LIMIT 1) later ON later.value <> f.value
    WHERE f.tenant_id = $1 AND f.recorded_at >= $2 AND f.name IN ('container', 'seal')
      AND f.approver IS NULL AND f.value <> '' AND f.producer NOT IN ('booking_file', 'operator'))
  SELECT json_build_object(
    'days', (SELECT json_agg(line ORDER BY day) FROM (
      SELECT day, count(name) AS written, count(at) AS corrected
      FROM days LEFT JOIN writes USING (day) GROUP BY day) line),
    'latest', (SELECT coalesce(json_agg(line ORDER BY at DESC), '[]') FROM (
      SELECT case_id, move_id, name, "from", "to", "by", at,
             (SELECT reference FROM cases WHERE (tenant_id, id) = ($1, case_id))
      FROM writes WHERE at IS NOT NULL ORDER BY at DESC LIMIT 20) line)))",
                                                   report_days);

constexpr std::string_view report_spread = R"(count(seconds) AS count,
  percentile_disc(0.5) WITHIN GROUP (ORDER BY seconds) AS median_seconds,
  percentile_disc(0.9) WITHIN GROUP (ORDER BY seconds) AS p90_seconds)";

const std::string replies_report = fmt::format(R"(
  WITH {0}, {1},
  replies AS MATERIALIZED (
    SELECT day, extract(epoch FROM (
      SELECT min(told.recorded_at) FROM facts number, LATERAL (
        SELECT recorded_at FROM facts
        WHERE (tenant_id, case_id, move_id, name) = ($1, number.case_id, number.move_id, 'customer_told')
          AND id > number.id AND strpos(value, number.value) > 0 OFFSET 0) told
      WHERE (number.tenant_id, number.case_id) = ($1, albums.case_id) AND number.value <> ''
        AND number.name IN ('container', 'seal')
        AND number.sources @> jsonb_build_array(jsonb_build_object('message', albums.id))
    ) - received_at)::float AS seconds FROM albums)
  SELECT json_build_object(
    'total', (SELECT to_json(line) FROM (SELECT {2} FROM replies) line),
    'days', (SELECT json_agg(line ORDER BY day) FROM (
      SELECT day, {2} FROM days LEFT JOIN replies USING (day) GROUP BY day) line)))",
                                               report_days, report_albums, report_spread);

const std::string work_report = fmt::format(R"(
  WITH {0},
  done AS MATERIALIZED (
    SELECT role, type, name, variables ->> 'subject' AS subject,
           extract(epoch FROM closed_at - opened_at)::float AS seconds
    FROM human_tasks WHERE tenant_id = $1 AND opened_at >= $2 AND state = 'completed')
  SELECT json_build_object(
    'roles', (SELECT coalesce(json_agg(line ORDER BY median_seconds DESC), '[]') FROM (
      SELECT role, {1} FROM done GROUP BY role) line),
    'steps', (SELECT coalesce(json_agg(line ORDER BY median_seconds DESC), '[]') FROM (
      SELECT role, type, subject, min(name) AS name, {1} FROM (
        SELECT role, type, name, seconds,
               CASE WHEN type IN ('acknowledge', 'confirm_step', 'change_order') THEN subject END AS subject
        FROM done) step GROUP BY role, type, subject) line)))",
                                            report_days, report_spread);

core::Result<core::Response> show_report(Services& services, const std::string& sql,
                                         const core::Request& request) {
  const auto asked = request.parameter("days");
  const auto days = asked.empty() ? report_days_default : core::parse_integer(asked).value_or(0);
  if (days < 1 || days > report_days_max) {
    return core::fail(core::Fault::invalid,
                      fmt::format("days must be from 1 to {}.", report_days_max));
  }
  const auto& zone = services.current<executors::Settings>(request.tenant).time_zone;
  const auto period = services.db.query(R"(
    SELECT (today - $3::integer + 1)::timestamp AT TIME ZONE $2, today
    FROM (SELECT ($1::timestamptz AT TIME ZONE $2)::date AS today) local)",
                                        {services.clock.now(), zone, days});
  const auto rows = services.db.query(
      sql, {request.tenant, period.front().view(0), period.front().view(1), zone});
  return json_text_response(rows.front().text(0));
}

}  // namespace

void add_report_routes(Routes& routes, Services& services) {
  for (const auto& [name, sql] : {std::pair("albums", &albums_report),
                                  {"corrections", &corrections_report},
                                  {"replies", &replies_report},
                                  {"work", &work_report}}) {
    routes.push_back({"GET", fmt::format("/api/v1/reports/{}", name),
                      std::bind_front(show_report, std::ref(services), *sql)});
  }
}

}  // namespace app
