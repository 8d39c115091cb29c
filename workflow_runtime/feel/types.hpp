#pragma once

#include "workflow_runtime/feel/nodes.hpp"
#include "workflow_runtime/feel/scanner.hpp"

namespace feel {

// Reads a type as it follows `instance of`, such as `list<number>`. Null is of every type.
TypeTest parse_type(Scanner& in, int& depth);

}  // namespace feel
