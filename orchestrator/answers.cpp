#include "orchestrator/answers.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/mail/sends.hpp"
#include "core/records/incidents.hpp"
#include "executors/logistics/boxes/album.hpp"
#include "executors/validation/validators.hpp"
#include "workflow_runtime/store/human_tasks.hpp"

namespace orchestrator {
namespace {

// A message that quotes nothing answers only what is this recent.
constexpr std::chrono::minutes answer_follows_within(15);

// What the message would be an answer about, or null.
const intake::MessageEvent* album_meant(const Context& context) {
  const auto& envelope = context.message.envelope;
  if (context.quoted) return &context.quoted->message;
  const auto& last = context.earlier.last;
  const bool follows = envelope.quoted.empty() && envelope.photos.empty() && last &&
                       context.message.received_at - last->received_at <= answer_follows_within;
  return follows ? &*last : nullptr;
}

bool may_speak_for(const Context& context, const intake::MessageEvent& album,
                   const std::string& role) {
  return context.message.envelope.sender == album.envelope.sender ||
         context.sender.is_in({role, core::supervisor});
}

bool is_only(const std::string& text, const std::vector<std::string>& numbers) {
  return numbers.size() == 1 && core::compact(text) == numbers.front();
}

// A number with no word beside it must at least resemble the seal that was asked about.
std::string seal_in(const Context& context, const std::string& drafted) {
  const auto& typed = context.content.typed();
  std::vector<std::string> given;
  for (const auto& seal : typed.seals) {
    if (seal.sure && std::ranges::count(typed.withdrawn, seal.number) == 0)
      given.push_back(seal.number);
  }
  if (typed.seals.empty() && typed.others.size() == 1 && !drafted.empty() &&
      (executors::is_near(typed.others.front(), drafted) ||
       executors::same_seal(typed.others.front(), drafted))) {
    given = typed.others;
  }
  if (given.size() != 1) return "";
  return executors::same_seal(given.front(), drafted) && drafted.size() > given.front().size()
             ? drafted
             : given.front();
}

// Only what the sender has been shown, has typed, or was never in doubt, is confirmed.
std::optional<core::Json> box_answered(const Context& context, const core::Json& variables) {
  const std::vector<executors::Box> draft = variables.at("draft");
  const auto box = draft.empty() ? executors::Box() : draft.front();
  const auto& content = context.content;
  if (content.route.reply == Route::Reply::yes) {
    if (variables.at("question") == "ask_container") return std::nullopt;
    return core::Json{{"container", box.container.value}, {"seal", box.seal.value}};
  }
  const auto containers = content.containers();
  auto seal = seal_in(context, box.seal.value);
  if (containers.size() > 1 || (containers.empty() && seal.empty()) || content.has("question") ||
      content.has("incident"))
    return std::nullopt;
  const auto is_doubted = [&](const char* code) {
    return std::ranges::count(variables.at("doubts"), core::Json(code),
                              [](const auto& one) { return one["code"]; }) != 0;
  };
  if (containers.empty() &&
      (variables.at("question") == "ask_container" || is_doubted("unsure_container")))
    return std::nullopt;
  const auto was_typed = [](const executors::Source& one) {
    return one.kind == executors::Source::Kind::caption && one.sure;
  };
  if (seal.empty() && std::ranges::any_of(box.seal.sources, was_typed)) seal = box.seal.value;
  // Another box altogether is a new report, and the seal may not be its own.
  const auto container = containers.empty() ? box.container.value : containers.front();
  if (!box.container.value.empty() && !executors::is_near(container, box.container.value))
    return std::nullopt;
  return core::Json{{"container", container}, {"seal", seal}};
}

}  // namespace

std::optional<BookingAnswer> booking_answer(const Context& context) {
  const auto* album = album_meant(context);
  const auto& content = context.content;
  const auto& typed = content.typed();
  if (album == nullptr || album->outcome.state != intake::State::unmatched ||
      album->outcome.reason == "unknown_sender" ||
      !may_speak_for(context, *album, "fleet_dispatch") || content.mentions_container() ||
      content.mentions_seal() || typed.questions || !content.photos.empty()) {
    return std::nullopt;
  }
  const bool is_bare =
      typed.only_names_booking || is_only(context.message.envelope.text, typed.others);
  // Lunch, or a word of progress, is not what a number by itself is for.
  const auto& decisions = album->outcome.decisions;
  if (!context.quoted &&
      (album->outcome.reason == "nothing_read" || album->outcome.reason == "seal_first" ||
       std::ranges::count(decisions, "cont_seal", &intake::Decision::intent) == 0))
    return std::nullopt;
  if (!is_bare && !(context.quoted && content.route.intents.empty())) return std::nullopt;
  const auto booking = by_typed(context, typed);
  if (!booking || (!booking->is_live() && booking->awaits.empty())) return std::nullopt;
  return BookingAnswer{*album, *booking, is_bare};
}

core::Id case_denied(const Context& context) {
  const auto* album = album_meant(context);
  const auto& typed = context.content.typed();
  if (album == nullptr || album->outcome.reason != "assignment" || !typed.only_names_booking ||
      !context.content.photos.empty() ||
      std::ranges::count(album->outcome.decisions, "cont_seal", &intake::Decision::intent) == 0 ||
      !may_speak_for(context, *album, "fleet_dispatch")) {
    return 0;
  }
  const auto booking = by_typed(context, typed);
  return booking && booking->case_id != album->outcome.case_id ? album->outcome.case_id : 0;
}

bool retypes_quoted_album(const Context& context) {
  if (!context.quoted) return false;
  const auto& [album, containers] = *context.quoted;
  const auto& typed = context.content.typed();
  return album.outcome.state == intake::State::unmatched &&
         album.envelope.sender == context.message.envelope.sender &&
         context.message.envelope.quoted == executors::question_key(album.id) &&
         containers.size() == 1 && typed.containers.size() == 1 && !typed.seals.empty() &&
         (containers.begin()->empty() || containers.contains(typed.containers.front()));
}

std::optional<ReviewAnswer> review_answer(core::Connection& db, const Context& context) {
  const auto* album = album_meant(context);
  const auto& message = context.message;
  if (album == nullptr || album->outcome.case_id == 0 || !message.envelope.amends.empty())
    return std::nullopt;
  const auto reply = context.content.route.reply;
  const auto key = executors::question_key(album->id);
  if (!context.quoted) {
    const auto& typed = context.content.typed();
    const bool is_number = is_only(message.envelope.text, typed.others) ||
                           is_only(message.envelope.text, typed.containers);
    // Drivers say "ok" all day, mostly to whoever spoke last.
    if (!is_number && (reply == Route::Reply::none || context.earlier.said_no ||
                       intake::others_wrote_between(db, *album, message)))
      return std::nullopt;
  } else if (message.envelope.quoted != key && reply != Route::Reply::none) {
    return std::nullopt;
  }
  const auto question = core::find_send(db, message.tenant, key);
  // Channels give whole seconds.
  if (!question || !question->is_out ||
      message.received_at + std::chrono::seconds(1) < question->created_at)
    return std::nullopt;

  for (const auto& task :
       workflow_runtime::open_tasks(db, {message.tenant, album->outcome.case_id})) {
    if (task.type != "review_cont_seal" || task.variables.at("report").at("message") != album->id ||
        !task.variables.value("asked", false) || !may_speak_for(context, *album, task.role)) {
      continue;
    }
    if (reply == Route::Reply::no) return ReviewAnswer{album->outcome.case_id, task.id, nullptr};
    if (const auto box = box_answered(context, task.variables)) {
      return ReviewAnswer{album->outcome.case_id,
                          task.id,
                          {{"decision", "approve"}, {"boxes", core::Json::array({*box})}}};
    }
  }
  return std::nullopt;
}

}  // namespace orchestrator
