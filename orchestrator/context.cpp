#include "orchestrator/context.hpp"

#include <algorithm>

#include "core/base/text.hpp"

namespace orchestrator {
namespace {

using executors::ReadPhoto;

std::optional<Content> load_content(core::Connection& db, const intake::MessageEvent& message) {
  auto photos = executors::stored_readings(db, message.tenant, message.photo_hashes());
  if (!photos) return std::nullopt;
  return Content{intake::find_references(message.envelope.text), std::move(*photos)};
}

std::optional<Previous> load_previous(core::Connection& db, const intake::MessageEvent& message) {
  const auto previous = intake::previous_message(db, message);
  if (!previous) return std::nullopt;
  const auto content = load_content(db, *previous);
  const auto containers = content ? content->containers() : std::vector<std::string>();
  return Previous{previous->outcome, message.received_at - previous->received_at,
                  containers.size() == 1 ? containers.front() : ""};
}

}  // namespace

std::vector<std::string> Content::containers() const {
  auto numbers = typed.containers;
  for (const auto& photo : photos) {
    for (const auto& seen : photo.reading.containers) {
      if (seen.accepted && std::ranges::count(numbers, seen.number) == 0) {
        numbers.push_back(seen.number);
      }
    }
  }
  return numbers;
}

bool Content::mentions_container() const {
  return !typed.containers.empty() || std::ranges::any_of(photos, [](const ReadPhoto& photo) {
    return std::ranges::count(photo.reading.containers, false,
                              &executors::ContainerReading::neighbour) != 0;
  });
}

bool Content::mentions_seal() const {
  return !typed.seals.empty() || std::ranges::any_of(photos, [](const ReadPhoto& photo) {
    return !photo.reading.seals.empty();
  });
}

bool Content::is_report() const {
  return mentions_container() || mentions_seal() ||
         std::ranges::any_of(photos, [](const ReadPhoto& photo) { return photo.problem.empty(); });
}

std::optional<Context> load_context(core::Connection& db, const intake::MessageEvent& message) {
  auto content = load_content(db, message);
  if (!content) return std::nullopt;
  auto keys = content->typed.others;
  for (const auto& spellings : content->typed.bookings) {
    keys.insert(keys.end(), spellings.begin(), spellings.end());
  }
  Context context{std::move(*content), core::find_cases(db, message.tenant, keys)};
  context.claims = core::find_claims(db, message.tenant, context.content.containers());
  if (!context.content.mentions_container()) context.previous = load_previous(db, message);
  return context;
}

executors::Report report_of(const intake::MessageEvent& message, const Context& context,
                            const core::Case& record) {
  const auto& typed = context.content.typed;
  executors::Report report{.message = message.id,
                           .sender = message.envelope.sender,
                           .photos = message.photo_hashes(),
                           .containers = typed.containers,
                           .size_types = typed.size_types};
  for (const auto& [number, container, sure] : typed.seals) {
    if (number != core::compact(record.reference))
      report.seals.push_back({number, container, sure});
  }
  if (context.previous && context.previous->outcome.case_id == record.id) {
    report.follows = context.previous->container;
  }
  return report;
}

}  // namespace orchestrator
