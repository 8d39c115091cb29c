#include "adapters/connectors/subscribers.hpp"

#include <set>

#include <fmt/format.h>

namespace adapters {
namespace {

constexpr int pushed_at_once_max = 500;
// So many failures in a row are the subscriber's, and not the events'.
constexpr int failures_in_a_row_max = 3;
constexpr std::chrono::milliseconds idle_rest(250);

}  // namespace

Pusher::Pusher(const Outside& outside, const core::Link& link)
    : outside_(outside),
      caller_(outside.caller(link)),
      feed_(outside.db, outside.clock, link),
      subscriber_(link.kind == nats_kind ? nats_subscriber(caller_) : webhook_subscriber(caller_)) {
}

core::Result<std::string> Pusher::test() {
  const auto tested = caller_.audited("test", [&] { return subscriber_->test(); });
  if (!tested) return std::unexpected(tested.error().error);
  return "The subscriber answers.";
}

// Fails if any did. It ends well within the lease.
Called<void> Pusher::push_all(const std::vector<core::FeedItem>& items,
                              const std::stop_token& stop) {
  const auto deadline = std::chrono::steady_clock::now() + outside_.settings.call_timeout / 2;
  std::vector<core::FeedKey> done;
  std::vector<core::FeedKey> untried;
  std::set<core::Id> held_up;
  Called<void> outcome;
  int in_a_row = 0;
  for (const auto& [key, event] : items) {
    if (held_up.contains(key.case_id) || in_a_row >= failures_in_a_row_max ||
        stop.stop_requested() || std::chrono::steady_clock::now() > deadline) {
      untried.push_back(key);
    } else if (const auto pushed = subscriber_->push(
                   fmt::format("{}-{}", caller_.link().tenant, key.text()), event)) {
      done.push_back(key);
      in_a_row = 0;
    } else {
      const auto& cause = (outcome = pushed).error();
      feed_.fail(key, cause.error.message, cause.retry_after);
      held_up.insert(key.case_id);
      const bool wants_peace = cause.status == 410 || cause.status == 429;
      in_a_row = wants_peace ? failures_in_a_row_max : in_a_row + 1;
    }
  }
  feed_.acknowledge(done);
  feed_.release(untried);
  failures_ = done.empty() && in_a_row >= failures_in_a_row_max ? failures_ + 1 : 0;
  return outcome;
}

core::Duration Pusher::push_some(const std::stop_token& stop) {
  const auto& settings = outside_.settings;
  const auto items = feed_.take(failures_ == 0 ? pushed_at_once_max : 50, settings.in_doubt());
  if (items.empty()) return idle_rest;
  const auto pushed = caller_.audited("push", [&] { return push_all(items, stop); });
  if (pushed) {
    outside_.links.note_health(caller_.link(), "", {});
    return {};
  }
  const auto& cause = pushed.error();
  if (cause.status == 410) {
    outside_.links.note_health(
        caller_.link(), "It answered 410, so nothing more is sent. Save it again to go on.", {});
    return std::chrono::years(1);
  }
  outside_.links.note_health(caller_.link(), cause.error.message, settings.dead_after);
  return std::max(failures_ == 0 ? core::Duration() : core::backoff(failures_), cause.retry_after);
}

}  // namespace adapters
