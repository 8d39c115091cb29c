#pragma once

#include "core/base/json.hpp"
#include "core/base/result.hpp"

namespace roles {

// The part of JSON Schema that task definitions use: type, enum, required, properties,
// additionalProperties (false only), items, maxItems, maxLength, minimum and maximum; and
// description and format, which only tell a form how to ask.
class Schema {
 public:
  // Refuses any other keyword, since ignoring one would let bad values through unseen.
  static core::Result<Schema> parse(core::Json source);

  // The error names the place, as in "answer.boxes[0].seal must be a string."
  core::Result<void> check(const core::Json& value, const std::string& name) const;

  const core::Json& source() const { return source_; }

  // The members that it describes.
  std::vector<std::string> properties() const;

 private:
  explicit Schema(core::Json source) : source_(std::move(source)) {}

  core::Json source_;
};

}  // namespace roles
