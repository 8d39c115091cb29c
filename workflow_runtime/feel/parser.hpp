#pragma once

#include "workflow_runtime/feel/evaluation.hpp"
#include "workflow_runtime/feel/scanner.hpp"

namespace feel {

// A call of a function that is neither built in nor defined in the expression.
struct UnknownFunction : SyntaxError {
  using SyntaxError::SyntaxError;
};

// Throws SyntaxError.
Node parse(std::string_view source);

// Rewrites text with ${...} or #{...} in it, as Activiti, Flowable and Camunda 7 write, into FEEL.
// Throws SyntaxError.
std::string from_juel(std::string_view source);

}  // namespace feel
