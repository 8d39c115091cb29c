// A tenant's routing rules. processes/routing.json is the shipped set, and docs/routing.md explains
// the format.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/result.hpp"
#include "intake/mentions.hpp"
#include "orchestrator/routing/vocabulary.hpp"

namespace orchestrator {

// The intent of a rule that keeps its whole message from starting anything.
inline constexpr std::string_view no_intent = "none";

struct Rule {
  // The clauses that it fires on. A fact is a statement of what has happened.
  enum class Mood { statement, fact, question, any };
  struct Detail {
    std::string name;
    Pattern when;
  };

  std::string id;
  std::string intent;
  // The first that the clause matches is its detail.
  std::vector<Detail> details{};
  Mood mood = Mood::statement;
  Pattern when{};
  Pattern unless{};
  Pattern message_with{};
  Pattern message_unless{};
  // What later rules know it by.
  Symbol id_symbol = 0;
  Symbol intent_symbol = 0;
};

// The words by which a language builds its sentences.
struct Grammar {
  // A clause ends between these two, though no punctuation says so.
  struct Break {
    Pattern after;
    Pattern before;
  };
  struct Reply {
    Pattern words;
    std::vector<std::string> signs;
  };

  std::vector<Break> breaks;
  Pattern idioms;
  Pattern negation;
  Pattern not_yet;
  Pattern hedges;
  Pattern question;
  Pattern request;
  Pattern work;
  Reply yes;
  Reply no;
};

struct Rules {
  static constexpr const char* kind = "routing";

  // An error names the rule or the term that is wrong.
  static core::Result<Rules> parse(std::string_view json);

  Vocabulary vocabulary;
  std::map<intake::Kind, Symbol> mentions;
  // <number>, <withdrawn> and @any.
  Symbol digits = 0;
  Symbol withdrawn = 0;
  Symbol any_intent = 0;
  Grammar grammar;
  // In the order in which they are tried.
  std::vector<Rule> rules;
};

}  // namespace orchestrator
