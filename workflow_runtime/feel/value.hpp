#pragma once

#include <functional>
#include <memory>
#include <stdexcept>
#include <variant>
#include <vector>

#include "workflow_runtime/feel/decimal.hpp"
#include "workflow_runtime/feel/temporal.hpp"

namespace feel {

// An expression went past a limit, which the message names.
struct PastLimit : std::runtime_error {
  using std::runtime_error::runtime_error;
};

class Evaluation;
class Value;
struct Range;

using List = std::vector<Value>;
// In the order written. Names are unique.
using Context = std::vector<std::pair<std::string, Value>>;

struct Function {
  std::vector<std::string> parameters;
  std::function<Value(Evaluation&, const List& arguments)> call;
};

// An immutable FEEL value, cheap to copy. Making one that is too large or too deep throws
// PastLimit.
class Value {
 public:
  Value() = default;
  template <std::same_as<bool> Bool>
  Value(Bool truth) : held_(truth) {}
  // These are null if they are out of range, or not finite.
  Value(Decimal number);
  Value(const Moment& moment);
  Value(Span span);
  Value(Months months);
  Value(std::string text);
  Value(List list);
  Value(Context context);
  Value(Range range);
  Value(Function function);
  template <class T>
  Value(const std::optional<T>& value) : Value(value ? Value(*value) : Value()) {}

  bool is_null() const { return held_.index() == 0; }
  bool is_true() const { return get<bool>() != nullptr && *get<bool>(); }

  // Null if it is of another type.
  template <class T>
  const T* get() const {
    if constexpr (std::is_trivially_copyable_v<T>) {
      return std::get_if<T>(&held_);
    } else {
      const auto* shared = std::get_if<Shared<T>>(&held_);
      return shared == nullptr ? nullptr : shared->get();
    }
  }

  // As `instance of` spells it, such as "date and time".
  std::string_view type() const;

  // About how many bytes it would take as JSON.
  std::size_t weight() const { return weight_; }

 private:
  template <class T>
  using Shared = std::shared_ptr<const T>;

  void include(const Value& part, std::size_t extra_weight);

  std::variant<std::monostate, bool, Decimal, Span, Months, Shared<Moment>, Shared<std::string>,
               Shared<List>, Shared<Context>, Shared<Range>, Shared<Function>>
      held_;
  std::uint32_t weight_ = 1;
  std::uint32_t depth_ = 0;
};

// An end that is absent is unbounded, as in "< 10".
struct Range {
  std::optional<Value> start{};
  std::optional<Value> end{};
  bool start_included = false;
  bool end_included = false;
  // "= 10" and "!= 10" are ranges too, with both ends the same.
  enum class Test { interval, equal, unequal } test = Test::interval;
};

inline Value number(std::integral auto integer) {
  return Decimal(static_cast<std::int64_t>(integer));
}

// Null if there is none of that name.
const Value* find_entry(const Context& context, std::string_view name);
void put_entry(Context& context, const std::string& name, Value value);

// A list as it is, and anything else as a list of one.
List as_list(const Value& value);

// As FEEL's string() gives it.
std::string to_text(const Value& value);

// A date, time or duration in ISO 8601; or null.
Value parse_temporal(std::string_view text);

// Throws PastLimit if a text or list of this weight would be too large.
void require_weight(std::size_t weight);

}  // namespace feel
