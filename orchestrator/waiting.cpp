#include "orchestrator/waiting.hpp"

#include <algorithm>

#include "orchestrator/current_work.hpp"

namespace orchestrator {
namespace {

// After this a message stays on the list, and only a person moves it.
constexpr std::chrono::days tried_for(30);

bool has_assignment(core::Connection& db, const intake::MessageEvent& message) {
  const auto sender = identify(db, message);
  return !waiting_moves({.message = message,
                         .assignments = assignments_of(db, message.tenant, sender.driver)})
              .empty();
}

}  // namespace

std::string awaiting_message(core::Id id) { return "message " + std::to_string(id); }

std::vector<intake::MessageEvent> worth_another_try(core::Connection& db, core::Time now) {
  auto messages = intake::waiting_messages(db, now - tried_for);
  std::map<core::Id, std::vector<std::string>> awaited;
  for (const auto& message : messages) {
    std::ranges::copy(message.outcome.awaits, std::back_inserter(awaited[message.tenant]));
  }
  std::set<std::pair<core::Id, std::string>> bookings;
  for (const auto& [tenant, keys] : awaited) {
    for (auto& match : core::find_cases(db, tenant, keys))
      bookings.emplace(tenant, std::move(match.key));
  }
  std::erase_if(messages, [&](const intake::MessageEvent& message) {
    return std::ranges::none_of(message.outcome.awaits, [&](const std::string& key) {
      if (key == awaiting_link) return !identify(db, message).kinds.empty();
      if (key == awaiting_assignment)
        return now - message.received_at < late_assignment + std::chrono::minutes(1) &&
               has_assignment(db, message);
      if (!key.starts_with("message ")) return bookings.contains({message.tenant, key});
      const auto other =
          intake::find_message(db, message.tenant, std::stoll(key.substr(key.find(' '))));
      return other && other->outcome.case_id != 0;
    });
  });
  return messages;
}

}  // namespace orchestrator
