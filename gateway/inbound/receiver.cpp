#include "gateway/inbound/receiver.hpp"

#include <map>

#include "core/records/evidence.hpp"
#include "gateway/channels/reading.hpp"
#include "gateway/inbound/notices.hpp"
#include "gateway/sessions/chats.hpp"
#include "gateway/text.hpp"

namespace gateway {
namespace {

void require_stored(const core::Result<void>& outcome) {
  if (!outcome) throw Trouble(Trouble::Kind::passing, outcome.error().message);
}

// Stores one event.
class Reception {
 public:
  Reception(Shared& shared, const Session& session, const Event& event)
      : shared_(shared),
        session_(session),
        now_(shared.clock.now()),
        place_{session.tenant, session.kind, "", event.chat} {
    if (event.chat.empty()) return;
    const auto seen = see_chat(*db_, session, event.chat, storable(event.title, name_letters_max));
    place_.group = seen.group;
    bound_at_ = seen.bound_at;
  }

  void operator()(std::monostate) const {}

  void operator()(const Message& message) const {
    if (!bound_at_) return;
    std::vector<std::string> hashes;
    std::map<std::string, std::size_t> sizes;  // in key order, so that two albums cannot deadlock
    for (const auto& file : message.files) {
      hashes.push_back(file.bytes ? put_file(*file.bytes) : "");
      if (file.bytes) sizes[hashes.back()] = file.bytes->size();
    }
    db_->transaction([&] {
      for (const auto& [hash, bytes] : sizes) core::add_evidence(*db_, place_.tenant, hash, bytes);
      add_message(*db_, place_, message, hashes, now_);
      for (const auto& file : message.files) {
        if (!file.lost.empty()) note_lost_file(shared_, *db_, place_, message.id, file.lost);
      }
    });
    if (sizes.size() < hashes.size()) shared_.download_bell.ring();
    shared_.assembly_bell.ring();
  }

  void operator()(const Edit& edit) const {
    if (!bound_at_) return;
    // An edit can overtake its message, and then stands in for it. Send times are whole seconds.
    if (edit.message.sent_at >= std::chrono::floor<std::chrono::seconds>(*bound_at_)) {
      (*this)(edit.message);
    }
    db_->transaction([&] { edit_message(*db_, place_, edit, now_); });
    shared_.download_bell.ring();
    shared_.assembly_bell.ring();
  }

  void operator()(const Recall& recall) const {
    if (!bound_at_) return;
    db_->transaction([&] { recall_message(*db_, place_, recall.id, now_); });
    shared_.assembly_bell.ring();
  }

  void operator()(const Move& move) const { move_chat(*db_, session_, place_.chat, move.to); }

  void operator()(const NotUnderstood& event) const {
    if (bound_at_ || place_.chat.empty()) {
      note_not_understood(*db_, session_, place_.group, event, now_);
    }
  }

  void operator()(const Report& report) const {
    auto receipt = report.receipt;
    receipt.problem = storable(receipt.problem, problem_letters_max);
    require_stored(shared_.outbox.report(place_.tenant, report.key, session_.name + ":", receipt));
  }

  void operator()(const Status& status) const {
    shared_.sessions.keep_status(session_, status.needs_login, status.qr, now_);
    if (status.is_up) return shared_.health.note_alive(session_, now_);
    const auto kind = status.needs_login ? Trouble::Kind::credentials : Trouble::Kind::passing;
    shared_.health.note_trouble(session_, {kind, storable(status.problem, problem_letters_max)});
  }

  void operator()(const Gap& gap) const { add_gap(*db_, session_, gap); }

 private:
  std::string put_file(std::string_view bytes) const {
    auto hash = shared_.evidence.put(place_.tenant, bytes);
    if (!hash) require_stored(std::unexpected(hash.error()));
    return std::move(*hash);
  }

  Shared& shared_;
  const Session& session_;
  core::Time now_;
  core::Database::Borrowed db_ = shared_.db.borrow();
  Place place_;
  std::optional<core::Time> bound_at_;
};

}  // namespace

void receive(Shared& shared, const Session& session, const Events& events) {
  for (const auto& event : events) std::visit(Reception(shared, session, event), event.what);
}

core::Result<core::Response> handle_webhook(Shared& shared, std::string_view kind,
                                            const core::Request& request) {
  const auto session = shared.sessions.find_by_hook(request.parameter("hook"));
  if (!session || session->kind != kind) {
    return core::fail(core::Fault::not_found, "There is no such channel.");
  }
  if (session->config.is_null())
    return core::fail(core::Fault::unavailable, sealed_with_another_key);
  const auto& channel = shared.channel_of(*session);
  if (request.method == "GET") {
    const auto answer = channel.challenge(*session, request);
    if (!answer) return core::problem(401, "The verify token is wrong.");
    return core::Response{200, "text/plain", *answer};
  }
  if (!channel.is_genuine(*session, request)) return core::problem(401, "The signature is wrong.");

  const auto body = read_json(request.body);
  auto events = body ? channel.translate(*session, *body) : Events(1);
  if (!body) events.front().what = NotUnderstood{body.error().message, request.body};
  if (const auto trouble = attempt(*session, [&] { receive(shared, *session, events); })) {
    return core::fail(core::Fault::unavailable, trouble->what());
  }
  return core::json_response(core::Json::object());
}

}  // namespace gateway
