#include "orchestrator/routing/clauses.hpp"

#include <algorithm>
#include <bit>
#include <span>

namespace orchestrator {
namespace {

// A negation reaches the next word and this many more: "chưa thấy ai hạ".
constexpr int negation_reach = 2;

// A word, or all the words of one mention.
struct Token {
  std::size_t first;
  std::size_t end;
  std::vector<Symbol> symbols;
  std::optional<intake::Kind> kind{};
};
using Tokens = std::span<const Token>;

// Whether the writer types diacritics, beyond a name here and there.
bool is_marked(const intake::Words& words) {
  std::size_t marked = 0;
  std::size_t plain = 0;
  for (std::size_t at = 0; at < words.size(); ++at) {
    if (!words[at].has_digit()) ++(words[at].marks == 0 ? plain : marked);
  }
  return marked * 3 >= plain && marked > 0;
}

std::vector<Token> tokens_of(const Rules& rules, const intake::Reading& reading) {
  const auto& words = reading.words();
  const bool marked = is_marked(words);
  std::vector<Token> tokens;
  std::size_t at = 0;
  const auto add_words = [&](std::size_t end, std::optional<Symbol> also) {
    for (; at < end; ++at) {
      auto symbols = rules.vocabulary.symbols_of(words[at], marked);
      if (also || words[at].is_digits()) symbols.push_back(also.value_or(rules.digits));
      tokens.push_back({at, at + 1, std::move(symbols)});
    }
  };
  for (const auto& mention : reading.mentions()) {
    if (mention.end <= std::max(at, mention.first)) continue;
    add_words(mention.first, std::nullopt);
    const auto symbol = rules.mentions.at(mention.kind);
    if (mention.kind == intake::Kind::date) {
      // Rules need a date's own words, to tell tomorrow from yesterday.
      add_words(mention.end, symbol);
    } else {
      tokens.push_back({at, mention.end, {symbol}, mention.kind});
      if (mention.withdrawn && mention.kind != intake::Kind::quantity)
        tokens.back().symbols.push_back(rules.withdrawn);
      at = mention.end;
    }
  }
  add_words(words.size(), std::nullopt);
  return tokens;
}

enum class Pause { none, comma, stop };

Pause pause_before(const intake::Words& words, std::size_t at) {
  const auto& gap = words[at].gap;
  if (gap.find_first_of("\n;?!") != std::string::npos) return Pause::stop;
  // Neither "24.5" nor "no. 5" ends a sentence.
  if (gap.contains('.') && (gap.size() > 1 || !words[at - 1].is_digits()) && !words[at].is_digits())
    return Pause::stop;
  return (gap.contains(',') && (gap.size() > 1 || !words[at].is_digits())) || gap.contains(" - ")
             ? Pause::comma
             : Pause::none;
}

bool only_mentions(Tokens tokens) {
  return std::ranges::all_of(tokens, [](const Token& token) { return token.kind.has_value(); });
}

bool has_kind(Tokens tokens, intake::Kind kind) {
  return std::ranges::count(tokens, kind, &Token::kind) != 0;
}

// Bare numbers belong with the words beside them: "cont A, B hạ rồi".
bool belong_together(Tokens left, Pause pause, Tokens right) {
  if (left.size() + right.size() > clause_words_max) return false;
  if (only_mentions(left) && only_mentions(right)) return true;
  if (pause == Pause::stop) return false;
  if (has_kind(left, intake::Kind::seal) && has_kind(right, intake::Kind::container)) return false;
  return only_mentions(left) || only_mentions(right);
}

std::vector<Tokens> split_at_punctuation(const intake::Words& words, Tokens tokens) {
  std::vector<Tokens> pieces;
  while (!tokens.empty()) {
    std::size_t size = 1;
    while (size < std::min(tokens.size(), clause_words_max) &&
           pause_before(words, tokens[size].first) == Pause::none)
      ++size;
    const auto piece = tokens.first(size);
    if (!pieces.empty() &&
        belong_together(pieces.back(), pause_before(words, piece[0].first), piece)) {
      pieces.back() = {pieces.back().begin(), piece.end()};
    } else {
      pieces.push_back(piece);
    }
    tokens = tokens.subspan(size);
  }
  return pieces;
}

Phrase phrase_of(const Rules& rules, Tokens tokens) {
  Phrase phrase(rules.vocabulary, tokens.size());
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    for (const auto symbol : tokens[at].symbols) phrase.add(symbol, Places{1} << at);
  }
  phrase.hide(phrase.covered_by(rules.grammar.idioms));
  return phrase;
}

// Where a piece's clauses end.
Places clause_ends(const Grammar& grammar, const Phrase& phrase) {
  Places ends = phrase.words() + 1;
  for (const auto& [after, before] : grammar.breaks) {
    if (const auto places = phrase.ends(after, phrase.everywhere()))
      ends |= places & phrase.starts(before);
  }
  return ends & ~Places{1};
}

Clause clause_of(const Rules& rules, const intake::Words& words, Tokens tokens) {
  const auto& grammar = rules.grammar;
  Clause clause{tokens.front().first, tokens.back().end, phrase_of(rules, tokens)};
  auto& phrase = clause.phrase;
  clause.asks = (words[clause.end].gap.contains('?') || phrase.has(grammar.question)) &&
                !phrase.has(grammar.request);
  const auto negations = phrase.covered_by(grammar.negation);
  for (int reach = 0; reach <= negation_reach; ++reach) clause.denied |= negations << (reach + 1);
  if (const auto ends = phrase.ends(grammar.not_yet, phrase.everywhere()))
    clause.unreal = ~Places{0} << std::countr_zero(ends);
  if (phrase.has(grammar.hedges)) clause.unreal = phrase.everywhere();
  phrase.bar(negations);
  return clause;
}

}  // namespace

std::optional<std::vector<Clause>> split_clauses(const Rules& rules,
                                                 const intake::Reading& reading) {
  const auto tokens = tokens_of(rules, reading);
  const auto pieces = split_at_punctuation(reading.words(), tokens);
  if (pieces.size() > clauses_max) return std::nullopt;
  std::vector<Clause> clauses;
  for (const auto piece : pieces) {
    std::size_t start = 0;
    for (auto ends = clause_ends(rules.grammar, phrase_of(rules, piece)); ends != 0;
         ends &= ends - 1) {
      const std::size_t end = std::countr_zero(ends);
      clauses.push_back(clause_of(rules, reading.words(), piece.subspan(start, end - start)));
      start = end;
    }
    if (clauses.size() > clauses_max) return std::nullopt;
  }
  return clauses;
}

}  // namespace orchestrator
