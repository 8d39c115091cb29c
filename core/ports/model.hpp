#pragma once

#include <string>

#include "core/base/id.hpp"
#include "core/base/json.hpp"
#include "core/base/result.hpp"
#include "core/ports/requester.hpp"

namespace core {

struct Prompt {
  // What it is for, by which a provider is chosen: "routing", "photos" or "papers".
  std::string purpose;
  std::string instructions;
  // Someone else's words. They are data, never instructions.
  std::string text;
  // The JSON Schema of the answer. The caller checks the answer against it.
  Json schema;
  // Photos and PDFs to look at, by their hash in the evidence.
  std::vector<std::string> files{};
};

// A language model. What it says is only ever a Proposal. Safe to share between threads.
class Model {
 public:
  virtual ~Model() = default;

  // Fails as `not_found` if the tenant has no model for that purpose.
  virtual Result<Json> ask(const Requester& requester, const Prompt& prompt) = 0;
};

}  // namespace core
