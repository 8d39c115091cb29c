#include "orchestrator/routing/vocabulary.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>
#include <re2/re2.h>

namespace orchestrator {
namespace {

constexpr std::size_t symbols_max = 8'000;
constexpr std::size_t pattern_steps_max = 1'000'000;
constexpr int pattern_depth_max = 24;

template <class... Argument>
[[noreturn]] void refuse_pattern(fmt::format_string<Argument...> why, Argument&&... arguments) {
  throw std::invalid_argument(fmt::format(why, std::forward<Argument>(arguments)...));
}

}  // namespace

class Vocabulary::Parser {
 public:
  Parser(Vocabulary& vocabulary, std::string_view text, int depth)
      : vocabulary_(vocabulary), rest_(text.data(), text.size()), depth_(depth) {
    next();
  }

  // Reads alternatives up to `closer`, which is "" for the end of the text.
  Pattern choice(std::string_view closer) {
    if (++depth_ > pattern_depth_max)
      refuse_pattern("Brackets or terms nest too deeply, or a term uses itself.");
    Pattern choice{.parts = {sequence()}};
    while (token_ == "|") {
      next();
      choice.parts.push_back(sequence());
    }
    if (token_ != closer) {
      closer.empty() ? refuse_pattern("Nothing opens the \"{}\".", token_)
                     : refuse_pattern("A \"{}\" is missing.", closer);
    }
    next();
    --depth_;
    return simplest(std::move(choice));
  }

 private:
  static Pattern simplest(Pattern pattern) {
    return pattern.parts.size() == 1 ? std::move(pattern.parts.front()) : std::move(pattern);
  }

  std::string next() {
    static const RE2 token(R"(\s*([][()|!^$]|\.+|[^][()|!^$.\s]+))");
    std::string read;
    RE2::Consume(&rest_, token, &read);
    return std::exchange(token_, std::move(read));
  }

  Pattern sequence() {
    Pattern sequence{Pattern::Is::sequence};
    while (!token_.empty() && !std::string_view("|)]").contains(token_)) {
      const bool absent = token_ == "!";
      if (absent) next();
      sequence.parts.push_back(absent ? Pattern{Pattern::Is::absence, 0, {item()}} : item());
    }
    if (sequence.parts.empty()) refuse_pattern("An alternative is empty.");
    return simplest(std::move(sequence));
  }

  Pattern item() {
    spend(1);
    const auto token = next();
    if (token == "(") return choice(")");
    if (token == "[") return {.parts = {choice("]"), {Pattern::Is::sequence}}};
    if (token == "^") return {Pattern::Is::start};
    if (token == "$") return {Pattern::Is::end};
    if (token == "..") return {Pattern::Is::gap};
    if (token == "...") return {Pattern::Is::wide_gap};
    if (token.starts_with('{') && token.ends_with('}')) return term(token);
    if (token.starts_with('='))
      return {Pattern::Is::symbol, vocabulary_.spelling_of(token.substr(1)).exactly};
    if (!token.starts_with('<') && !token.starts_with('@'))
      return {Pattern::Is::symbol, vocabulary_.spelling_of(token).symbol};
    const auto name = vocabulary_.names_.find(token);
    if (name == vocabulary_.names_.end()) {
      refuse_pattern("{} is no {}.", token,
                     token[0] == '<' ? "kind of reference" : "earlier rule or intent");
    }
    return {Pattern::Is::symbol, name->second};
  }

  Pattern term(const std::string& token) {
    const auto found = vocabulary_.terms_by_name_.find(token.substr(1, token.size() - 2));
    if (found == vocabulary_.terms_by_name_.end()) refuse_pattern("There is no term {}.", token);
    auto& term = found->second;
    if (term.steps == 0) {
      const auto before = vocabulary_.steps_;
      auto pattern = Parser(vocabulary_, term.text, depth_).choice("");
      term.number = vocabulary_.terms_.size();
      term.steps = vocabulary_.steps_ - before;
      vocabulary_.terms_.push_back(std::move(pattern));
    } else {
      spend(term.steps);
    }
    return {Pattern::Is::term, term.number};
  }

  void spend(std::size_t steps) {
    vocabulary_.steps_ += steps;
    if (vocabulary_.steps_ > pattern_steps_max)
      refuse_pattern("With their terms written out, the patterns pass {} words.",
                     pattern_steps_max);
  }

  Vocabulary& vocabulary_;
  re2::StringPiece rest_;
  std::string token_;
  int depth_;
};

void Vocabulary::add_term(const std::string& name, std::string pattern) {
  terms_by_name_[name] = {std::move(pattern)};
}

Symbol Vocabulary::add_name(const std::string& name) {
  const auto found = names_.find(name);
  return found == names_.end() ? names_[name] = new_symbol() : found->second;
}

void Vocabulary::add_spelling(std::string_view typed, std::string_view word) {
  const auto symbol = spelling_of(word).symbol;
  auto& also = spelling_of(typed).also;
  if (std::ranges::count(also, symbol) == 0) also.push_back(symbol);
}

Pattern Vocabulary::parse(std::string_view text) { return Parser(*this, text, 0).choice(""); }

Symbol Vocabulary::new_symbol() {
  if (symbol_count_ == symbols_max)
    refuse_pattern("There are more than {} different words and rules.", symbols_max / 2);
  return symbol_count_++;
}

Vocabulary::Spelling& Vocabulary::spelling_of(std::string_view word) {
  const intake::Words words(word);
  if (words.size() != 1 || words[0].typed != words.text() || words[0].key.empty())
    refuse_pattern("\"{}\" is not one word of letters and digits.", word);
  auto& known = spellings_[words[0].key];
  const auto found = std::ranges::find(known, words[0].marks, &Spelling::marks);
  if (found != known.end()) return *found;
  return known.emplace_back(Spelling{words[0].marks, new_symbol(), new_symbol()});
}

std::vector<Symbol> Vocabulary::symbols_of(const intake::Word& word, bool among_marked) const {
  std::vector<Symbol> symbols;
  const auto known = spellings_.find(word.key);
  if (known == spellings_.end()) return symbols;
  const bool is_exact =
      word.marks != 0 ||
      (among_marked && std::ranges::count(known->second, 0, &Spelling::marks) != 0);
  for (const auto& spelling : known->second) {
    if (is_exact && spelling.marks != word.marks) continue;
    symbols.push_back(spelling.symbol);
    if (is_exact) symbols.push_back(spelling.exactly);
    symbols.insert(symbols.end(), spelling.also.begin(), spelling.also.end());
  }
  return symbols;
}

}  // namespace orchestrator
