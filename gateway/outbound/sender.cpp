#include "gateway/outbound/sender.hpp"

#include <thread>

#include "core/base/log.hpp"
#include "core/base/text.hpp"
#include "core/mail/rate_limit.hpp"
#include "core/records/groups.hpp"
#include "gateway/inbound/parts.hpp"
#include "gateway/sessions/chats.hpp"
#include "gateway/text.hpp"

namespace gateway {
namespace {

using Outcome = core::Receipt::Outcome;

// A shorter wait is slept through, as the outbox comes round only once a second.
constexpr std::chrono::milliseconds worth_sleeping(200);

core::Result<std::string> photo_to_send(const Shared& shared, core::Id tenant,
                                        const std::string& hash) {
  const auto file = shared.evidence.get(tenant, hash);
  return file ? shared.to_jpeg(*file) : file;
}

}  // namespace

std::vector<core::Json> Sender::split(const core::Effect& effect) const {
  const auto units_max = shared_.channels.at(effect.destination)->traits().text_units_max;
  std::vector<core::Json> pieces;
  for (const auto& text : split_text(effect.payload.value("text", ""), units_max)) {
    pieces.push_back({{"text", text}, {"whole", effect.key}});
  }
  for (const auto& hash : effect.payload.value("photos", core::Json::array())) {
    pieces.push_back({{"text", ""}, {"photos", core::Json::array({hash})}, {"whole", effect.key}});
  }
  if (!pieces.empty()) pieces.front()["quote"] = effect.payload.value("quote", "");
  return pieces;
}

core::Receipt Sender::deliver(core::Id tenant, const core::Effect& effect) {
  bool was_tried = false;
  try {
    const auto name = GroupName::parse(effect.address).value_or(GroupName());
    const auto session = shared_.sessions.find(tenant, name.session);
    if (!session || session->kind != effect.destination) {
      return {Outcome::refused, "Its channel has been removed."};
    }
    return send(*session, effect, was_tried);
  } catch (const std::exception& failure) {
    return {was_tried ? Outcome::unknown : Outcome::failed, failure.what()};
  }
}

core::Receipt Sender::send(const Session& session, const core::Effect& effect, bool& was_tried) {
  const auto& channel = shared_.channel_of(session);
  const auto traits = channel.traits();
  const auto db = shared_.db.borrow();
  if (traits.has_groups && !core::find_group(*db, session.tenant, session.kind, effect.address)) {
    return {Outcome::refused, "The group is no longer bound."};
  }
  const Place place{session.tenant, session.kind, effect.address,
                    current_chat(*db, session, GroupName::parse(effect.address)->chat)};
  Outgoing outgoing{effect.key, place.chat,
                    defuse(core::trim(effect.payload.value("text", "")), traits.marks)};
  if (const auto quote = effect.payload.value("quote", ""); !quote.empty()) {
    outgoing.quote = message_to_quote(*db, place, quote);
  }
  if (const auto wait = wait_for_turn(session, effect.address); wait.count() > 0) {
    return {Outcome::early, "", wait};
  }
  for (const auto& hash : effect.payload.value("photos", core::Json::array())) {
    auto photo = photo_to_send(shared_, session.tenant, hash);
    if (!photo) {
      const bool may_pass = photo.error().fault == core::Fault::unavailable;
      return {may_pass ? Outcome::failed : Outcome::refused, photo.error().message};
    }
    outgoing.photo = std::move(*photo);
  }

  core::Receipt receipt;
  was_tried = true;
  const auto trouble = attempt(session, [&] { receipt.id = channel.send(session, outgoing); });
  if (trouble) return receipt_for(session, place.chat, *trouble);
  if (!traits.listens && !session.is_ok) shared_.health.note_alive(session, shared_.clock.now());
  receipt.id = storable(receipt.id, name_letters_max);
  if (receipt.id.empty()) return receipt;
  try {
    add_own_message(*db, place, receipt.id, effect.payload.value("whole", effect.key),
                    shared_.clock.now());
  } catch (const std::exception& failure) {
    // It was sent all the same.
    core::log("send", failure.what());
  }
  return receipt;
}

core::Duration Sender::wait_for_turn(const Session& session, const std::string& group) {
  const auto traits = shared_.channel_of(session).traits();
  const auto take = [&](const std::string& key, core::Duration spacing) {
    while (true) {
      const auto wait = core::take_turn(*shared_.db.borrow(), session.tenant, "send " + key,
                                        shared_.settings.paced(spacing), shared_.clock.now());
      if (wait.count() == 0 || wait > worth_sleeping) return wait;
      std::this_thread::sleep_for(wait);
    }
  };
  // The chat's turn comes first, so that one busy chat does not use up the session's.
  const auto wait = take(group, traits.chat_spacing);
  return wait.count() > 0 ? wait : take(session.name, traits.session_spacing);
}

core::Receipt Sender::receipt_for(const Session& session, const std::string& chat,
                                  const Trouble& trouble) {
  if (!trouble.moved_to.empty()) {
    move_chat(*shared_.db.borrow(), session, chat, trouble.moved_to);
    return {Outcome::failed, trouble.what()};
  }
  switch (trouble.kind) {
    case Trouble::Kind::credentials:
      shared_.health.note_trouble(session, trouble);
      [[fallthrough]];
    case Trouble::Kind::passing:
      return {Outcome::failed, trouble.what(), trouble.retry_after};
    case Trouble::Kind::refused:
      return {Outcome::refused, trouble.what()};
    case Trouble::Kind::in_doubt:
      break;
  }
  return {Outcome::unknown, trouble.what()};
}

}  // namespace gateway
