// What an executor returns. It changes nothing until the validators accept it.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "core/records/groups.hpp"
#include "core/records/ledger.hpp"
#include "executors/ports/photo_reading_json.hpp"
#include "executors/validation/doubt.hpp"

namespace executors {

// Something that speaks about a value, for it or against it.
struct Source {
  enum class Kind { caption, sheet, photo, person, bill, worker, bank };

  Kind kind = Kind::caption;
  std::string value{};
  // Accepted by the reader, read clearly, or typed without ambiguity.
  bool sure = true;
  core::Id message = 0;
  std::optional<std::string> photo{};
  std::optional<Region> region{};
  std::optional<double> confidence{};
  std::vector<std::string> runners_up{};
  // Why a person insists on a value that fails a check.
  std::string override_reason{};
};
NLOHMANN_JSON_SERIALIZE_ENUM(Source::Kind, {{Source::Kind::caption, "caption"},
                                            {Source::Kind::sheet, "sheet"},
                                            {Source::Kind::photo, "photo"},
                                            {Source::Kind::person, "person"},
                                            {Source::Kind::bill, "bill"},
                                            {Source::Kind::worker, "worker"},
                                            {Source::Kind::bank, "bank"}})
QUAYSIDE_JSON(Source, kind, value, sure, message, photo, region, confidence, runners_up,
              override_reason)

struct ProposedFact {
  // Empty if nothing was found. With a source, an empty value withdraws the current one.
  std::string value{};
  std::vector<Source> sources{};

  bool is_overridden() const {
    return std::ranges::any_of(sources,
                               [](const Source& one) { return !one.override_reason.empty(); });
  }
};
QUAYSIDE_JSON(ProposedFact, value, sources)

using ProposedFacts = std::map<std::string, ProposedFact, std::less<>>;

struct ProposedMove {
  ProposedFacts facts{};
  // 0 leaves the choice to the validators: the move that has this container, or else a free one.
  core::Id move = 0;
  // The container that the chosen move is to lose, if it has another.
  std::string replaces{};
  // The seal that a person was shown on the move, and so may replace.
  std::string shown_seal{};
  // Its message may not mean it as a report.
  bool questioned = false;
  // Facts that a later task will propose. If this one goes to review, their doubts go with it.
  ProposedFacts to_follow{};
  // The move's revision when the executor saw it. If it has changed since, the task runs again.
  std::optional<core::Id> seen_at{};
  // The booked type of a move to add for it.
  std::optional<std::string> adds{};
  // Only its driver's assignment ties it to the case, so that assignment must still be open.
  bool by_assignment = false;
  // The plate that its driver usually drives, or "".
  std::string truck{};

  // "" if that fact is not proposed.
  std::string value(std::string_view name) const {
    const auto found = facts.find(name);
    return found == facts.end() ? "" : found->second.value;
  }
};

struct Proposal {
  core::Json output = core::Json::object();
  std::vector<ProposedMove> moves{};
  std::vector<core::Effect> effects{};
  // These are effects too, and need `chat.write` whatever their channel.
  std::vector<core::ChatMessage> messages{};
  // Of the case as a whole.
  ProposedFacts facts{};
  std::vector<core::Id> removed_moves{};
  std::vector<core::Entry> entries{};
  bool closes = false;
  // When its facts were reported.
  std::optional<core::Time> happened_at{};
  // The case's last event when the executor saw it. If there has been another, the task runs again.
  std::optional<core::Id> seen_at{};
  // What the executor itself is unsure of. These count as a validator's do.
  Doubts doubts{};

  // If so, it is judged against the case, and the case's clocks are read again.
  bool concerns_case() const {
    return !moves.empty() || !facts.empty() || !removed_moves.empty() || !entries.empty() ||
           closes || seen_at || !doubts.empty();
  }
};

}  // namespace executors
