// How each provider's API spells a question and its answer. Nothing here makes a call.
#pragma once

#include "core/http/client.hpp"
#include "core/ports/model.hpp"
#include "core/records/links.hpp"

namespace adapters {

struct ShownFile {
  // "image/jpeg" or "application/pdf".
  std::string media_type;
  std::string bytes;
};

struct ModelReply {
  // Fails if the model refused, was cut short, or said no JSON object.
  core::Result<core::Json> answer;
  std::int64_t input_tokens = 0;
  std::int64_t output_tokens = 0;
};

struct ModelDialect {
  core::Call (*ask)(const core::Link& profile, const core::Prompt& prompt,
                    const std::vector<ShownFile>& files);
  // Throws a JSON exception for a reply of another shape.
  ModelReply (*read)(const core::Json& reply);
};

// By the kind of link.
const std::map<std::string, ModelDialect>& model_dialects();

}  // namespace adapters
