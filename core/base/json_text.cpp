#include "core/base/json_text.hpp"

namespace core {

void append_json_text(std::string& out, std::string_view text) {
  // Escapes, and checking that it is UTF-8, are left to the library.
  const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  if (!std::ranges::all_of(text, is_plain)) {
    out += Json(text).dump();
    return;
  }
  out += '"';
  out += text;
  out += '"';
}

void append_json(std::string& out, const Json& value) {
  switch (value.type()) {
    case Json::value_t::object:
      out += '{';
      for (const auto& [name, member] : value.get_ref<const Json::object_t&>()) {
        append_key(out, name);
        append_json(out, member);
      }
      out += '}';
      return;
    case Json::value_t::array:
      out += '[';
      for (const auto& item : value.get_ref<const Json::array_t&>()) {
        append_separator(out);
        append_json(out, item);
      }
      out += ']';
      return;
    case Json::value_t::string:
      return append_json_text(out, value.get_ref<const std::string&>());
    case Json::value_t::number_integer:
      out += std::to_string(value.get<std::int64_t>());
      return;
    case Json::value_t::number_unsigned:
      out += std::to_string(value.get<std::uint64_t>());
      return;
    default:
      out += value.is_null() ? "null" : value.dump();
  }
}

}  // namespace core
