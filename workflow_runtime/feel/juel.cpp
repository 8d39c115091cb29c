#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "workflow_runtime/feel/parser.hpp"
#include "workflow_runtime/feel/value.hpp"

namespace feel {
namespace {

struct Rewrite {
  const char* sign;
  const char* feel;
};

// From the loosest binding to the tightest. Where FEEL gives null, these give true or false.
const std::vector<std::vector<Rewrite>> juel_levels = {
    {{"||", "({} = true or {} = true)"}, {"or", "({} = true or {} = true)"}},
    {{"&&", "({} = true and {} = true)"}, {"and", "({} = true and {} = true)"}},
    {{"==", "(({} = {}) = true)"},
     {"eq", "(({} = {}) = true)"},
     {"!=", "(({} != {}) != false)"},
     {"ne", "(({} != {}) != false)"}},
    {{"<=", "({} <= {})"},
     {"le", "({} <= {})"},
     {">=", "({} >= {})"},
     {"ge", "({} >= {})"},
     {"<", "({} < {})"},
     {"lt", "({} < {})"},
     {">", "({} > {})"},
     {"gt", "({} > {})"}},
    {{"+", "({} + {})"}, {"-", "({} - {})"}},
    {{"*", "({} * {})"},
     {"/", "({} / {})"},
     {"div", "({} / {})"},
     {"%", "(function(a, b) a - b * round down(a / b, 0))({}, {})"},
     {"mod", "(function(a, b) a - b * round down(a / b, 0))({}, {})"}},
};

constexpr const char* juel_is_empty = R"((function(a) list contains([null, "", [], {{}}], a))({}))";
// Lists count from 0 here.
constexpr const char* juel_index =
    "(function(a, b) if b instance of string then get value(a, b) else if b >= 0 then a[b + 1] "
    "else null)({}, {})";

// Java's methods, by name and count of arguments. The first {} is what the method is called on.
const std::map<std::pair<std::string, std::size_t>, const char*> juel_methods = {
    {{"contains", 1},
     "(function(a, b) if a instance of list then list contains(a, b) else contains(a, b))({}, {})"},
    {{"equals", 1}, "(({} = {}) = true)"},
    {{"startsWith", 1}, "starts with({}, {})"},
    {{"endsWith", 1}, "ends with({}, {})"},
    {{"get", 1}, juel_index},
    {{"size", 0}, "count({})"},
    {{"length", 0}, "string length({})"},
    {{"isEmpty", 0}, juel_is_empty},
    {{"toString", 0}, "string({})"},
    {{"toUpperCase", 0}, "upper case({})"},
    {{"toLowerCase", 0}, "lower case({})"},
};

std::string quote(std::string_view text, char mark) {
  std::string quoted(1, mark);
  for (const char c : text) quoted.append(c == mark || c == '\\' ? "\\" : "").push_back(c);
  return quoted + mark;
}

std::string rewrite(const char* feel, const std::string& a, const std::string& b = "") {
  return fmt::format(fmt::runtime(feel), a, b);
}

class JuelParser {
 public:
  explicit JuelParser(std::string_view source) : in_(source) {}

  std::string_view rest() const { return in_.rest(); }

  std::string conditional() {
    Nesting nesting(depth_);
    nesting.deepen();
    auto condition = binary(0);
    if (!in_.take("?")) return condition;
    const auto then = conditional();
    in_.expect(":");
    return fmt::format("(if {} then {} else {})", condition, then, conditional());
  }

 private:
  std::string binary(std::size_t level) {
    if (level == juel_levels.size()) return unary();
    Nesting nesting(depth_);
    auto left = binary(level + 1);
    for (const auto& signs = juel_levels[level];; nesting.deepen()) {
      const auto found =
          std::ranges::find_if(signs, [&](const Rewrite& r) { return in_.take(r.sign); });
      if (found == signs.end()) return left;
      left = rewrite(found->feel, left, binary(level + 1));
    }
  }

  std::string unary() {
    Nesting nesting(depth_);
    nesting.deepen();
    if (in_.take("!") || in_.take("not")) return rewrite("({} != true)", unary());
    if (in_.take("-")) return rewrite("(-{})", unary());
    if (in_.take("empty")) return rewrite(juel_is_empty, unary());
    auto value = primary();
    for (;; nesting.deepen()) {
      if (in_.take("[")) {
        value = rewrite(juel_index, value, conditional());
        in_.expect("]");
      } else if (in_.take(".")) {
        value = member_of(value);
      } else {
        return value;
      }
    }
  }

  std::string member_of(const std::string& owner) {
    const auto name = word();
    if (!in_.take("(")) return owner + "." + quote(name, '`');
    std::vector<std::string> arguments;
    while (!in_.take(")")) {
      if (!arguments.empty()) in_.expect(",");
      arguments.push_back(conditional());
    }
    const auto method = juel_methods.find({name, arguments.size()});
    if (method == juel_methods.end()) {
      throw UnknownFunction(name + "() is a Java method, which only a service task can call");
    }
    return rewrite(method->second, owner, arguments.empty() ? "" : arguments.front());
  }

  std::string primary() {
    if (const auto value = in_.take_number()) return value->text();
    if (const auto text = literal_text()) return quote(*text, '"');
    for (const auto* keyword : {"true", "false", "null"}) {
      if (in_.take(keyword)) return keyword;
    }
    const bool by_name = in_.take("execution . getVariable (");
    if (!by_name && !in_.take("(")) return quote(word(), '`');
    auto inner = by_name ? quote(literal_text().value_or(""), '`') : conditional();
    in_.expect(")");
    return inner;
  }

  std::optional<std::string> literal_text() {
    auto text = in_.take_quoted('\'');
    return text ? text : in_.take_quoted('"');
  }

  std::string word() {
    auto found = in_.take_word();
    if (!found) in_.refuse("a value");
    return *found;
  }

  Scanner in_;
  int depth_ = 0;
};

}  // namespace

std::string from_juel(std::string_view source) {
  std::vector<std::string> parts;
  while (!source.empty()) {
    const auto start = std::min({source.find("${"), source.find("#{"), source.size()});
    if (start != 0) {
      parts.push_back(quote(source.substr(0, start), '"'));
      source.remove_prefix(start);
      continue;
    }
    JuelParser parser(source.substr(2));
    parts.push_back(parser.conditional());
    if (!parser.rest().starts_with('}')) Scanner(parser.rest()).refuse("\"}\"");
    source = parser.rest().substr(1);
  }
  if (parts.size() == 1) return parts.front();
  return fmt::format("string join(for part in [{}] return string(part))", fmt::join(parts, ", "));
}

}  // namespace feel
