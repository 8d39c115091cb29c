#include "adapters/photo_reader/vision/dictionary.hpp"

#include <algorithm>
#include <ranges>

namespace adapters::photo {
namespace {

std::vector<std::string_view> split_lines(std::string_view text) {
  if (text.ends_with('\n')) text.remove_suffix(1);
  std::vector<std::string_view> lines;
  for (const auto part : std::views::split(text, '\n')) {
    std::string_view line(part.begin(), part.end());
    if (line.ends_with('\r')) line.remove_suffix(1);
    lines.push_back(line);
  }
  return lines;
}

std::vector<TextClass> ascii_classes(const std::vector<std::string_view>& entries) {
  if (entries.empty()) return {};
  std::vector<TextClass> classes{{0, 0}};
  int index = 1;
  for (const auto entry : entries) {
    if (entry.size() == 1 && entry[0] > ' ' && entry[0] <= '~') {
      classes.push_back({index, entry[0]});
    }
    ++index;
  }
  classes.push_back({index, ' '});
  return classes;
}

// Escapes are left as they are: none of them stands for a character that we keep.
std::string_view unquoted(std::string_view scalar) {
  const bool quoted = scalar.size() > 2 && (scalar[0] == '\'' || scalar[0] == '"');
  if (scalar == "''''") return "'";
  return quoted ? scalar.substr(1, scalar.size() - 2) : scalar;
}

}  // namespace

std::vector<TextClass> classes_from_lines(std::string_view one_entry_a_line) {
  return ascii_classes(split_lines(one_entry_a_line));
}

std::vector<TextClass> classes_from_yaml(std::string_view inference_yml) {
  const auto key = inference_yml.find("character_dict:");
  if (key == std::string_view::npos) return {};
  std::vector<std::string_view> entries;
  for (auto line : split_lines(inference_yml.substr(key)) | std::views::drop(1)) {
    line.remove_prefix(std::min(line.find_first_not_of(' '), line.size()));
    if (!line.starts_with("- ")) break;
    entries.push_back(unquoted(line.substr(2)));
  }
  return ascii_classes(entries);
}

}  // namespace adapters::photo
