#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include "core/base/json.hpp"
#include "core/base/result.hpp"

namespace workflow_runtime {

// Finds a variable by name; null if there is none.
using Lookup = std::function<const core::Json*(const std::string& name)>;

// A FEEL expression of literals, lists, paths, comparisons, `and`, `or`, `not()` and `count()`.
// As FEEL has it, an unknown name or a mismatch of types gives null rather than an error.
class Expression {
 public:
  using Evaluate = std::function<core::Json(const Lookup&)>;

  // As in BPMN attributes, a leading "=" marks FEEL and anything else is literal text.
  static core::Result<Expression> parse(std::string_view source);

  core::Json evaluate(const Lookup& variables) const { return evaluate_(variables); }

 private:
  explicit Expression(Evaluate evaluate) : evaluate_(std::move(evaluate)) {}

  Evaluate evaluate_;
};

}  // namespace workflow_runtime
