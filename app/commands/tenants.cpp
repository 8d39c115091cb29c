#include "core/records/tenants.hpp"

#include <fmt/core.h>

#include "app/access.hpp"
#include "app/commands/commands.hpp"
#include "app/documents.hpp"
#include "app/hosting/home.hpp"
#include "app/hosting/storage.hpp"
#include "core/base/crypto.hpp"
#include "core/base/text.hpp"

namespace app {
namespace {

// At the address that the folder's server last listened on.
std::string login_link(Storage& storage, core::Id tenant) {
  const core::Clock clock;
  return Access(storage.db(), clock)
      .new_login_link({tenant, admin_user},
                      or_throw(core::read_file(storage.folder() / "address")));
}

}  // namespace

int print_login_link(const StorageOptions& options, const std::string& tenant) {
  Storage storage(options, Storage::Use::command);
  const auto id = core::find_tenant(*storage.db().borrow(), tenant);
  if (id == 0) throw std::runtime_error("There is no tenant " + tenant + ".");
  fmt::print("{}\n", login_link(storage, id));
  return 0;
}

int add_tenant(const StorageOptions& options, std::string name) {
  if (!core::is_text(name)) throw std::runtime_error("The name is not UTF-8 text.");
  Storage storage(options, Storage::Use::command);
  const auto db = storage.db().borrow();
  if (name.empty()) name = fmt::format("tenant-{}", core::all_tenants(*db).size() + 1);
  core::Id tenant = 0;
  db->transaction([&] {
    tenant = core::add_tenant(*db, name);
    if (tenant == 0) throw std::runtime_error("There is already a tenant " + name + ".");
    install_processes(*db, tenant, shipped("processes"));
  });
  const core::Clock clock;
  const auto token = core::new_secret();
  Access(storage.db(), clock).add_token({tenant, admin_user}, token, "tenant add");
  fmt::print("Added the tenant {}\nAPI token, shown only now: {}\nLog in at {}\n", name, token,
             login_link(storage, tenant));
  return 0;
}

}  // namespace app
