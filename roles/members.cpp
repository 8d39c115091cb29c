#include "roles/members.hpp"

namespace roles {

void set_roles(core::Connection& db, core::Id tenant, std::string_view user,
               const std::vector<std::string>& roles) {
  db.query("DELETE FROM role_members WHERE tenant_id = $1 AND user_name = $2", {tenant, user});
  db.query("INSERT INTO role_members SELECT $1, unnest($3::text[]), $2 ON CONFLICT DO NOTHING",
           {tenant, user, roles});
}

std::set<std::string> roles_of(core::Connection& db, core::Id tenant, const std::string& user) {
  std::set<std::string> held;
  for (const auto& row :
       db.query("SELECT role FROM role_members WHERE tenant_id = $1 AND user_name = $2",
                {tenant, user})) {
    held.insert(row.text(0));
  }
  return held;
}

std::vector<std::string> members_of(core::Connection& db, core::Id tenant,
                                    const std::string& role) {
  std::vector<std::string> members;
  for (const auto& row :
       db.query("SELECT user_name FROM role_members WHERE tenant_id = $1 AND role = $2 ORDER BY 1",
                {tenant, role})) {
    members.push_back(row.text(0));
  }
  return members;
}

}  // namespace roles
