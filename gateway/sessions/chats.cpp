#include "gateway/sessions/chats.hpp"

namespace gateway {

std::optional<GroupName> GroupName::parse(std::string_view name) {
  const auto colon = name.find(':');
  if (colon == std::string_view::npos) return std::nullopt;
  return GroupName{std::string(name.substr(0, colon)), std::string(name.substr(colon + 1))};
}

SeenChat see_chat(core::Connection& db, const Session& session, const std::string& chat,
                  std::string_view title) {
  const auto look = [&] {
    return db.query(R"(
      SELECT c.group_name, c.title, unix_ms(g.bound_at)
      FROM chats c LEFT JOIN groups g ON (g.tenant_id, g.channel, g.name) = ($1, $4, c.group_name)
      WHERE (c.tenant_id, c.session, c.chat) = ($1, $2, $3))",
                    {session.tenant, session.name, chat, session.kind});
  };
  auto rows = look();
  if (rows.empty() || (!title.empty() && rows.front().view(1) != title)) {
    db.query(R"(
      INSERT INTO chats (tenant_id, session, chat, group_name, title)
      VALUES ($1, $2, $3, $2 || ':' || $3, $4)
      ON CONFLICT (tenant_id, session, chat) DO UPDATE SET title = $4 WHERE $4 <> '')",
             {session.tenant, session.name, chat, title});
    rows = look();
  }
  const auto bound_ms = rows.at(0).integer(2);
  return {rows.front().text(0),
          bound_ms == 0 ? std::nullopt : std::optional(core::from_unix_ms(bound_ms))};
}

void move_chat(core::Connection& db, const Session& session, const std::string& from,
               const std::string& to) {
  if (from == to) return;
  const auto group = see_chat(db, session, from).group;
  // If an operator has bound the new chat already, it keeps that binding.
  const bool is_free = !see_chat(db, session, to).bound_at;
  db.query(R"(
    WITH old AS (
      UPDATE chats SET moved_to = $4
      WHERE (tenant_id, group_name) = ($1, $3) AND chat <> $4 AND coalesce(moved_to, chat) = $6
      RETURNING title)
    UPDATE chats SET group_name = $3, title = coalesce(nullif(title, ''), (SELECT max(title) FROM old), '')
    WHERE (tenant_id, session, chat) = ($1, $2, $4) AND $5)",
           {session.tenant, session.name, group, to, is_free, from});
}

std::string current_chat(core::Connection& db, const Session& session, const std::string& chat) {
  const auto rows = db.query(R"(
    SELECT moved_to FROM chats
    WHERE (tenant_id, session, chat) = ($1, $2, $3) AND moved_to IS NOT NULL)",
                             {session.tenant, session.name, chat});
  return rows.empty() ? chat : rows.front().text(0);
}

std::vector<BoundChat> bound_chats(core::Connection& db, const Session& session) {
  const auto rows = db.query(R"(
    SELECT c.chat, unix_ms(g.bound_at)
    FROM chats c JOIN groups g ON (g.tenant_id, g.channel, g.name) = ($1, $3, c.group_name)
    WHERE (c.tenant_id, c.session) = ($1, $2) AND c.moved_to IS NULL ORDER BY c.id)",
                             {session.tenant, session.name, session.kind});
  std::vector<BoundChat> chats;
  chats.reserve(rows.size());
  for (const auto& row : rows) chats.push_back({row.text(0), core::from_unix_ms(row.integer(1))});
  return chats;
}

}  // namespace gateway
