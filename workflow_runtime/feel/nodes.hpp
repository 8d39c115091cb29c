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
Node binary(Operator operation, Node left, Node right);
// These leave the right side alone where the left decides.
Node conjunction(Node left, Node right);
Node disjunction(Node left, Node right);
Node negation(Node operand);
Node between(Node value, Node low, Node high);
Node instance_of(Node value, TypeTest test);
Node choice(Node condition, Node then, Node otherwise);
Node path(Node of, std::string name);
Node filter(Node of, Node condition);
Node list(std::vector<Node> items);
Node context(std::vector<std::pair<std::string, Node>> entries);
// `shape` gives all but the ends.
Node range(Range shape, std::optional<Node> start, std::optional<Node> end);
// With `partial`, the body sees the results so far under that name.
Node for_each(std::vector<Iterator> iterators, Node body, bool partial);
Node quantified(bool every, std::vector<Iterator> iterators, Node condition);
Node function(std::vector<std::string> parameters, Node body);
Node invocation(Node callee, Call call);

}  // namespace node

List evaluate_all(const std::vector<Node>& nodes, Evaluation& evaluation, const Binding* scope);

// Puts named arguments in the order of `parameters`, with null for one that is skipped. Nothing if
// a name is none of them.
std::optional<List> in_order(const List& values, const std::vector<std::string>& names,
                             const std::vector<std::string>& parameters);

}  // namespace feel
