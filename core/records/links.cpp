#include "core/records/links.hpp"

#include <fmt/format.h>

#include "core/base/crypto.hpp"
#include "core/records/incidents.hpp"

namespace core {
namespace {

// Some have a thread of their own.
constexpr int links_max = 50;

std::string place_of(const Link& link) {
  return fmt::format("connector {} {}", link.tenant, link.name);
}

Result<Link> only_link(std::vector<Link> found) {
  if (found.empty()) return fail(Fault::not_found, "There is no such connector.");
  if (!found.front().settings.is_null()) return std::move(found.front());
  return fail(Fault::unavailable,
              "The server's secret key has changed. Give the connector its settings again.");
}

}  // namespace

std::vector<std::string> link_names(Connection& db, Id tenant, std::string_view kind) {
  std::vector<std::string> names;
  for (const auto& row :
       db.query("SELECT name FROM links WHERE (tenant_id, kind) = ($1, $2) ORDER BY 1",
                {tenant, kind})) {
    names.push_back(row.text(0));
  }
  return names;
}

Result<Link> Links::put(const Link& link) {
  const auto others =
      db_.query("SELECT FROM links WHERE tenant_id = $1 AND name <> $2", {link.tenant, link.name});
  if (others.size() >= links_max)
    return fail(Fault::too_large, fmt::format("A tenant has at most {} connectors.", links_max));
  const auto saved = db_.query(R"(
    INSERT INTO links AS l (tenant_id, name, kind, hook, settings, created_at)
    VALUES ($1, $2, $3, $4, $5, $6)
    ON CONFLICT (tenant_id, name) DO UPDATE SET settings = $5, version = l.version + 1
    WHERE l.kind = $3 RETURNING 1)",
                               {link.tenant, link.name, link.kind, new_secret(),
                                box_.seal(link.settings.dump(), place_of(link)), clock_.now()});
  if (saved.empty())
    return fail(Fault::conflict, "That name belongs to a connector of another kind.");
  return find(link.tenant, link.name);
}

void Links::remove(const Link& link) {
  note_health(link, "", {});
  db_.query("DELETE FROM links WHERE id = $1", {link.id});
}

std::vector<Link> Links::where(std::string_view condition, const Parameters& parameters) const {
  std::vector<Link> links;
  for (const auto& row : db_.query(fmt::format(R"(
         SELECT tenant_id, id, name, kind, hook, version, unix_ms(created_at), settings
         FROM links WHERE {} ORDER BY name)",
                                               condition),
                                   parameters)) {
    auto& link = links.emplace_back(row.integer(0), row.integer(1), row.text(2), row.text(3),
                                    row.text(4), row.integer(5), from_unix_ms(row.integer(6)));
    link.settings = Json::parse(box_.open(row.view(7), place_of(link)).value_or("null"));
  }
  return links;
}

Result<Link> Links::find(Id tenant, std::string_view name) const {
  return only_link(where("(tenant_id, name) = ($1, $2)", {tenant, name}));
}

Result<Link> Links::find_by_hook(std::string_view hook) const {
  return only_link(where("hook = $1", {hook}));
}

std::vector<Link> Links::all(Id tenant) const { return where("tenant_id = $1", {tenant}); }

std::vector<Link> Links::claim(Id node, const std::vector<std::string>& kinds) {
  db_.query(R"(
    UPDATE links SET node = $1
    WHERE kind = ANY($2) AND (node IS NULL OR (node <> $1 AND node NOT IN (SELECT live_nodes()))))",
            {node, kinds});
  return where("node = $1", {node});
}

void Links::note_health(const Link& link, const std::string& problem, Duration patience) {
  const auto now = clock_.now();
  const auto changed = db_.query(R"(
    UPDATE links SET problem = nullif($2, ''),
                     failing_since = CASE WHEN $2 <> '' THEN coalesce(failing_since, $3) END
    WHERE id = $1 AND (problem IS NOT NULL OR $2 <> '') RETURNING unix_ms(failing_since))",
                                 {link.id, problem, now});
  if (changed.empty()) return;
  if (!problem.empty() && now < from_unix_ms(changed.front().integer(0)) + patience) return;
  const IncidentSubject subject{link.tenant, 0, -link.id};
  // If this fails, the next note makes up for it.
  std::ignore = committer_.commit(subject.key, [&](Changes& changes) -> Result<void> {
    const auto open = changes.db().query(R"(
      SELECT FROM incidents
      WHERE (tenant_id, subject) = ($1, $2) AND unit_id IS NULL AND resolved_at IS NULL)",
                                         {subject.tenant, subject.key});
    if (problem.empty()) {
      resolve_incident(changes, subject);
    } else if (open.empty()) {
      raise_incident(changes, subject, 0, supervisor,
                     fmt::format("The connector {} is failing: {}", link.name, problem));
    }
    return {};
  });
}

}  // namespace core
