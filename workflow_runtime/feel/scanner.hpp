#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "workflow_runtime/feel/decimal.hpp"

namespace feel {

struct SyntaxError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Takes tokens from the front of a text, skipping spaces and comments. What `take` does not find,
// it leaves; what `expect` does not find is a SyntaxError.
class Scanner {
 public:
  explicit Scanner(std::string_view text) : rest_(text) { skip_blanks(); }

  bool at_end() const { return rest_.empty(); }
  std::string_view rest() const { return rest_; }

  // A phrase that ends in a letter must end a word. Its spaces stand for any.
  bool take(std::string_view phrase);
  bool sees(std::string_view phrase) const { return Scanner(*this).take(phrase); }
  void expect(std::string_view phrase);

  std::optional<std::string> take_word();
  std::optional<Decimal> take_number();
  // With its escapes resolved.
  std::optional<std::string> take_quoted(char quote);

  [[noreturn]] void refuse(std::string_view wanted) const;

 private:
  void skip_blanks();
  std::string take_escape();

  std::string_view rest_;
};

// Counts how deep a parser has gone, for as long as it lives.
class Nesting {
 public:
  explicit Nesting(int& depth) : depth_(depth), outer_(depth) {}
  Nesting(const Nesting&) = delete;
  ~Nesting() { depth_ = outer_; }

  // Throws SyntaxError past the limit.
  void deepen();

 private:
  int& depth_;
  int outer_;
};

}  // namespace feel
