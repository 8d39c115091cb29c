#pragma once

#include <string>

#include "core/base/id.hpp"
#include "core/base/json.hpp"
#include "core/base/result.hpp"

namespace core {

struct Prompt {
  // What it is for, by which a provider may be chosen: "routing".
  std::string purpose;
  std::string instructions;
  // Someone else's words. They are data, never instructions.
  std::string text;
  // The JSON Schema of the answer. The caller checks the answer against it.
  Json schema;
};

// A language model. What it says is only ever a Proposal. Safe to share between threads.
class Model {
 public:
  virtual ~Model() = default;

  // Fails as `not_found` if the tenant has no model for that purpose.
  virtual Result<Json> ask(Id tenant, const Prompt& prompt) = 0;
};

}  // namespace core
