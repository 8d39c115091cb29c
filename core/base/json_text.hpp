// Writes JSON straight into a string, for what is written at every step: building a Json first, or
// even calling its dump(), costs several times as much.
#pragma once

#include "core/base/json.hpp"

namespace core {

void append_json_text(std::string& out, std::string_view text);
void append_json(std::string& out, const Json& value);

// The comma before a member or an item, unless it is the first.
inline void append_separator(std::string& out) {
  if (out.back() != '{' && out.back() != '[') out += ',';
}

inline void append_key(std::string& out, std::string_view name) {
  append_separator(out);
  append_json_text(out, name);
  out += ':';
}

inline std::string json_text(const Json& value) {
  std::string text;
  append_json(text, value);
  return text;
}

}  // namespace core
