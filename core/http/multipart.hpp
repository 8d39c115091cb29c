#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/result.hpp"

namespace core {

struct FormPart {
  std::string name;
  std::optional<std::string> file_name;
  // Points into the body.
  std::string_view content;
};

// Splits a multipart/form-data body (RFC 7578) of at most 1,000 parts.
Result<std::vector<FormPart>> read_multipart(std::string_view content_type, std::string_view body);

}  // namespace core
