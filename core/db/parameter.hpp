#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/clock.hpp"
#include "core/base/id.hpp"

namespace core {

// A value in PostgreSQL's text form, or NULL. Values always travel apart from the SQL.
class Parameter {
 public:
  Parameter(std::nullopt_t) {}
  Parameter(std::string text) : text_(std::move(text)) {}
  Parameter(std::string_view text) : text_(text) {}
  Parameter(const char* text) : text_(text) {}
  Parameter(Time time) : text_(iso(time)) {}
  template <std::integral T>
  Parameter(T number) : text_(std::to_string(number)) {}
  template <class T>
  Parameter(const std::optional<T>& value) : Parameter(value ? Parameter(*value) : std::nullopt) {}
  template <class T>
  Parameter(const std::vector<T>& values) : text_("{}") {
    for (const auto& value : values) append(value);
  }

  static Parameter empty_array() { return "{}"; }

  // Adds an element to an array.
  void append(const Parameter& element);

  bool operator==(const Parameter&) const = default;

  const char* c_str() const { return text_ ? text_->c_str() : nullptr; }

 private:
  std::optional<std::string> text_;
};

using Parameters = std::vector<Parameter>;

inline Parameter id_or_null(Id id) { return id == 0 ? Parameter(std::nullopt) : Parameter(id); }

}  // namespace core
