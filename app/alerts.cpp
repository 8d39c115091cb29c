#include "app/alerts.hpp"

#include <algorithm>
#include <map>
#include <ranges>

#include <fmt/core.h>

#include "core/base/log.hpp"
#include "core/db/locks.hpp"
#include "gateway/built_in_chat.hpp"
#include "gateway/text.hpp"

namespace app {
namespace {

constexpr std::size_t alert_lines_max = 20;
constexpr std::size_t alert_line_letters_max = 300;

// The open items of each route that has one not yet told. A role with no route uses the
// supervisor's. An alert's own incident is left out, or each failed alert would make another.
constexpr std::string_view open_items = R"(
  WITH item AS (
    SELECT tenant_id, 'task' AS kind, id, role, case_id, opened_at AS since,
           coalesce(nullif(variables ->> 'title', ''), nullif(name, ''), type) AS title,
           coalesce(variables -> 'urgent' = 'true', false) AS urgent,
           variables -> 'asked' = 'true' AS asked
    FROM human_tasks WHERE state = 'open' AND tenant_id IN (SELECT tenant_id FROM alert_routes)
    UNION ALL
    SELECT tenant_id, 'incident', id, role, case_id, raised_at, cause, subject < 0, false
    FROM incidents i
    WHERE resolved_at IS NULL AND tenant_id IN (SELECT tenant_id FROM alert_routes)
      AND (unit_id IS NOT NULL OR NOT EXISTS (
        SELECT FROM outbox o WHERE (o.tenant_id, o.id) = (i.tenant_id, i.subject)
                               AND starts_with(o.key, 'alert/')))
  ), routed AS (
    SELECT item.*, route.role AS route, target, fallback,
           NOT EXISTS (SELECT FROM alerted a
                       WHERE (a.tenant_id, a.kind, a.id) = (item.tenant_id, item.kind, item.id)) AS is_new
    FROM item, LATERAL (
      SELECT * FROM alert_routes r
      WHERE r.tenant_id = item.tenant_id AND r.role IN (item.role, 'supervisor')
      ORDER BY r.role <> item.role LIMIT 1) route
    WHERE urgent OR asked IS NOT TRUE OR since <= $1
  )
  SELECT tenant_id, route, target, fallback, kind, id, title, urgent, is_new,
         (SELECT reference FROM cases c WHERE (c.tenant_id, c.id) = (routed.tenant_id, case_id))
  FROM routed
  WHERE (tenant_id, route) IN (SELECT tenant_id, route FROM routed
                               WHERE is_new AND (urgent OR since <= $2))
  ORDER BY NOT is_new, since, id)";

std::string alert_heading(std::string_view language, bool urgent, std::size_t count) {
  if (language == "en")
    return urgent ? "Quayside, urgent:" : fmt::format("Quayside, {} open:", count);
  return urgent ? "Quayside, việc gấp:" : fmt::format("Quayside, {} việc đang chờ:", count);
}

}  // namespace

struct Alerts::Route {
  core::Id tenant;
  std::string role;
  std::string target;
  std::string fallback;

  auto operator<=>(const Route&) const = default;
};

struct Alerts::Item {
  std::string kind;
  core::Id id;
  std::string title;
  bool urgent;
  bool is_new;
  std::string reference;

  std::string line() const {
    auto text = reference.empty() ? title : reference + ": " + title;
    std::ranges::replace(text, '\n', ' ');
    return "\n- " + gateway::storable(text, alert_line_letters_max);
  }
};

core::Result<core::Group> Alerts::find_target(core::Id tenant, const std::string& target) const {
  std::string channel = gateway::BuiltInChat::channel;
  if (const auto name = gateway::GroupName::parse(target)) {
    const auto session = gateway_.session_of(tenant, *name);
    if (!session) return std::unexpected(session.error());
    channel = session->kind;
    if (!gateway_.channels().at(channel)->traits().has_groups) return core::Group{channel, target};
  }
  const auto group = core::find_group(*db_.borrow(), tenant, channel, target);
  if (group && group->customer == 0) return *group;
  return core::fail(core::Fault::invalid,
                    fmt::format("\"{}\" is not a bound group of the firm's own.", target));
}

