// All that the engine knows of one unit: a root instance with everything that it has called.
//
// It is stored in parts, so that a step costs the same however large a multi-instance is. Part 0
// is always in memory. Each iteration of a multi-instance, and each large value, is a further part,
// which is read when needed and written when changed.
#pragma once

#include <list>
#include <set>

#include "workflow_runtime/engine/activation.hpp"

namespace workflow_runtime {

// Where the other parts are, as of the last save.
class PartSource {
 public:
  static constexpr std::size_t no_limit = 1U << 30;

  struct Stored {
    Key number;
    std::string text;
  };

  virtual ~PartSource() = default;
  virtual std::string value(Key number) = 0;
  virtual std::optional<std::string> iteration(Key number) = 0;
  // The iterations of one multi-instance or, for 0, of all; in order.
  virtual std::vector<Stored> iterations(Key loop, Key after, std::size_t limit) = 0;
  // At least those iterations that have such a subscription.
  virtual std::vector<Stored> subscribers(Trigger::Type type, const std::string& name) = 0;
};

struct SavedPart {
  Key number;
  // Its multi-instance, or 0 for a value.
  Key loop;
  // Nothing if the part is gone.
  std::optional<std::string> text;
};

struct SavedState {
  std::string main;
  std::vector<SavedPart> changed;
};

class State {
 public:
  // What belongs to the unit as a whole.
  struct Header {
    Key last_part = 0;
    // How many iterations have a part now.
    int parts = 0;
    // Orders the activities that can be compensated.
    std::int64_t completions = 0;
    // How many tokens wait for a job, and how many conditions are being watched.
    int jobs = 0;
    int conditions = 0;
    // Since the unit last waited for anything: these catch an endless loop.
    std::int64_t steps = 0;
    std::int64_t iterations = 0;
    int hops = 0;
    bool suspended = false;
    // The token whose incident holds up the whole agenda, or 0.
    Key halted_at = 0;
    // Lists, since even moving a deque allocates.
    std::list<Item> agenda{};
    // For when the agenda is empty.
    std::list<Item> afterwards{};
  };

  State() { parts_[0]; }
  static State load(std::string_view main);

  // Afterwards only part 0 is in memory.
  SavedState save();

  // Must be set before anything below is used, unless the unit has no other parts.
  void read_parts_from(PartSource* source) { source_ = source; }

  bool has_started() const { return parts_.at(0).last_key != 0; }
  bool has_ended() const { return has_started() && parts_.at(0).tokens == 0; }
  // Whether a Wake would do more.
  bool has_work() const;

  // Null if it is gone. Pointers and references stay good until it is erased, or the state saved.
  Activation* find(Key key);
  Activation& at(Key key) { return *find(key); }
  // Oldest first.
  std::vector<Activation*> children_of(const Activation& parent);
  // The same without the finished ones.
  std::vector<Activation*> live_children_of(const Activation& parent);
  // Not for a multi-instance, which counts its own.
  bool has_live_child(const Activation& parent);
  // These read parts that are not in memory.
  std::vector<Activation*> all(std::size_t parts_max = PartSource::no_limit);
  std::vector<Activation*> iterations_after(const Activation& loop, Key part, std::size_t limit);
  std::vector<Activation*> subscribers(Trigger::Type type, const std::string& name);
  Activation* owner_of(Key subscription);

  // Gives it a key in its parent's part, or in a new one.
  Activation& add(Activation activation, bool in_own_part);
  void erase(const Activation& activation);
  // Leaves it with no parent.
  void detach(Activation& activation);
  Key new_key(Key beside);
  std::size_t tokens_beside(Key key) const { return parts_.at(part_of(key)).tokens; }

  // Nothing if it is over the limit of 1 MB.
  std::optional<Variable> store(core::Json value);
  const std::shared_ptr<const core::Json>& read(Variable& variable);

  Header header;

 private:
  struct Part {
    Key last_key = 0;
    std::size_t tokens = 0;
    Key loop = 0;
    // As it was read, to tell whether it has changed.
    std::string text{};
  };

  void take_part(Key number, core::Json& stored);
  void take_parts(std::vector<PartSource::Stored> stored);
  std::string part_text(Key number) const;

  PartSource* source_ = nullptr;
  std::map<Key, Activation> active_;
  std::set<std::pair<Key, Key>> children_;  // (parent, child)
  std::map<Key, Part> parts_;
  std::map<Key, std::shared_ptr<const core::Json>> values_;
  std::vector<SavedPart> new_values_;
};

// For dry runs and tests: keeps the parts in memory.
class MemoryParts : public PartSource {
 public:
  void keep(const SavedState& saved);

  std::string value(Key number) override { return values_.at(number); }
  std::optional<std::string> iteration(Key number) override;
  std::vector<Stored> iterations(Key loop, Key after, std::size_t limit) override;
  std::vector<Stored> subscribers(Trigger::Type, const std::string&) override {
    return iterations(0, 0, no_limit);
  }

 private:
  std::map<Key, std::string> values_;
  std::map<Key, SavedPart> iterations_;
};

}  // namespace workflow_runtime
