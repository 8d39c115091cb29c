#pragma once

#include <string>
#include <vector>

#include "core/base/clock.hpp"
#include "core/base/id.hpp"
#include "core/base/json.hpp"

namespace core {

// A write to the outside world.
struct Effect {
  // The same effect always has the same key, and a tenant's outbox takes each key once.
  std::string key;
  std::string destination;
  // Where in the destination: a group, a row. Effects for one address are delivered in order.
  std::string address;
  Json payload;
};

struct Receipt {
  enum class Outcome {
    sent,
    withheld,  // it is not to be sent, as to a sheet that is watch-only
    early,     // it waits for a rate limit or an outage to pass, and uses up no try
    failed,    // it did not arrive, and may on another try
    refused,   // it did not arrive, and never will as it is
    unknown,   // it may have arrived
  };

  Outcome outcome = Outcome::sent;
  std::string problem{};
  // The least wait before the next try.
  Duration retry_after{};
  // The destination's own id for what was sent, if it gives one.
  std::string id{};
};

// Somewhere that effects go. Only the outbox calls it.
class Destination {
 public:
  virtual ~Destination() = default;

  // Throwing counts as `unknown`.
  virtual Receipt deliver(Id tenant, const Effect& effect) = 0;

  // For a destination that does better with many at once: all are one tenant's, for different
  // addresses. Gives a receipt for each. Only an idempotent destination gets more than one.
  virtual std::vector<Receipt> deliver_all(Id tenant, const std::vector<Effect>& effects);

  // The payloads of an effect that takes several sends. Each becomes an effect with a receipt of
  // its own, so that one which fails neither repeats nor drops the others.
  virtual std::vector<Json> split(const Effect& effect) const { return {effect.payload}; }

  // True if delivering an effect twice is the same as once. Only then is one whose receipt is
  // unknown tried again with no person asked.
  virtual bool is_idempotent() const = 0;

  // How many effects to take in hand at once. A crash makes unknown all that are, so what cannot be
  // repeated goes one by one.
  virtual int batch_size() const { return is_idempotent() ? 100 : 1; }
};

}  // namespace core
