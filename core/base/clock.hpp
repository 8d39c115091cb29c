#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace core {

using Duration = std::chrono::milliseconds;
using Time = std::chrono::sys_time<Duration>;

// The one source of business time, so that tests can move it. Queries take it as a parameter.
class Clock {
 public:
  virtual ~Clock() = default;
  virtual Time now() const {
    return std::chrono::floor<Duration>(std::chrono::system_clock::now());
  }
};

inline std::int64_t unix_ms(Time time) { return time.time_since_epoch().count(); }
inline Time from_unix_ms(std::int64_t ms) { return Time(Duration(ms)); }

// As in 2027-01-02T08:30:00.000Z.
std::string iso(Time time);

// How long to wait after the `failures`-th failure in a row: about a second, doubling up to five
// minutes, with jitter so that what failed together does not retry together.
Duration backoff(int failures);

}  // namespace core
