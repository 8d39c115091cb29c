#include "core/db/parameter.hpp"

namespace core {

void Parameter::append(const Parameter& element) {
  auto& array = *text_;
  array.pop_back();
  if (array.size() > 1) array += ',';
  if (element.text_) {
    array += '"';
    // Room for the worst case first: adding the bytes one by one shows in a profile.
    const auto start = array.size();
    array.resize(start + 2 * element.text_->size());
    auto* end = array.data() + start;
    for (const char c : *element.text_) {
      if (c == '"' || c == '\\') *end++ = '\\';
      *end++ = c;
    }
    array.resize(end - array.data());
    array += '"';
  } else {
    array += "NULL";
  }
  array += '}';
}

}  // namespace core
