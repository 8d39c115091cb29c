// simulation FIRST COUNT: runs a random model for each seed, in random order, with duplicate
// commands, and with the state saved and loaded around every command.
//
// The world here knows only what the engine's records have told it, as the runtime does. So the run
// also shows that those records are enough to bring every instance to its end.
#include <iostream>
#include <utility>

#include <fmt/core.h>

#include "tests/simulation/random_model.hpp"
#include "workflow_runtime/engine/engine.hpp"
#include "workflow_runtime/engine/stored_form.hpp"
#include "workflow_runtime/model/reader.hpp"

namespace simulation {
namespace {

using namespace workflow_runtime;
using What = Record::What;

void check(bool holds, std::string_view otherwise) {
  if (!holds) throw std::runtime_error(std::string(otherwise));
}

class World {
 public:
  explicit World(std::uint64_t seed)
      : dice_(seed), drawn_(random_model(dice_)), model_(read_bpmn(drawn_.xml)) {
    setting_.library = [this](const std::string& id) {
      return &*std::ranges::find(model_.processes, id, &Definition::id);
    };
  }

  // Returns how many commands it took.
  int run() {
    if (const auto runs = model_.runnable(); !runs) check(false, runs.error().message);
    check(send(command::Start{"main"}), "it did not start");
    const bool may_cancel = dice_.one_in(20);
    while (!has_ended_) {
      check(commands_ < 3000, "it does not end");
      if (may_cancel && !ended_ && dice_.one_in(20)) cancelled_ = send(command::Cancel{});
      if (dice_.one_in(8) && !spent_.empty()) repeat_a_command();
      if (!has_ended_) act();
    }
    check(ended_ && live_.empty() && jobs_.empty() && tasks_.empty() && subscriptions_.empty() &&
              incidents_.empty(),
          "it ended with something left over");
    check(parts_.iterations(0, 0, 1).empty() && load().header.parts == 0,
          "it left an iteration behind");
    for (const auto& block : drawn_.blocks) check_tokens(block);
    return commands_;
  }

 private:
  State load() {
    auto state = main_.empty() ? State() : State::load(main_);
    state.read_parts_from(&parts_);
    return state;
  }

  bool send(const Command& command) {
    ++commands_;
    // A command may stop after any piece of its work.
    setting_.items_max = dice_.one_in(3) ? 1 + static_cast<int>(dice_.below(12)) : 2000;
    auto state = load();
    const auto records = apply(setting_, state, command);
    const auto saved = state.save();
    if (!records) {
      check(saved.main == main_ && saved.changed.empty(), "a refused command changed the state");
      return false;
    }
    main_ = saved.main;
    parts_.keep(saved);
    for (const auto& record : *records) note(record);
    check(std::cmp_equal(state.header.jobs, jobs_.size()), "the count of jobs is wrong");
    has_work_ = state.has_work();
    has_ended_ = state.has_ended();
    return true;
  }

  // Only a token that is on its way out may refuse what it was waiting for.
  bool send_to(Key key, const Command& command) {
    if (send(command)) return true;
    auto state = load();
    check(is_doomed(state, state.at(key)), "a token refused what it was waiting for");
    return false;
  }

  void note(const Record& record) {
    const Key key = record.key;
    switch (record.what) {
      case What::entered:
        return check(live_.insert(key).second && used_.insert(key).second, "a key was used twice");
      case What::completed:
      case What::terminated:
      case What::merged:
        check(live_.erase(key) == 1, "a token ended twice");
        jobs_.erase(key);
        if (record.what == What::completed && !record.is_auxiliary)
          ++completions_[record.element->id];
        return;
      case What::job_ready:
        return check(
            jobs_.emplace(key, !record.is_auxiliary && record.element->job_type == "risky").second,
            "a job was offered twice");
      case What::task_opened:
        return check(tasks_.insert(key).second, "a task was opened twice");
      case What::task_closed:
        return check(tasks_.erase(key) == 1, "a task was closed twice");
      case What::subscribed:
        subscriptions_[record.detail["id"]] = record.detail.get<Subscription>().due;
        return;
      case What::unsubscribed:
        return check(subscriptions_.erase(record.detail) == 1, "a subscription was closed twice");
      case What::incident_raised:
        check(record.detail == "injected", record.detail.get<std::string>());
        return check(incidents_.insert(key).second, "an incident was raised twice");
      case What::incident_resolved:
        return check(incidents_.erase(key) == 1, "an incident was resolved twice");
      case What::ended:
        return check(!std::exchange(ended_, true), "it ended twice");
      default:
        return;
    }
  }

