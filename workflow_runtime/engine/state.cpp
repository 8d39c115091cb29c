#include "workflow_runtime/engine/state.hpp"

#include <algorithm>
#include <utility>

#include "core/base/json_text.hpp"
#include "workflow_runtime/engine/stored_form.hpp"

namespace workflow_runtime {
namespace {

constexpr std::size_t small_value_bytes_max = 1024;

constexpr std::size_t values_kept_max = 8;

Key first_key_of(Key part) { return part << key_sequence_bits; }

bool is_live(const Activation* token) { return !token->finished; }

}  // namespace

State State::load(std::string_view main) {
  auto stored = core::Json::parse(main);
  State state;
  stored.get_to(state.header);
  state.take_part(0, stored);
  return state;
}

void State::take_part(Key number, core::Json& stored) {
  auto& part = parts_[number];
  part.last_key = stored["last_key"];
  for (const auto& json : stored["active"]) {
    auto token = json.get<Activation>();
    if (part.tokens++ == 0) part.loop = token.parent;
    children_.emplace(token.parent, token.key);
    active_.emplace(token.key, std::move(token));
  }
}

void State::take_parts(std::vector<PartSource::Stored> stored) {
  for (auto& [number, text] : stored) {
    // One that is in memory is newer.
    if (parts_.contains(number)) continue;
    auto json = core::Json::parse(text);
    take_part(number, json);
    parts_[number].text = std::move(text);
  }
}

std::string State::part_text(Key number) const {
  std::string text;
  text.reserve(512);
  text.append(R"({"last_key":)")
      .append(std::to_string(parts_.at(number).last_key))
      .append(R"(,"active":[)");
  for (auto at = active_.lower_bound(first_key_of(number));
       at != active_.end() && part_of(at->first) == number; ++at) {
    core::append_separator(text);
    write_token(text, at->second);
  }
  text += ']';
  if (number == 0) write_members(text, header);
  text += '}';
  return text;
}

SavedState State::save() {
  SavedState saved{part_text(0), std::exchange(new_values_, {})};
  for (const auto& [number, part] : parts_) {
    const auto text = number == 0 || part.tokens == 0 ? "" : part_text(number);
    if (text != part.text)
      saved.changed.push_back(
          {number, part.loop, text.empty() ? std::nullopt : std::optional(text)});
  }
  for (auto at = active_.lower_bound(first_key_of(1)); at != active_.end();
       at = active_.erase(at)) {
    children_.erase({at->second.parent, at->first});
  }
  parts_.erase(std::next(parts_.begin()), parts_.end());
  while (values_.size() > values_kept_max) values_.erase(values_.begin());
  return saved;
}

bool State::has_work() const {
  return !header.suspended && header.halted_at == 0 &&
         !(header.agenda.empty() && header.afterwards.empty());
}

Activation* State::find(Key key) {
  const auto number = part_of(key);
  if (number > 0 && number <= header.last_part && !parts_.contains(number)) {
    if (auto text = source_->iteration(number)) take_parts({{number, std::move(*text)}});
  }
  const auto found = active_.find(key);
  return found == active_.end() ? nullptr : &found->second;
}

std::vector<Activation*> State::children_of(const Activation& parent) {
  if (parent.form == Activation::Form::multi_instance)
    take_parts(source_->iterations(parent.key, 0, PartSource::no_limit));
  std::vector<Activation*> found;
  for (auto at = children_.lower_bound({parent.key, 0});
       at != children_.end() && at->first == parent.key; ++at) {
    found.push_back(&active_.at(at->second));
  }
  return found;
}

std::vector<Activation*> State::live_children_of(const Activation& parent) {
  auto found = children_of(parent);
  std::erase_if(found, std::not_fn(is_live));
  return found;
}

bool State::has_live_child(const Activation& parent) {
  // From the newest, since the finished ones are the oldest.
  for (auto at = std::reverse_iterator(children_.lower_bound({parent.key + 1, 0}));
       at != children_.rend() && at->first == parent.key; ++at) {
    if (is_live(&active_.at(at->second))) return true;
  }
  return false;
}

std::vector<Activation*> State::all(std::size_t parts_max) {
  if (header.parts != 0 && parts_max != 0) take_parts(source_->iterations(0, 0, parts_max));
  std::vector<Activation*> found;
  found.reserve(active_.size());
  for (auto& [key, token] : active_) found.push_back(&token);
  return found;
}

std::vector<Activation*> State::iterations_after(const Activation& loop, Key part,
                                                 std::size_t limit) {
  std::vector<Activation*> found;
  // What is stored may have ended within this command, so a whole page can come to nothing.
  for (Key after = part; found.empty();) {
    auto stored = source_->iterations(loop.key, after, limit);
    const bool is_last = stored.size() < limit;
    if (!stored.empty()) after = stored.back().number;
    take_parts(std::move(stored));
    for (auto at = children_.lower_bound({loop.key, first_key_of(part + 1)});
         at != children_.end() && at->first == loop.key &&
         (is_last || part_of(at->second) <= after);
         ++at) {
      found.push_back(&active_.at(at->second));
    }
    if (is_last) break;
  }
  return found;
}

void State::detach(Activation& activation) {
  children_.erase({std::exchange(activation.parent, 0), activation.key});
  children_.emplace(0, activation.key);
}

std::vector<Activation*> State::subscribers(Trigger::Type type, const std::string& name) {
  if (header.parts != 0) take_parts(source_->subscribers(type, name));
  std::vector<Activation*> found;
  const auto matches = [&](const Subscription& one) {
    return one.type == type && one.name == name;
  };
  for (auto& [key, token] : active_) {
    if (std::ranges::any_of(token.subscriptions, matches)) found.push_back(&token);
  }
  return found;
}

Activation* State::owner_of(Key subscription) {
  find(subscription);
  // It is younger than its owner.
  for (auto at = std::reverse_iterator(active_.lower_bound(subscription));
       at != active_.rend() && part_of(at->first) == part_of(subscription); ++at) {
    if (std::ranges::count(at->second.subscriptions, subscription, &Subscription::id) != 0)
      return &at->second;
  }
  return nullptr;
}

Key State::new_key(Key beside) {
  const auto number = part_of(beside);
  auto& last_key = parts_.at(number).last_key;
  if (last_key + 1 == first_key_of(1))
    throw std::overflow_error("The instance has run out of keys.");
  return first_key_of(number) + ++last_key;
}

Activation& State::add(Activation activation, bool in_own_part) {
  if (in_own_part) {
    parts_[++header.last_part].loop = activation.parent;
    ++header.parts;
  }
  const Key key = new_key(in_own_part ? first_key_of(header.last_part) : activation.parent);
  activation.key = key;
  ++parts_[part_of(key)].tokens;
  children_.emplace(activation.parent, key);
  return active_.emplace(key, std::move(activation)).first->second;
}

void State::erase(const Activation& activation) {
  const Key key = activation.key;
  if (--parts_[part_of(key)].tokens == 0 && part_of(key) != 0) --header.parts;
  children_.erase({activation.parent, key});
  active_.erase(key);
}

std::optional<Variable> State::store(core::Json value) {
  auto text = value.is_structured() || value.is_string() ? core::json_text(value) : "";
  if (text.size() > value_bytes_max) return std::nullopt;
  Variable variable{std::make_shared<const core::Json>(std::move(value))};
  if (text.size() > small_value_bytes_max) {
    variable.part = ++header.last_part;
    values_[variable.part] = variable.value;
    new_values_.push_back({variable.part, 0, std::move(text)});
  }
  return variable;
}

const std::shared_ptr<const core::Json>& State::read(Variable& variable) {
  if (variable.value) return variable.value;
  auto& known = values_[variable.part];
  if (!known)
    known = std::make_shared<const core::Json>(core::Json::parse(source_->value(variable.part)));
  return variable.value = known;
}

void MemoryParts::keep(const SavedState& saved) {
  for (const auto& part : saved.changed) {
    if (part.loop == 0) {
      values_[part.number] = *part.text;
    } else if (part.text) {
      iterations_.insert_or_assign(part.number, part);
    } else {
      iterations_.erase(part.number);
    }
  }
}

std::optional<std::string> MemoryParts::iteration(Key number) {
  const auto found = iterations_.find(number);
  return found == iterations_.end() ? std::nullopt : found->second.text;
}

std::vector<PartSource::Stored> MemoryParts::iterations(Key loop, Key after, std::size_t limit) {
  std::vector<Stored> found;
  for (auto at = iterations_.upper_bound(after); at != iterations_.end() && found.size() < limit;
       ++at) {
    if (loop == 0 || at->second.loop == loop) found.push_back({at->first, *at->second.text});
  }
  return found;
}

}  // namespace workflow_runtime