void Alerts::send_due() {
  const auto db = db_.borrow();
  if (db->query("SELECT FROM alert_routes LIMIT 1").empty()) return;
  const auto now = clock_.now();
  db->transaction([&] {
    if (!core::try_lock(*db, "alerts")) return;
    std::map<Route, std::vector<Item>> due;
    for (const auto& row : db->query(open_items, {now - times_.asked, now - times_.digest})) {
      due[{row.integer(0), row.text(1), row.text(2), row.text(3)}].push_back(
          {row.text(4), row.integer(5), row.text(6), row.boolean(7), row.boolean(8), row.text(9)});
    }
    for (auto& [route, items] : due) alert(*db, route, std::move(items));
    fall_back(*db);
  });
}

// An urgent alert goes alone. A digest that is due as well follows on the next pass.
void Alerts::alert(core::Connection& db, const Route& route, std::vector<Item> items) {
  const auto is_pressing = [](const Item& item) { return item.urgent && item.is_new; };
  const bool urgent = std::ranges::any_of(items, is_pressing);
  if (urgent) std::erase_if(items, std::not_fn(is_pressing));
  const auto target = find_target(route.tenant, route.target);
  auto text = alert_heading(target ? target->language : "", urgent, items.size());
  for (const auto& item : items | std::views::take(alert_lines_max)) text += item.line();
  if (items.size() > alert_lines_max)
    text += fmt::format("\n(+{})", items.size() - alert_lines_max);

  // The first item is new, and is so only once.
  const auto key = fmt::format("alert/{}/{}", items.front().kind, items.front().id);
  if (target)
    outbox_.add(db, route.tenant, route.role, core::ChatMessage{key, *target, text}.effect());
  if (!route.fallback.empty()) {
    db.query("INSERT INTO alerts_in_flight VALUES ($1, $2, $3, $4, $5, $6)",
             {route.tenant, key, route.role, route.fallback, text, clock_.now() + times_.fallback});
  } else if (!target) {
    core::log("alerts", target.error().message);
  }
  for (const auto& item : items) {
    if (!item.is_new) continue;
    db.query("INSERT INTO alerted VALUES ($1, $2, $3)", {route.tenant, item.kind, item.id});
  }
}

// A pause holds the fallback too, so while it lasts the first target is not to blame.
void Alerts::fall_back(core::Connection& db) {
  db.query(R"(
    UPDATE alerts_in_flight SET due_at = $1
    WHERE tenant_id IN (SELECT tenant_id FROM outbox_pauses) AND due_at < $2)",
           {clock_.now() + times_.fallback, clock_.now() + times_.fallback / 2});
  const auto ended = db.query(R"(
    WITH flight AS (
      SELECT f.tenant_id, f.key, f.due_at, coalesce(o.state, 'dead') AS state,
             s.state = 'dead' AS channel_is_dead
      FROM alerts_in_flight f LEFT JOIN outbox o USING (tenant_id, key)
      LEFT JOIN channel_sessions s
        ON (s.tenant_id, s.kind, s.name) = (o.tenant_id, o.destination, split_part(o.address, ':', 1)))
    DELETE FROM alerts_in_flight f USING flight
    WHERE (f.tenant_id, f.key) = (flight.tenant_id, flight.key)
      AND (state IN ('sent', 'dead', 'unknown', 'watched') OR channel_is_dead OR flight.due_at <= $1)
    RETURNING f.tenant_id, f.key, f.role, f.fallback, f.text, state = 'sent')",
                              {clock_.now()});
  for (const auto& row : ended) {
    if (row.boolean(5)) continue;
    if (const auto target = find_target(row.integer(0), row.text(3))) {
      const core::ChatMessage copy{row.text(1) + "/fallback", *target, row.text(4)};
      outbox_.add(db, row.integer(0), row.view(2), copy.effect());
    } else {
      core::log("alerts", target.error().message);
    }
  }
}

}  // namespace app
