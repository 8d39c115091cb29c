#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string_view>

#include "core/base/clock.hpp"
#include "core/base/json.hpp"
#include "core/base/result.hpp"

namespace feel {
class Node;
}

namespace workflow_runtime {

// All that an expression can see.
struct Surroundings {
  // Null if there is no such variable.
  std::function<const core::Json*(const std::string& name)> variable;
  core::Time now;
  std::string time_zone;
  // Told how many steps it took, if it succeeds.
  std::function<void(std::size_t steps)> charge{};
};

// An expression over JSON variables. Dates, times and durations come out as ISO 8601 text.
class Expression {
 public:
  // What text means that has neither FEEL's leading "=" nor a ${...} in it.
  enum class Bare { text, feel };

  static core::Result<Expression> parse(std::string_view source, Bare bare = Bare::text);

  // As FEEL has it, an unknown name or a mismatch of types gives null. It fails only past a limit.
  core::Result<core::Json> evaluate(const Surroundings& surroundings) const;

  // Nothing unless it is plain text.
  std::optional<std::string> literal() const {
    return node_ ? std::nullopt : std::optional(source_);
  }
  const std::string& source() const { return source_; }

 private:
  std::string source_;
  std::shared_ptr<const feel::Node> node_;
};

}  // namespace workflow_runtime
