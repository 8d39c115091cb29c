#include "core/records/groups.hpp"

namespace core {
namespace {

std::optional<Group> group_where(Connection& db, const std::string& condition,
                                 const Parameters& parameters) {
  const auto rows = db.query(
      "SELECT channel, name, customer_id, language, purpose = 'office', anyone_drives, live "
      "FROM groups WHERE " +
          condition,
      parameters);
  if (rows.empty()) return std::nullopt;
  const auto& row = rows.front();
  return Group{row.text(0),    row.text(1),    row.integer(2), row.text(3),
               row.boolean(4), row.boolean(5), row.boolean(6)};
}

}  // namespace

Effect ChatMessage::effect() const {
  return {key, group.channel, group.name, {{"text", text}, {"quote", quote}, {"photos", photos}}};
}

Result<void> put_group(Connection& db, Id tenant, const Group& group) {
  const auto* ours = group.is_office ? "office" : "drivers";
  try {
    db.query(R"(
      INSERT INTO groups VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
      ON CONFLICT (tenant_id, channel, name)
      DO UPDATE SET purpose = $4, customer_id = $5, language = $6, anyone_drives = $7, live = $8)",
             {tenant, group.channel, group.name, group.customer == 0 ? ours : "customer",
              id_or_null(group.customer), group.language, group.anyone_drives, group.is_live});
    return {};
  } catch (const SqlConflict&) {
    return fail(Fault::conflict, "That customer already has another group.");
  }
}

void remove_group(Connection& db, Id tenant, const Group& group) {
  db.query("DELETE FROM groups WHERE (tenant_id, channel, name) = ($1, $2, $3)",
           {tenant, group.channel, group.name});
}

std::optional<Group> find_group(Connection& db, Id tenant, std::string_view channel,
                                std::string_view name) {
  return group_where(db, "tenant_id = $1 AND channel = $2 AND name = $3", {tenant, channel, name});
}

std::optional<Group> find_customer_group(Connection& db, Id tenant, Id customer) {
  return group_where(db, "tenant_id = $1 AND customer_id = $2", {tenant, customer});
}

}  // namespace core
