// Every connector's way out: the address guard, the limits, the audit, and what an answer means for
// trying again.
#pragma once

#include "adapters/connectors/settings.hpp"
#include "core/http/client.hpp"
#include "core/ports/destination.hpp"
#include "core/ports/requester.hpp"
#include "core/records/links.hpp"

namespace adapters {

// Why a call failed.
struct Trouble {
  core::Error error;
  // The other side may have acted on it.
  bool is_in_doubt = false;
  core::Duration retry_after{};
  int status = 0;
  std::string body{};

  bool may_pass() const { return error.fault == core::Fault::unavailable; }
  core::Receipt receipt() const;
};

template <class T>
using Called = std::expected<T, Trouble>;

inline std::unexpected<Trouble> trouble(core::Fault fault, std::string message) {
  return std::unexpected(Trouble{{fault, std::move(message)}});
}

template <class T>
core::Result<T> as_result(Called<T> called) {
  if (!called) return std::unexpected(called.error().error);
  if constexpr (!std::is_void_v<T>) return std::move(*called);
  if constexpr (std::is_void_v<T>) return {};
}

// Any JSON value of bounded depth. Anything else is as likely a proxy's page as a lasting fault, so
// it may pass.
Called<core::Json> json_of(std::string_view body);

// The calls of one piece of work on one link.
class Caller {
 public:
  Caller(core::Database& db, const core::Clock& clock, const ConnectorSettings& settings,
         core::Link link, core::Requester requester, std::stop_token stop)
      : db_(db),
        clock_(clock),
        settings_(settings),
        link_(std::move(link)),
        requester_(std::move(requester)),
        stop_(std::move(stop)) {}

  const core::Link& link() const { return link_; }
  const ConnectorSettings& settings() const { return settings_; }
  core::Time now() const { return clock_.now(); }

  // Fails unless the status is 2xx. Unless the call is trusted already, its URL is the tenant's.
  Called<core::Reply> send(core::Call call) const;

  // The same with JSON both ways, and audited as `action`. A null body is none.
  Called<core::Json> exchange(std::string_view action, core::Call call,
                              const core::Json& body = {}) const;

  // Keeps a line in the audit of what `work` did. It returns something like a Called.
  template <class Work>
  auto audited(std::string_view action, Work work) const {
    const auto begun = std::chrono::steady_clock::now();
    auto outcome = work();
    audit(action, begun, outcome ? "" : outcome.error().error.message);
    return outcome;
  }

  // Keeps the uses of a key `spacing` apart. Fails, with the wait, if it is too early.
  Called<void> take_turn(std::string_view key, core::Duration spacing) const;
  void give_back_turn(std::string_view key) const;

 private:
  void audit(std::string_view action, std::chrono::steady_clock::time_point begun,
             const std::string& problem) const;
  Trouble refusal_in(core::Reply reply) const;

  core::Database& db_;
  const core::Clock& clock_;
  const ConnectorSettings& settings_;
  core::Link link_;
  core::Requester requester_;
  std::stop_token stop_;
};

// What all connectors work with. Safe to share.
struct Outside {
  core::Database& db;
  const core::Clock& clock;
  core::Links& links;
  const ConnectorSettings& settings;
  // Ends the calls in hand when the server stops.
  std::stop_token stop{};

  Caller caller(core::Link link, core::Requester requester = {}) const {
    return {db, clock, settings, std::move(link), std::move(requester), stop};
  }

  // Fails unless the tenant has a link of that name and kind.
  Called<Caller> caller(const core::Requester& requester, std::string_view name,
                        std::string_view kind) const;
};

}  // namespace adapters
