#include "core/base/text.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cstdlib>
#include <cstring>
#include <memory>

#include <utf8proc.h>

namespace core {
namespace {

const utf8proc_uint8_t* as_utf8(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

std::string map_unicode(std::string_view text, int options, utf8proc_custom_func custom) {
  utf8proc_uint8_t* mapped = nullptr;
  const auto size = utf8proc_map_custom(as_utf8(text), std::ssize(text), &mapped,
                                        static_cast<utf8proc_option_t>(options), custom, nullptr);
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(mapped, std::free);
  return size < 0 ? "" : std::string(reinterpret_cast<const char*>(mapped), size);
}

}  // namespace

bool is_text(std::string_view bytes) {
  while (!bytes.empty()) {
    utf8proc_int32_t letter = 0;
    const auto size = utf8proc_iterate(as_utf8(bytes), std::ssize(bytes), &letter);
    if (size <= 0 || letter == 0) return false;
    bytes.remove_prefix(size);
  }
  return true;
}

std::size_t count_letters(std::string_view text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

std::string encode_letter(int letter) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  return {bytes.begin(), bytes.begin() + utf8proc_encode_char(letter, bytes.data())};
}

std::size_t find_bytes(std::string_view bytes, std::string_view wanted) {
  const void* found = memmem(bytes.data(), bytes.size(), wanted.data(), wanted.size());
  return found == nullptr ? std::string_view::npos : static_cast<const char*>(found) - bytes.data();
}

std::string compose(std::string_view text) {
  return map_unicode(text, UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_IGNORE, nullptr);
}

std::string decompose(std::string_view text) {
  return map_unicode(
      text,
      UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE | UTF8PROC_STRIPCC,
      nullptr);
}

std::string fold(std::string_view text) {
  // Unicode counts đ as a letter of its own, not as d with a mark.
  const auto plain_d = [](utf8proc_int32_t c, void*) -> utf8proc_int32_t {
    const auto letter = static_cast<char32_t>(c);
    return letter == U'đ' || letter == U'Đ' ? 'd' : c;
  };
  constexpr int options = UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_STRIPMARK |
                          UTF8PROC_CASEFOLD | UTF8PROC_IGNORE | UTF8PROC_STRIPCC;
  std::string folded;
  for (const char c : map_unicode(text, options, plain_d)) {
    if (c != ' ' || !folded.ends_with(' ')) folded += c;
  }
  return std::string(trim(folded));
}

std::string compact(std::string_view text) {
  std::string kept;
  for (const unsigned char c : fold(text)) {
    if (std::isalnum(c)) kept += static_cast<char>(std::toupper(c));
  }
  return kept;
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view blank = " \t\r\n";
  const auto first = text.find_first_not_of(blank);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(blank) - first + 1);
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc() || end != text.end()) return std::nullopt;
  return value;
}

}  // namespace core
