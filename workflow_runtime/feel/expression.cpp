#include "workflow_runtime/feel/expression.hpp"

#include <vector>

#include <fmt/core.h>
#include <re2/re2.h>

#include "core/base/text.hpp"

namespace workflow_runtime {
namespace {

using core::Json;
using Evaluate = Expression::Evaluate;

// Bounds the depth of both parsing and evaluation.
constexpr int terms_max = 200;

Evaluate constant(Json value) {
  return [value = std::move(value)](const Lookup&) { return value; };
}

// Three-valued logic: `decisive` is false for `and`, and true for `or`.
Json connect(bool decisive, const Json& a, const Json& b) {
  if (a == decisive || b == decisive) return decisive;
  return a.is_boolean() && b.is_boolean() ? Json(!decisive) : Json();
}

Json compare(const std::string& sign, const Json& a, const Json& b) {
  const bool alike = a.type() == b.type() || (a.is_number() && b.is_number());
  if (sign == "=" || sign == "!=") {
    return alike || a.is_null() || b.is_null() ? Json((a == b) == (sign == "=")) : Json();
  }
  if (!alike || !(a.is_number() || a.is_string())) return nullptr;
  if (a == b) return sign.ends_with('=');
  return (a < b) == sign.starts_with('<');
}

// Recursive descent. Throws invalid_argument, saying what it expected.
class FeelParser {
 public:
  explicit FeelParser(std::string_view source) : rest_(source) {}

  Evaluate whole() {
    auto expression = logic(true);
    static const RE2 end(R"(\s*$)");
    if (!take(end)) refuse("an operator or the end");
    return expression;
  }

 private:
  template <class... Captures>
  bool take(const RE2& token, Captures*... captures) {
    return RE2::Consume(&rest_, token, captures...);
  }

  bool take(char sign) {
    const auto text = core::trim({rest_.data(), rest_.size()});
    if (!text.starts_with(sign)) return false;
    rest_ = text.substr(1);
    return true;
  }

  void expect(char sign) {
    if (!take(sign)) refuse(fmt::format("\"{}\"", sign));
  }

  [[noreturn]] void refuse(std::string_view wanted) const {
    throw std::invalid_argument(
        fmt::format("expected {} at \"{}\"", wanted, core::trim({rest_.data(), rest_.size()})));
  }

  Evaluate logic(bool is_or) {
    static const RE2 or_word(R"(\s*or\b)");
    static const RE2 and_word(R"(\s*and\b)");
    const auto operand = [&] { return is_or ? logic(false) : comparison(); };
    auto left = operand();
    while (take(is_or ? or_word : and_word)) {
      left = [is_or, left, right = operand()](const Lookup& variables) {
        return connect(is_or, left(variables), right(variables));
      };
    }
    return left;
  }

  Evaluate comparison() {
    static const RE2 signs(R"(\s*(!=|<=|>=|[=<>]))");
    auto left = term();
    std::string sign;
    if (!take(signs, &sign)) return left;
    return [sign, left, right = term()](const Lookup& variables) {
      return compare(sign, left(variables), right(variables));
    };
  }

  Evaluate term() {
    static const RE2 literal(
        R"(\s*(-?(?:0|[1-9]\d*)(?:\.\d+)?|"(?:[^"\\]|\\.)*"|(?:true|false|null)\b))");
    static const RE2 name(R"(\s*([\pL_][\pL\d_]*))");
    if (++terms_ > terms_max) refuse(fmt::format("at most {} terms", terms_max));
    std::string text;
    if (take(literal, &text)) {
      if (!Json::accept(text)) refuse("a well-formed literal to end");
      return constant(Json::parse(text));
    }
    if (take('[')) return list();
    if (take('(')) return enclosed();
    if (!take(name, &text)) refuse("a value");
    if (take('(')) return call(text);
    std::vector<std::string> members;
    while (take('.')) {
      if (!take(name, &members.emplace_back())) refuse("a name");
    }
    return [text, members](const Lookup& variables) {
      const auto* value = variables(text);
      for (const auto& member : members) {
        value = value != nullptr && value->contains(member) ? &value->at(member) : nullptr;
      }
      return value == nullptr ? Json() : *value;
    };
  }

  Evaluate enclosed() {
    auto inner = logic(true);
    expect(')');
    return inner;
  }

  Evaluate list() {
    std::vector<Evaluate> items;
    while (!take(']')) {
      if (!items.empty()) expect(',');
      items.push_back(logic(true));
    }
    return [items](const Lookup& variables) {
      auto values = Json::array();
      for (const auto& item : items) values.push_back(item(variables));
      return values;
    };
  }

  Evaluate call(const std::string& function) {
    if (function != "not" && function != "count")
      refuse("not() or count(), not " + function + "()");
    return [negate = function == "not", argument = enclosed()](const Lookup& variables) {
      const auto value = argument(variables);
      if (negate) return value.is_boolean() ? Json(value == false) : Json();
      return value.is_array() ? Json(value.size()) : Json();
    };
  }

  re2::StringPiece rest_;
  int terms_ = 0;
};

}  // namespace

core::Result<Expression> Expression::parse(std::string_view source) {
  const auto text = core::trim(source);
  if (!text.starts_with('=')) return Expression(constant(source));
  try {
    return Expression(FeelParser(text.substr(1)).whole());
  } catch (const std::invalid_argument& refusal) {
    return core::fail(core::Fault::invalid, refusal.what());
  }
}

}  // namespace workflow_runtime
