#include "orchestrator/context.hpp"

#include <algorithm>

#include "core/base/text.hpp"

namespace orchestrator {
namespace {

using executors::ReadPhoto;

constexpr std::chrono::minutes seal_follows_within(30);
constexpr std::chrono::minutes album_follows_within(3);

std::optional<Content> load_content(core::Connection& db, const intake::MessageEvent& message) {
  auto photos = executors::stored_readings(db, message.tenant, message.photo_hashes());
  if (!photos) return std::nullopt;
  return Content{intake::find_references(message.envelope.text), std::move(*photos)};
}

// What the sender has said lately, as far as it bears on this message.
Earlier load_earlier(core::Connection& db, const intake::MessageEvent& message) {
  Earlier earlier;
  std::set<core::Id> cases;
  for (const auto& before :
       intake::earlier_messages(db, message, message.received_at - seal_follows_within)) {
    const auto content = load_content(db, before).value_or(Content());
    const bool has_number = content.mentions_container() || content.mentions_seal();
    const bool is_chatter =
        before.envelope.photos.empty() && !has_number && content.typed.others.empty() &&
        std::ranges::none_of(content.typed.bookings, &intake::TypedBooking::sure);
    if (is_chatter) continue;
    if (!earlier.outcome) {
      earlier.outcome = before.outcome;
      if (content.typed.only_names_booking && before.envelope.photos.empty() &&
          message.received_at - before.received_at <= album_follows_within) {
        earlier.bookings = content.typed.bookings;
      }
    }
    if (content.mentions_seal()) break;
    if (!content.mentions_container()) continue;
    cases.insert(before.outcome.case_id);
    const auto sure = content.containers();
    earlier.unsealed.insert(sure.begin(), sure.end());
    if (sure.empty()) earlier.unsealed.emplace();
  }
  earlier.spans_cases = cases.size() > 1;
  return earlier;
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
  Context context{.content = std::move(*content), .earlier = load_earlier(db, message)};
  auto keys = context.content.typed.others;
  for (const auto* bookings : {&context.content.typed.bookings, &context.earlier.bookings}) {
    for (const auto& booking : *bookings)
      std::ranges::copy(booking.spellings, std::back_inserter(keys));
  }
  context.cases = core::find_cases(db, message.tenant, keys);
  context.claims = core::find_claims(db, message.tenant, context.content.containers());
  return context;
}

executors::Report report_of(const intake::MessageEvent& message, const Context& context,
                            const core::Case& record) {
  const auto& typed = context.content.typed;
  executors::Report report{.message = message.id,
                           .sender = message.envelope.sender,
                           .photos = message.photo_hashes(),
                           .containers = typed.containers,
                           .size_types = typed.size_types,
                           .questions = typed.questions};
  for (const auto& [number, container, sure] : typed.seals) {
    if (number != core::compact(record.reference))
      report.seals.push_back({number, container, sure});
  }
  report.follows = context.earlier.unsealed;
  return report;
}

}  // namespace orchestrator
