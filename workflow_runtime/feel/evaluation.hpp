#pragma once

#include <deque>
#include <map>

#include "workflow_runtime/feel/value.hpp"

namespace feel {

// A name that the expression itself gives a value, with all those around it.
struct Binding {
  const Binding* outer;
  // Empty to make each entry of a context a name, as in a filter.
  std::string_view name;
  Value value;
};

// A parsed expression.
class Node {
 public:
  using Run = std::function<Value(Evaluation&, const Binding*)>;

  template <std::convertible_to<Run> Callable>
  Node(Callable run) : run_(std::make_shared<const Run>(std::move(run))) {}

  Value operator()(Evaluation& evaluation, const Binding* scope) const;

 private:
  std::shared_ptr<const Run> run_;
};

// One run of an expression. It bounds the work, and owns the bindings, so no function that it
// gives may be called after it is gone.
class Evaluation {
 public:
  using Variables = std::function<Value(const std::string& name)>;

  Evaluation(Variables variables, core::Time now, Zone zone)
      : variables_(std::move(variables)), now_(now), zone_(std::move(zone)) {}

  // Counts one level of recursion for as long as it lives. Throws PastLimit.
  class Level {
   public:
    explicit Level(Evaluation& evaluation);
    Level(const Level&) = delete;
    ~Level() { --evaluation_.depth_; }

   private:
    Evaluation& evaluation_;
  };

  std::size_t steps() const { return steps_; }
  Moment now() const { return Moment::at(now_, zone_); }

  Value look_up(const Binding* scope, const std::string& name);
  Binding* bind(const Binding* outer, std::string_view name, Value value);

  // These count work that is no node of its own, and throw PastLimit.
  void spend(std::size_t steps);
  void spend_on(const Value& value);

 private:
  Variables variables_;
  core::Time now_;
  Zone zone_;
  std::map<std::string, Value> variables_read_;
  std::deque<Binding> bindings_;
  std::size_t steps_ = 0;
  int depth_ = 0;
};

}  // namespace feel
