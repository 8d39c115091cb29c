#pragma once

#include <random>
#include <string>
#include <vector>

namespace simulation {

class Dice {
 public:
  explicit Dice(std::uint64_t seed) : engine_(seed) {}

  // From 0 to `count` - 1.
  std::size_t below(std::size_t count) { return engine_() % count; }
  bool one_in(std::size_t count) { return below(count) == 0; }

 private:
  std::mt19937_64 engine_;
};

// A block has one way in and one way out, each a task. So whatever happens inside, every token that
// goes in must come out once, unless something around the block interrupts it.
struct Block {
  std::string in;
  std::string out;
  // How often it runs if nothing interrupts, as the generator works out without the engine.
  int runs;
  // Whether chance decides that it runs less often, or is cut short.
  bool is_uncertain;
};

struct RandomModel {
  std::string xml;
  std::vector<Block> blocks;
};

// The process "main" and those that it calls: nested blocks of every element family. Its jobs of
// type "risky" may throw the error "oops"; its messages have no key.
RandomModel random_model(Dice& dice);

}  // namespace simulation
