// One subscriber's way through a tenant's events. It reads ahead a little, into items of its own,
// so that a case whose event fails holds up no other case, and no other subscriber.
#pragma once

#include "core/db/database.hpp"
#include "core/records/links.hpp"

namespace core {

struct FeedKey {
  Id case_id = 0;
  Id sequence = 0;

  // As a CloudEvent's id.
  std::string text() const;
  static std::optional<FeedKey> parse(std::string_view text);
};

struct FeedItem {
  FeedKey key;
  // A CloudEvent in JSON.
  std::string event;
};

// The link's setting `types`, if it has one, says which events it wants. Safe across threads and
// nodes.
class Feed {
 public:
  // After this many tries an event is a dead letter, and its case goes on without it.
  static constexpr int attempts_max = 20;

  Feed(Database& db, const Clock& clock, Link link)
      : db_(db), clock_(clock), link_(std::move(link)) {}

  // A feed starts at what has yet to commit. Doing it again changes nothing.
  void open();

  // The next events, in order for each case. Their cases are the caller's until `lease` is over or
  // all are settled; then they come again.
  std::vector<FeedItem> take(int limit, Duration lease);

  void acknowledge(const std::vector<FeedKey>& keys);
  // Gives back what was not tried.
  void release(const std::vector<FeedKey>& keys);
  // It comes again after a backoff, and no sooner than `least`.
  void fail(const FeedKey& key, std::string_view problem, Duration least);

  // Starts again at the first event from that time on.
  void replay(Time from);

  // Puts the dead letters back in line, and returns how many there were.
  std::size_t revive();

  // {lag, oldest_at, dead_letters}
  Json standing();

 private:
  void read_ahead(Connection& db);

  Database& db_;
  const Clock& clock_;
  Link link_;
};

}  // namespace core
