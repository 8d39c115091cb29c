// Pushes events to a webhook or to NATS JetStream.
#pragma once

#include "adapters/connectors/caller.hpp"
#include "core/mail/feed.hpp"

namespace adapters {

inline constexpr const char* webhook_kind = "webhook";
inline constexpr const char* nats_kind = "nats";
// Its consumers call the API, so nothing is pushed.
inline constexpr const char* pull_kind = "pull";

inline bool is_subscription(const core::Link& link) {
  return link.kind == webhook_kind || link.kind == nats_kind || link.kind == pull_kind;
}

class Subscriber {
 public:
  virtual ~Subscriber() = default;

  // `id` is the same on every try, so that a repeat can be told.
  virtual Called<void> push(const std::string& id, const std::string& event) = 0;

  // Delivers nothing that could pass for a real event.
  virtual Called<void> test() = 0;
};

core::Result<void> check_webhook(const ConnectorSettings& settings, const core::Link& link);
core::Result<void> check_nats(const ConnectorSettings& settings, const core::Link& link);

// These must not outlive the caller.
std::unique_ptr<Subscriber> webhook_subscriber(const Caller& caller);
std::unique_ptr<Subscriber> nats_subscriber(const Caller& caller);

// Delivers one link's events for as long as it is asked to. For one thread.
class Pusher {
 public:
  Pusher(const Outside& outside, const core::Link& link);

  // One batch. Returns how long to rest.
  core::Duration push_some(const std::stop_token& stop);

  core::Result<std::string> test();

 private:
  Called<void> push_all(const std::vector<core::FeedItem>& items, const std::stop_token& stop);

  const Outside& outside_;
  Caller caller_;
  core::Feed feed_;
  std::unique_ptr<Subscriber> subscriber_;
  // The batches in a row that the subscriber itself has failed. One bad event rests alone.
  int failures_ = 0;
};

}  // namespace adapters
