#pragma once

#include <stdexcept>

#include "workflow_runtime/engine/engine.hpp"

namespace workflow_runtime {

// Thrown by an item that cannot be done, before it has changed anything but its token's variables.
// The token gets an incident with this cause.
struct Stuck : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// One command's run over a unit: the moves that all elements share. What is particular to an
// element is in elements/.
class Step {
 public:
  using Action = Item::Action;
  using What = Record::What;

  Step(const Setting& setting, State& state) : setting(setting), state(state) {}

  const Definition& definition_of(const Activation& token) const;
  const Element& element_of(const Activation& token) const;
  // The multi-instance or loop that the token is an iteration of, or null.
  Activation* loop_of(const Activation& token);

  // Puts a token in front of an element, to arrive in its turn.
  Activation& enter(const Activation& scope, const Element& element);
  // Only makes the token. It has nothing to do until it is given an item.
  Activation& add(Activation token, bool in_own_part = false);

  // Next; after all that is on the agenda now; once the agenda is empty.
  void then(Action action, const Activation& token, core::Json payload = {});
  void later(Action action, const Activation& token, core::Json payload = {});
  void afterwards(Action action, const Activation& token);

  void wait(Activation& token, Waiting what);
  // The token's work is done: it stops waiting and listening, and will leave in its turn.
  void finish(Activation& token, core::Json result = {});

  // Ends a token that has no live children, and drops what they left.
  void remove(Activation& token, What how);
  // Ends a token and all inside it. The caller sees to it that its scope goes on.
  void terminate(Activation& token);
  // What has finished stays, to be compensated.
  void terminate_children(const Activation& scope, Key except = 0);
  // Drops a finished token.
  void discard(Activation& token);

  void subscribe(Activation& token, Subscription subscription);
  void unsubscribe(Activation& token, const std::function<bool(const Subscription&)>& which = {});

  void raise_incident(Activation& token, Item item, const std::string& cause);
  void resolve_incident(Activation& token);
  void record(What what, const Activation& token, core::Json detail = {});

  // Ends this command after the item in hand.
  void yield() { items_left_ = 0; }
  // A long expression counts as the items that could have been done in its time.
  void charge(std::size_t steps) { items_left_ -= static_cast<int>(steps / 50); }

  // Works through the agenda, and returns all that happened.
  std::vector<Record> run();

  const Setting& setting;
  State& state;
  // Set by whatever changes a variable, so that conditional events are tested.
  bool variables_changed = false;

 private:
  void release(Activation& token, What how);
  void perform(const Item& item, Activation& token);
  std::string limit_passed(const Activation& token) const;

  int items_left_ = setting.items_max;
  std::vector<Record> records_;
  mutable const Definition* recent_ = nullptr;
};

}  // namespace workflow_runtime
