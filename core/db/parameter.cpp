#include "core/db/parameter.hpp"

namespace core {

void Parameter::append(const Parameter& element) {
  auto& array = *text_;
  array.pop_back();
  if (array.size() > 1) array += ',';
  if (element.text_) {
    array += '"';
    for (const char c : *element.text_) {
      if (c == '"' || c == '\\') array += '\\';
      array += c;
    }
    array += '"';
  } else {
    array += "NULL";
  }
  array += '}';
}

}  // namespace core
