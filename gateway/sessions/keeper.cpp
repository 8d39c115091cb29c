#include "gateway/sessions/keeper.hpp"

#include <algorithm>

#include "core/base/log.hpp"
#include "gateway/inbound/receiver.hpp"
#include "gateway/sessions/chats.hpp"

namespace gateway {
namespace {

// How far before our last good round a channel looks for missed messages, as clocks differ.
constexpr std::chrono::minutes catch_up_margin(2);

void rest(core::Duration duration, const std::stop_token& stop) {
  std::uint64_t heard = 0;
  core::Bell().wait(heard, duration, stop);
}

Listener listener_for(Shared& shared, const Session& session, const std::stop_token& stop) {
  const auto chats = [&] {
    auto bound = bound_chats(*shared.db.borrow(), session);
    const auto heard_until = session.alive_at.value_or(core::Time()) - catch_up_margin;
    for (auto& chat : bound) chat.since = std::max(chat.since, heard_until);
    return bound;
  };
  return {.webhook_url = shared.settings.public_url + session.webhook_path(),
          .take = [&](const Events& events) { receive(shared, session, events); },
          .bound_chats = chats,
          .rest = [stop](core::Duration duration) { rest(duration, stop); },
          .stop = stop};
}

}  // namespace

// A listener can take a second to notice, so all are told before any is waited for.
Keeper::~Keeper() {
  for (auto& listener : listeners_) listener.second.request_stop();
}

void Keeper::tend() {
  const auto node = shared_.committer.node();
  if (node == 0) return;
  const auto sessions = shared_.sessions.claim(node);
  std::erase_if(listeners_, [&](const auto& listener) {
    return std::ranges::none_of(sessions, [&](const Session& session) {
      return listener.first == std::pair(session.id, session.version);
    });
  });
  for (const auto& session : sessions) {
    if (!shared_.channel_of(session).traits().listens) {
      check_silence(session);
    } else if (auto& thread = listeners_[{session.id, session.version}]; !thread.joinable()) {
      thread =
          std::jthread([this, session](const std::stop_token& stop) { listen(session, stop); });
    }
  }
}

void Keeper::listen(const Session& started, const std::stop_token& stop) {
  auto session = started;
  auto listener = listener_for(shared_, session, stop);
  bool after_a_break = true;
  for (int failures = 0; !stop.stop_requested();) {
    const auto begun = shared_.clock.now();
    auto pause = std::min(core::backoff(++failures), shared_.settings.check);
    try {
      const auto latest = shared_.sessions.find(started.tenant, started.name);
      if (!latest || latest->id != started.id || latest->version != started.version) return;
      session = *latest;
      const auto trouble =
          attempt(session, [&] { pause = shared_.channel_of(session).listen(session, listener); });
      if (stop.stop_requested()) return;
      if (trouble) {
        shared_.health.note_trouble(session, *trouble);
        pause = std::max(pause, trouble->retry_after);
      } else {
        shared_.health.note_alive(session, begun, std::exchange(after_a_break, false));
        failures = 0;
      }
    } catch (const std::exception& failure) {
      if (failures == 1) core::log("channel " + session.name, failure.what());
      after_a_break = true;
    }
    rest(pause, stop);
  }
}

// We make no rounds for such a session: it is well until a send, or its source, says otherwise.
void Keeper::check_silence(const Session& session) {
  const auto now = shared_.clock.now();
  const auto rows = shared_.db.query(R"(
    SELECT state = 'starting', NOT needs_login AND reported_at < $2
    FROM channel_sessions WHERE id = $1)",
                                     {session.id, now - shared_.settings.gap});
  if (rows.empty()) return;
  if (rows.front().boolean(0)) {
    shared_.health.note_alive(session, now);
  } else if (rows.front().boolean(1) && now - started_at_ > shared_.settings.gap) {
    shared_.health.note_trouble(session, {Trouble::Kind::passing, "Its source has gone silent."});
  }
}

}  // namespace gateway
