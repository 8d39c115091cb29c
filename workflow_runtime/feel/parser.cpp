// Recursive descent, from the loosest binding to the tightest.
#include "workflow_runtime/feel/parser.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "workflow_runtime/feel/functions/functions.hpp"
#include "workflow_runtime/feel/types.hpp"

namespace feel {
namespace {

using Signs = std::initializer_list<std::pair<const char*, Operator>>;

class Parser {
 public:
  explicit Parser(std::string_view source) : in_(source) {}

  Node whole() {
    auto parsed = expression();
    if (!in_.at_end()) in_.refuse("an operator");
    return parsed;
  }

 private:
  Node expression() {
    Nesting nesting(depth_);
    nesting.deepen();
    auto left = conjunction();
    for (; in_.take("or"); nesting.deepen()) left = node::disjunction(left, conjunction());
    return left;
  }

  Node conjunction() {
    Nesting nesting(depth_);
    auto left = comparison();
    for (; in_.take("and"); nesting.deepen()) left = node::conjunction(left, comparison());
    return left;
  }

  Node comparison() {
    auto left = chain({{"!=", unequal},
                       {"<=", at_most},
                       {">=", at_least},
                       {"=", equal},
                       {"<", less},
                       {">", greater}},
                      &Parser::sum);
    if (in_.take("in")) return membership(left);
    if (!in_.take("between")) return left;
    const auto low = sum();
    in_.expect("and");
    return node::between(left, low, sum());
  }

  // "x in (a, b)" is true if either test is.
  Node membership(const Node& value) {
    Nesting nesting(depth_);
    if (!in_.take("(")) return node::binary(is_in, value, sum());
    const auto first = expression();
    if (in_.take("..")) return node::binary(is_in, value, rest_of_range(first, false));
    auto tests = node::binary(is_in, value, first);
    for (; in_.take(","); nesting.deepen()) {
      tests = node::disjunction(tests, node::binary(is_in, value, expression()));
    }
    in_.expect(")");
    return tests;
  }

  Node sum() { return chain({{"+", add}, {"-", subtract}}, &Parser::product); }
  Node product() { return chain({{"*", multiply}, {"/", divide}}, &Parser::raised); }
  Node raised() { return chain({{"**", power}}, &Parser::signed_term); }

  Node chain(Signs signs, Node (Parser::*operand)()) {
    Nesting nesting(depth_);
    auto left = (this->*operand)();
    while (true) {
      const auto* sign =
          std::ranges::find_if(signs, [&](const auto& s) { return in_.take(s.first); });
      if (sign == signs.end()) return left;
      nesting.deepen();
      left = node::binary(sign->second, left, (this->*operand)());
    }
  }

  Node signed_term() {
    Nesting nesting(depth_);
    nesting.deepen();
    if (in_.take("-")) return node::negation(signed_term());
    auto term = primary();
    for (;; nesting.deepen()) {
      if (!in_.sees("..") && in_.take(".")) {
        term = node::path(term, name());
      } else if (!sees_open_end() && in_.take("[")) {
        term = node::filter(term, expression());
        in_.expect("]");
      } else if (in_.take("(")) {
        term = node::invocation(term, arguments());
      } else {
        return in_.take("instance of") ? node::instance_of(term, parse_type(in_, depth_)) : term;
      }
    }
  }

  // In "[1..10[", the last bracket ends the range and starts no filter.
  bool sees_open_end() const {
    auto ahead = in_;
    if (open_ranges_ == 0 || !ahead.take("[")) return false;
    return ahead.at_end() || std::string_view("=!,)]}.").contains(ahead.rest().front()) ||
           sees_keyword(ahead);
  }

  Node primary() {
    if (const auto value = in_.take_number()) return node::constant(*value);
    if (auto text = in_.take_quoted('"')) return node::constant(std::move(*text));
    if (in_.take("@")) return temporal_literal();
    if (in_.take("true")) return node::constant(true);
    if (in_.take("false")) return node::constant(false);
    if (in_.take("null")) return node::constant({});
    if (in_.take("(")) return parenthesised();
    if (in_.take("[")) return list_or_range();
    if (in_.take("]")) return open_range();
    if (in_.take("{")) return context();
    if (in_.take("if")) return choice();
    if (in_.take("for")) return for_each();
    if (in_.take("some")) return quantified(false);
    if (in_.take("every")) return quantified(true);
    if (in_.take("function (")) return function();
    if (auto test = unary_test()) return *test;
    return named();
  }

  Node temporal_literal() {
    const auto text = in_.take_quoted('"');
    const auto value = text ? parse_temporal(*text) : Value();
    if (value.is_null()) throw SyntaxError("@ needs a date, time or duration in quotes");
    return node::constant(value);
  }

  std::optional<Node> unary_test() {
    if (in_.take("<=")) return node::range({.end_included = true}, {}, sum());
    if (in_.take("<")) return node::range({}, {}, sum());
    if (in_.take(">=")) return node::range({.start_included = true}, sum(), {});
    if (in_.take(">")) return node::range({}, sum(), {});
    const bool is_equal = in_.take("=");
    if (!is_equal && !in_.take("!=")) return std::nullopt;
    const auto point = sum();
    return node::range(
        {{}, {}, is_equal, is_equal, is_equal ? Range::Test::equal : Range::Test::unequal}, point,
        point);
  }

  Node parenthesised() {
    auto inner = expression();
    if (in_.take("..")) return rest_of_range(inner, false);
    in_.expect(")");
    return inner;
  }

  Node open_range() {
    const auto start = sum();
    in_.expect("..");
    return rest_of_range(start, false);
  }

