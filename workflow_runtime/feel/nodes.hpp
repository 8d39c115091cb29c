// What each form of expression does. The parsers put these together.
#pragma once

#include "workflow_runtime/feel/evaluation.hpp"
#include "workflow_runtime/feel/operators.hpp"

namespace feel {

// Arguments by position, or all by name.
struct Call {
  std::vector<Node> values;
  std::vector<std::string> names;
};

// "name in list", or "name in from..to".
struct Iterator {
  std::string name;
  Node from;
  std::optional<Node> to;
};

using TypeTest = std::function<bool(const Value&)>;

namespace node {

Node constant(Value value);
Node variable(std::string name);
Node binary(Operator operation, const Node& left, const Node& right);
// These leave the right side alone where the left decides.
Node conjunction(const Node& left, const Node& right);
Node disjunction(const Node& left, const Node& right);
Node negation(const Node& operand);
Node between(const Node& value, const Node& low, const Node& high);
Node instance_of(const Node& value, const TypeTest& test);
Node choice(const Node& condition, const Node& then, const Node& otherwise);
Node path(const Node& of, const std::string& name);
Node filter(const Node& of, const Node& condition);
Node list(std::vector<Node> items);
Node context(std::vector<std::pair<std::string, Node>> entries);
// `shape` gives all but the ends.
Node range(const Range& shape, const std::optional<Node>& start, const std::optional<Node>& end);
// With `partial`, the body sees the results so far under that name.
Node for_each(const std::vector<Iterator>& iterators, const Node& body, bool partial);
Node quantified(bool every, const std::vector<Iterator>& iterators, const Node& condition);
Node function(const std::vector<std::string>& parameters, const Node& body);
Node invocation(const Node& callee, const Call& call);

}  // namespace node

List evaluate_all(const std::vector<Node>& nodes, Evaluation& evaluation, const Binding* scope);

// Puts named arguments in the order of `parameters`, with null for one that is skipped. Nothing if
// a name is none of them.
std::optional<List> in_order(const List& values, const std::vector<std::string>& names,
                             const std::vector<std::string>& parameters);

}  // namespace feel
