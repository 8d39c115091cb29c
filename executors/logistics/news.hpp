// What a customer has yet to hear of a case. Pure, and from its facts alone.
#pragma once

#include "core/records/cases.hpp"
#include "core/records/customers.hpp"
#include "executors/settings.hpp"

namespace executors {

struct News {
  const core::Move* move;
  // The name of the template.
  std::string what;
  // The fact that commits with the message, so that it is told once.
  std::string told;
  std::string value;
};

struct NewsDue {
  std::vector<News> items{};
  // When to look again, for what is held back.
  std::optional<core::Time> later{};
};

NewsDue news_due(const core::Case& record, const std::vector<const core::Move*>& moves,
                 const core::Preferences& preferences, const Settings& settings, core::Time now);

}  // namespace executors
