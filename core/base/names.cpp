#include "core/base/names.hpp"

#include <algorithm>
#include <ranges>

#include "core/base/text.hpp"

namespace core {

std::string name_key(std::string_view name) {
  std::string marks;
  const auto letters = decompose(name);
  for (const auto word : std::views::split(letters, ' ')) {
    // In any order, since hoà and hòa are one word.
    std::vector<unsigned char> bytes;
    std::ranges::copy_if(word, std::back_inserter(bytes),
                         [](unsigned char byte) { return byte > 0x7F; });
    std::ranges::sort(bytes);
    for (const auto byte : bytes) marks += std::to_string(byte);
    if (!word.empty()) marks += '.';
  }
  return fold(name) + (marks.find_first_not_of('.') == std::string::npos ? "" : "\t" + marks);
}

bool may_be_same_name(std::string_view a, std::string_view b) {
  return name_key(a) == name_key(b) || name_key(a) == fold(b) || fold(a) == name_key(b);
}

std::optional<std::size_t> pick_name(const std::vector<std::string>& names,
                                     std::string_view wanted) {
  std::vector<std::size_t> possible;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (!may_be_same_name(names[i], wanted)) continue;
    if (name_key(names[i]) == name_key(wanted)) return i;
    possible.push_back(i);
  }
  return possible.size() == 1 ? std::optional(possible.front()) : std::nullopt;
}

}  // namespace core