  void act() {
    if (!ended_ && dice_.one_in(30)) {
      suspended_ = !suspended_;
      check(suspended_ ? send(command::Suspend{}) : send(command::Resume{}),
            "it could not be suspended or resumed");
      return;
    }
    const auto choices = jobs_.size() + tasks_.size() + subscriptions_.size() + incidents_.size();
    if (has_work_ && (choices == 0 || dice_.one_in(2)))
      return check(send(command::Wake{}), "it did not wake");
    if (choices == 0) {
      check(std::exchange(suspended_, false), "it waits, but for nothing real");
      return check(send(command::Resume{}), "it did not resume");
    }
    auto choice = static_cast<std::ptrdiff_t>(dice_.below(choices));
    if (choice < std::ssize(jobs_)) return settle_job(*std::next(jobs_.begin(), choice));
    choice -= std::ssize(jobs_);
    if (choice < std::ssize(tasks_)) {
      // It is refused while the task's listeners run, or the instance is suspended.
      const Key task = *std::next(tasks_.begin(), choice);
      send(dice_.one_in(5) ? Command(command::AssignTask{task, std::to_string(commands_)})
                           : command::CompleteJob{task});
      return;
    }
    choice -= std::ssize(tasks_);
    if (choice < std::ssize(subscriptions_)) {
      const auto [id, due] = *std::next(subscriptions_.begin(), choice);
      return notify(id, due);
    }
    const Key incident = *std::next(incidents_.begin(), choice - std::ssize(subscriptions_));
    send_to(incident, dice_.one_in(2) ? Command(command::RetryIncident{incident})
                                      : command::ResolveIncident{incident});
  }

  void settle_job(std::pair<Key, bool> job) {
    const auto [key, is_risky] = job;
    Command result = command::CompleteJob{key, {{"denied", dice_.one_in(4)}}};
    const bool fails = dice_.one_in(8);
    if (fails)
      result = command::FailJob{key, "injected",
                                dice_.one_in(2) ? std::optional(setting_.now) : std::nullopt};
    if (!fails && is_risky && dice_.one_in(2)) result = command::ThrowError{key, "oops"};
    jobs_.erase(key);
    if (!send_to(key, result)) jobs_.insert(job);
    if (!fails) spent_.push_back(result);
  }

  void notify(Key id, core::Time due) {
    setting_.now = std::max(setting_.now, due);
    send_to(load().owner_of(id)->key, command::Notify{id});
    if (!subscriptions_.contains(id)) spent_.emplace_back(command::Notify{id});
  }

  void repeat_a_command() {
    check(!send(dice_.one_in(10) ? command::Start{"main"} : spent_[dice_.below(spent_.size())]),
          "a duplicate was accepted");
  }

  void check_tokens(const Block& block) {
    const int in = completions_[block.in];
    const int out = completions_[block.out];
    const bool fits = block.is_uncertain || cancelled_ ? out <= in && in <= block.runs
                                                       : in == block.runs && out == in;
    check(fits, fmt::format("{} tokens went in at {} and {} came out, of {}", in, block.in, out,
                            block.runs));
  }

  Dice dice_;
  RandomModel drawn_;
  Model model_;
  Setting setting_;
  std::string main_;
  MemoryParts parts_;

  std::set<Key> live_;
  std::set<Key> used_;
  // Whether each may throw.
  std::map<Key, bool> jobs_;
  std::set<Key> tasks_;
  std::map<Key, core::Time> subscriptions_;
  std::set<Key> incidents_;
  std::map<std::string, int> completions_;
  std::vector<Command> spent_;
  int commands_ = 0;
  bool has_work_ = false;
  bool has_ended_ = false;
  bool suspended_ = false;
  bool cancelled_ = false;
  bool ended_ = false;
};

}  // namespace
}  // namespace simulation

int main(int count, char** arguments) try {
  if (count != 3) throw std::runtime_error("usage: simulation FIRST COUNT");
  const auto first = std::stoull(arguments[1]);
  const auto seeds = std::stoull(arguments[2]);
  std::int64_t commands = 0;
  std::uint64_t failed = 0;
  for (auto seed = first; seed < first + seeds; ++seed) {
    try {
      commands += simulation::World(seed).run();
    } catch (const std::exception& fault) {
      fmt::print("seed {}: {}\n", seed, fault.what());
      ++failed;
    }
  }
  fmt::print("{} commands\nseeds: {} passed, {} failed\n", commands, seeds - failed, failed);
  return failed == 0 ? 0 : 1;
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 2;
}
