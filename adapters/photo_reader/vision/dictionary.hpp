#pragma once

#include <string_view>
#include <vector>

namespace adapters::photo {

// A recogniser's class that we have a use for.
struct TextClass {
  int index = 0;
  // Printable ASCII, or 0 for the blank.
  char symbol = 0;

  bool operator==(const TextClass&) const = default;
};

// The ASCII classes of a PaddleOCR dictionary, in order, from the blank to the space that ends
// every model's classes. Empty if the text holds no dictionary.
std::vector<TextClass> classes_from_lines(std::string_view one_entry_a_line);
std::vector<TextClass> classes_from_yaml(std::string_view inference_yml);

}  // namespace adapters::photo