  Node rest_of_range(const Node& start, bool start_included) {
    ++open_ranges_;
    const auto end = sum();
    --open_ranges_;
    const bool end_included = in_.take("]");
    if (!end_included && !in_.take("[")) in_.expect(")");
    return node::range({{}, {}, start_included, end_included}, start, end);
  }

  Node list_or_range() {
    std::vector<Node> items;
    // "[]1..2]]" is a list with a range in it.
    if (auto ahead = in_; ahead.take("]") && !ahead.take_number() && in_.take("]"))
      return node::list({});
    do {
      items.push_back(expression());
      if (items.size() == 1 && in_.take("..")) return rest_of_range(items.front(), true);
    } while (in_.take(","));
    in_.expect("]");
    return node::list(std::move(items));
  }

  Node context() {
    const auto outer = bound_.size();
    std::vector<std::pair<std::string, Node>> entries;
    while (!in_.take("}")) {
      if (!entries.empty()) in_.expect(",");
      auto key = in_.take_quoted('"');
      if (!key) key = label();
      in_.expect(":");
      bound_.push_back(*key);
      entries.emplace_back(*key, expression());
    }
    bound_.resize(outer);
    return node::context(std::move(entries));
  }

  Node choice() {
    const auto condition = expression();
    in_.expect("then");
    const auto then = expression();
    in_.expect("else");
    return node::choice(condition, then, expression());
  }

  std::vector<Iterator> iterators(Nesting& nesting) {
    std::vector<Iterator> all;
    do {
      nesting.deepen();
      auto item = name();
      in_.expect("in");
      const auto from = expression();
      all.push_back({item, from, in_.take("..") ? std::optional(expression()) : std::nullopt});
      bound_.push_back(std::move(item));
    } while (in_.take(","));
    return all;
  }

  Node for_each() {
    Nesting nesting(depth_);
    const auto all = iterators(nesting);
    in_.expect("return");
    const int partials_before = partials_;
    const auto body = expression();
    bound_.resize(bound_.size() - all.size());
    return node::for_each(all, body, partials_ != partials_before);
  }

  Node quantified(bool every) {
    Nesting nesting(depth_);
    const auto all = iterators(nesting);
    in_.expect("satisfies");
    const auto condition = expression();
    bound_.resize(bound_.size() - all.size());
    return node::quantified(every, all, condition);
  }

  Node function() {
    std::vector<std::string> parameters;
    while (!in_.take(")")) {
      if (!parameters.empty()) in_.expect(",");
      parameters.push_back(name());
      if (in_.take(":")) parse_type(in_, depth_);
    }
    bound_.insert(bound_.end(), parameters.begin(), parameters.end());
    const auto body = expression();
    bound_.resize(bound_.size() - parameters.size());
    return node::function(parameters, body);
  }

  Call arguments() {
    Call call;
    while (!in_.take(")")) {
      if (!call.values.empty()) in_.expect(",");
      if (auto ahead = in_; ahead.take_word()) {
        while (ahead.take_word()) {
        }
        if (ahead.sees(":")) call.names.push_back(label());
        in_.take(":");
      }
      call.values.push_back(expression());
    }
    if (!call.names.empty() && call.names.size() != call.values.size()) {
      throw SyntaxError("a call must name all of its arguments or none");
    }
    return call;
  }

  Node named() {
    // A function's name may have a keyword in it, as "date and time" does.
    for (const auto& builtin : builtin_names()) {
      if (std::ranges::count(bound_, builtin) == 0 && in_.take(builtin + " (")) {
        return call_builtin(builtin, arguments());
      }
    }
    const auto found = name();
    const bool is_bound = std::ranges::count(bound_, found) != 0;
    if (!is_bound && in_.sees("(")) throw UnknownFunction("there is no function " + found + "()");
    partials_ += static_cast<int>(found == "partial");
    return node::variable(found);
  }

  static bool sees_keyword(const Scanner& in) {
    return std::ranges::any_of(std::to_array({"and", "or", "then", "else", "in", "return",
                                              "satisfies", "between", "instance of"}),
                               [&](const char* keyword) { return in.sees(keyword); });
  }

  // Words up to the next keyword or sign; or anything in backticks.
  std::string name() {
    if (auto quoted = in_.take_quoted('`')) return *quoted;
    auto words = in_.take_word();
    if (!words) in_.refuse("a value");
    while (!sees_keyword(in_)) {
      const auto next = in_.take_word();
      if (!next) break;
      *words += " " + *next;
    }
    return *words;
  }

  // What stands before a colon may have any words and the signs that FEEL allows in names.
  std::string label() {
    if (auto quoted = in_.take_quoted('`')) return *quoted;
    const auto text = in_.rest();
    if (!in_.take_word()) in_.refuse("a name");
    const auto take_sign = [&](const char* sign) { return in_.take(sign); };
    while (in_.take_word() || in_.take_number() ||
           std::ranges::any_of(std::to_array({".", "/", "-", "'", "+", "*"}), take_sign)) {
    }
    return std::string(core::trim(text.substr(0, text.size() - in_.rest().size())));
  }

  Scanner in_;
  // The names that the expression has defined around this place.
  std::vector<std::string> bound_;
  int depth_ = 0;
  int open_ranges_ = 0;
  int partials_ = 0;
};

}  // namespace

Node parse(std::string_view source) {
  constexpr std::size_t bytes_max = 65'536;
  if (source.size() > bytes_max) throw SyntaxError("it is over the limit of 64 KB");
  if (!core::is_text(source)) throw SyntaxError("it is not UTF-8 text");
  return Parser(source).whole();
}

}  // namespace feel
