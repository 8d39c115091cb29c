#include "app/commands/serve.hpp"

#include <csignal>

#include <fmt/core.h>
#include <sys/resource.h>

#include "adapters/photo_reader/local_reader.hpp"
#include "adapters/photo_reader/previews_only.hpp"
#include "app/api/api.hpp"
#include "app/commands/commands.hpp"
#include "app/demo/demo.hpp"
#include "app/hosting/home.hpp"
#include "app/http/server.hpp"
#include "core/base/crypto.hpp"
#include "core/base/log.hpp"
#include "core/base/text.hpp"
#include "core/records/tenants.hpp"

namespace app {
namespace {

// Each step can be repeated, so a first start that was cut short is finished by the next.
core::Id ensure_first_tenant(Storage& storage, const core::Clock& clock) {
  const auto token_file = storage.folder() / "admin.token";
  if (!exists(token_file)) core::write_file(token_file, core::new_secret() + "\n");
  const auto token = or_throw(core::read_file(token_file));
  if (core::trim(token).size() < 32) {
    throw std::runtime_error(token_file.string() + " holds no token. Delete it to get a new one.");
  }
  core::add_tenant(*storage.db().borrow(), first_tenant);
  const auto tenant = core::find_tenant(*storage.db().borrow(), first_tenant);
  Access(storage.db(), clock).add_token({tenant, admin_user}, core::trim(token), "admin.token");
  return tenant;
}

// Before any thread starts, so that all inherit the mask and only the main thread gets these.
sigset_t hold_stop_signals() {
  std::signal(SIGPIPE, SIG_IGN);
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGINT, SIGTERM}) sigaddset(&signals, signal);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  return signals;
}

// Each connection is a file, and the usual soft limit is about a thousand.
void raise_open_files_limit() {
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = std::min<rlim_t>(files.rlim_max, 65'536);
  setrlimit(RLIMIT_NOFILE, &files);
}

void supervise(Storage& storage, const sigset_t& stop_signals) {
  const timespec period{.tv_sec = 1, .tv_nsec = 0};
  while (sigtimedwait(&stop_signals, nullptr, &period) == -1) {
    try {
      storage.revive();
    } catch (const std::exception& failure) {
      core::log("postgres", failure.what());
    }
  }
}

}  // namespace

int serve(const ServeOptions& options) { return serve_with(options, {}); }

int serve_with(const ServeOptions& options, executors::Executors own_tasks) {
  const auto stop_signals = hold_stop_signals();
  raise_open_files_limit();
  setvbuf(stdout, nullptr, _IOLBF, 0);
  auto settings = read_server_settings(options.settings, options.storage.data);
  auto opening =
      std::async(std::launch::async, [&options, reads = settings.duties.contains("photos")] {
        return reads ? adapters::open_local_reader({options.models, home(), work_threads()})
                     : adapters::open_previewer(home());
      });
  const core::Clock clock;
  Storage storage(options.storage, Storage::Use::server);
  Server server(options.listen);
  const auto tenant = ensure_first_tenant(storage, clock);
  const auto reader = or_throw(opening.get());
  if (settings.channels.public_url.empty()) settings.channels.public_url = server.url();
  Services services(storage, *reader, clock, settings, std::move(own_tasks));
  if (options.demo) set_up_demo(services, tenant);

  const auto router = make_router(services, options.demo ? tenant : 0);
  core::write_file(storage.folder() / "address", server.url());
  const auto link = services.access.new_login_link({tenant, admin_user}, server.url());
  server.start(router);
  fmt::print("Listening on {}\nLog in at {}\nThe API token is in {}\n", server.url(), link,
             (storage.folder() / "admin.token").string());
  supervise(storage, stop_signals);
  server.stop();
  return 0;
}

}  // namespace app
