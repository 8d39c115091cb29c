#include "gateway/gateway.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include "gateway/inbound/assembler.hpp"
#include "gateway/inbound/receiver.hpp"

namespace gateway {
namespace {

constexpr int sends_at_once = 4;

std::vector<std::string> kinds_of(const Channels& channels) {
  std::vector<std::string> kinds;
  for (const auto& entry : channels) kinds.push_back(entry.first);
  return kinds;
}

}  // namespace

Gateway::Gateway(Surroundings surroundings, Settings settings, const core::SecretBox& box)
    : shared_(std::move(surroundings), std::move(settings), box) {
  if (!shared_.settings.is_on_duty) return;
  loops_.push_back(core::start_loop("sessions", shared_.session_bell, [this] {
    keeper_.tend();
    return false;
  }));
  loops_.push_back(core::start_loop("downloads", shared_.download_bell, [this] {
    downloader_.start_due();
    return false;
  }));
  loops_.push_back(
      core::start_loop("albums", shared_.assembly_bell,
                       [this, now = shared_.clock.now()] { return assemble(shared_, now); }));
  for (int i = 0; i < sends_at_once; ++i) {
    loops_.push_back(
        core::start_loop("outbox", shared_.outbox.bell(), [this, kinds = kinds_of(channels())] {
          return shared_.outbox.deliver_any(kinds, sender_);
        }));
  }
}

core::Result<void> Gateway::put_session(core::Id tenant, std::string_view name, core::Json config) {
  if (!RE2::FullMatch(name, "[a-z0-9_-]{1,40}")) {
    return core::fail(core::Fault::invalid,
                      "A channel's name is up to 40 lower-case letters, digits, - and _.");
  }
  const auto kind = config["kind"].is_string() ? config["kind"].get<std::string>() : "";
  config.erase("kind");
  if (!channels().contains(kind)) {
    return core::fail(core::Fault::invalid, fmt::format("\"kind\" must be one of: {}.",
                                                        fmt::join(kinds_of(channels()), ", ")));
  }
  if (auto fits = check_config(*channels().at(kind), config); !fits) return fits;
  auto saved = shared_.sessions.put(tenant, name, kind, config);
  shared_.session_bell.ring();
  return saved;
}

core::Result<void> Gateway::remove_session(const Session& session) {
  auto removed = shared_.sessions.remove(session);
  if (removed) shared_.health.forget(session);
  shared_.session_bell.ring();
  return removed;
}

core::Result<Session> Gateway::session(core::Id tenant, std::string_view name) const {
  if (auto found = shared_.sessions.find(tenant, name)) return std::move(*found);
  return core::fail(core::Fault::not_found, fmt::format("There is no channel \"{}\".", name));
}

core::Result<Session> Gateway::session_of(core::Id tenant, const GroupName& name) const {
  auto found = session(tenant, name.session);
  if (!found || RE2::FullMatch(name.chat, shared_.channel_of(*found).traits().chat_pattern))
    return found;
  return core::fail(
      core::Fault::invalid,
      fmt::format("What follows \"{}:\" is no address on that channel.", name.session));
}

std::optional<std::string> Gateway::webhook_url(const Session& session) const {
  if (session.config.is_null() || !shared_.channel_of(session).has_webhook(session)) {
    return std::nullopt;
  }
  return shared_.settings.public_url + session.webhook_path();
}

core::Result<void> Gateway::start_login(const Session& session) const {
  const auto trouble = attempt(session, [&] { shared_.channel_of(session).start_login(session); });
  if (!trouble) return {};
  const bool for_good = trouble->kind == Trouble::Kind::refused;
  return core::fail(for_good ? core::Fault::conflict : core::Fault::unavailable, trouble->what());
}

core::Result<core::Response> Gateway::handle_webhook(std::string_view kind,
                                                     const core::Request& request) {
  return gateway::handle_webhook(shared_, kind, request);
}

}  // namespace gateway
