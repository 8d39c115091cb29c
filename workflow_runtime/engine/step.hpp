#pragma once

#include <deque>
#include <set>

#include "workflow_runtime/engine/engine.hpp"

namespace workflow_runtime {

// One command's run over a unit: the moves that all elements share. What is particular to an
// element is in elements/.
class Step {
 public:
  Step(const Library& library, State& state);

  State& state() { return state_; }
  const Definition* find_definition(const std::string& process) const { return library_(process); }
  const Element& element_of(const Activation& activation) const;
  std::vector<Key> children_of(Key scope) const;

  // Puts a token in front of an element. It is activated in its turn.
  Activation& enter(Key scope, const std::string& process, const Element& element);

  // Activates the element again, as after an incident.
  void schedule(const Activation& activation) { agenda_.push_back(activation.key); }

  // Leaves by all outgoing flows, or by `only`. `result` goes through the element's output
  // mappings or, if it has none, to the enclosing scopes.
  void complete(Activation& activation, const core::Json& result = {}, const Flow* only = nullptr);

  // Removes the activation and all inside it. The caller sees to it that its scope goes on.
  void terminate(Key key);

  // Removes a token that a join has merged into another.
  void consume(Key key);

  void raise_incident(Activation& activation, const std::string& cause);
  void record(Record::What what, const Activation& activation, core::Json detail = {});

  // Runs until every token waits, and returns what happened.
  std::vector<Record> finish();

 private:
  const Definition& definition_of(const Activation& activation) const;
  void activate(Activation& activation);
  void hand_out(Activation& activation, const core::Json& result);
  void remove(const Activation& activation, Record::What how, core::Json detail = {});

  const Library& library_;
  State& state_;
  std::set<std::pair<Key, Key>> children_;  // (parent, child)
  std::deque<Key> agenda_;
  std::vector<Record> records_;
  mutable const Definition* recent_ = nullptr;
};

}  // namespace workflow_runtime
