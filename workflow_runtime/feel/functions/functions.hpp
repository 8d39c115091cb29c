// FEEL's built-in functions, one file for each family.
#pragma once

#include "workflow_runtime/feel/nodes.hpp"

namespace feel {

// An argument is not of the type that the function needs, so the call gives null.
struct Mismatch : std::exception {};

class Arguments {
 public:
  Arguments(Evaluation& evaluation, List values)
      : evaluation(evaluation), values_(std::move(values)) {}

  const List& all() const { return values_; }
  bool has(std::size_t place) const { return place < values_.size(); }
  // Null if it was not given.
  Value operator[](std::size_t place) const { return has(place) ? values_[place] : Value(); }

  // The rest throw Mismatch. As FEEL has it, a list of one stands for its item, and the reverse.
  template <class T>
  const T& as(std::size_t place) const {
    const auto* list = values_.at(place).get<List>();
    return required<T>(list != nullptr && list->size() == 1 ? list->front() : values_[place]);
  }
  const std::string& text(std::size_t place) const { return as<std::string>(place); }
  Decimal number(std::size_t place) const { return as<Decimal>(place); }
  // A fraction is cut off.
  std::int64_t integer(std::size_t place) const;
  List list(std::size_t place) const;
  // For a function that takes either a list or its items.
  List items() const { return values_.size() == 1 ? list(0) : values_; }

  template <class T>
  static const T& required(const Value& value) {
    const auto* typed = value.get<T>();
    if (typed == nullptr) throw Mismatch();
    return *typed;
  }

  Evaluation& evaluation;

 private:
  List values_;
};

struct Builtin {
  std::string name;
  // As in "string, start position, length?". A last "..." takes any more. Several entries of one
  // name are tried in turn, and the first that fits is called.
  std::string parameters;
  Value (*run)(const Arguments&);
};

using Builtins = std::vector<Builtin>;

Builtins number_functions();
Builtins string_functions();
Builtins list_functions();
Builtins context_functions();
Builtins temporal_functions();
Builtins range_functions();

const std::vector<std::string>& builtin_names();
Node call_builtin(const std::string& name, Call call);

// The items from `start`, which counts from 1 or, if negative, from the end: as (offset, count).
// Throws Mismatch if there is no such place.
std::pair<std::size_t, std::size_t> slice_of(std::size_t size, std::int64_t start,
                                             std::optional<std::int64_t> length);

}  // namespace feel
