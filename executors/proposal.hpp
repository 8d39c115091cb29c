// What an executor returns. It changes nothing until the validators accept it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/records/groups.hpp"
#include "executors/ports/photo_reading_json.hpp"

namespace executors {

// Something that speaks about a value, for it or against it.
struct Source {
  enum class Kind { caption, sheet, photo, person };

  Kind kind = Kind::caption;
  std::string value{};
  // Accepted by the reader, read clearly, or typed without ambiguity.
  bool sure = true;
  core::Id message = 0;
  std::optional<std::string> photo{};
  std::optional<Region> region{};
  std::optional<double> confidence{};
  std::vector<std::string> runners_up{};
};
NLOHMANN_JSON_SERIALIZE_ENUM(Source::Kind, {{Source::Kind::caption, "caption"},
                                            {Source::Kind::sheet, "sheet"},
                                            {Source::Kind::photo, "photo"},
                                            {Source::Kind::person, "person"}})
QUAYSIDE_JSON(Source, kind, value, sure, message, photo, region, confidence, runners_up)

struct ProposedFact {
  // Empty if nothing was found. With a source, an empty value withdraws the current one.
  std::string value{};
  std::vector<Source> sources{};
};
QUAYSIDE_JSON(ProposedFact, value, sources)

struct ProposedMove {
  std::map<std::string, ProposedFact, std::less<>> facts{};
  // 0 leaves the choice to the validators: the move that has this container, or else a free one.
  core::Id move = 0;
  // The container that the chosen move is to lose, if it has another.
  std::string replaces{};
  // The seal that a person was shown on the move, and so may replace.
  std::string shown_seal{};
  // Its message may not mean it as a report.
  bool questioned = false;
  // Facts that a later task will propose. If this one goes to review, their doubts go with it.
  std::map<std::string, ProposedFact, std::less<>> to_follow{};
  // The move's revision when the executor saw it. If it has changed since, the task runs again.
  std::optional<core::Id> seen_at{};

  // "" if that fact is not proposed.
  std::string value(std::string_view name) const {
    const auto found = facts.find(name);
    return found == facts.end() ? "" : found->second.value;
  }
};

struct Proposal {
  // If it has a list `moves`, the ids of the moves below are added once they are chosen.
  core::Json output = core::Json::object();
  std::vector<ProposedMove> moves{};
  std::vector<core::Effect> effects{};
  // These are effects too, and need `chat.write` whatever their channel.
  std::vector<core::ChatMessage> messages{};
};

}  // namespace executors
