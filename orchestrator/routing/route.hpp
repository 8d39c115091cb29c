// What a message's text asks for or reports, by a tenant's rules. A pure function: who sent it, and
// whether they may, is for the caller.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "intake/references.hpp"
#include "orchestrator/routing/rules.hpp"

namespace orchestrator {

// One thing that a message does. docs/routing.md lists the names and their details.
struct Intent {
  std::string name;
  // "" where the words do not make it clear.
  std::string detail;
  // Why: the id of the rule that fired, and the words that it fired on.
  std::string rule;
  std::string clause;
  // Those of the clause. If it names no booking or container, it has those of the nearest earlier
  // clause that does, or else of the next. If it names no truck either, it gets one in the same
  // way.
  intake::References refs;
};

struct Route {
  enum class Reply { none, yes, no };

  // In the order typed. Empty if the message starts nothing.
  std::vector<Intent> intents;
  // Of the whole text.
  intake::References refs;
  // It looks like work but no rule fired, or it is too long to route: a model or a person decides.
  bool undecided = false;
  // A bare "ok" or "sai", which has no intents.
  Reply reply = Reply::none;
  // The id of the rule, if any, that said the message must start nothing.
  std::string silenced_by{};
};

// `text` must pass core::is_text. Takes time in proportion to its length.
Route route_text(const Rules& rules, std::string_view text);

}  // namespace orchestrator
