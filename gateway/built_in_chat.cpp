#include "gateway/built_in_chat.hpp"

#include <fmt/core.h>

#include "core/mail/inbox.hpp"
#include "core/records/evidence.hpp"
#include "core/records/groups.hpp"
#include "gateway/post_form.hpp"

namespace gateway {
namespace {

// False if the group has a message with this id and direction already.
bool store_message(core::Connection& db, core::Id tenant, const char* direction,
                   const core::Envelope& message, core::Time now) {
  const auto stored =
      db.query(R"(
    INSERT INTO chat_messages
      (tenant_id, group_name, direction, external_id, sender, text, photos, quoted, posted_at)
    VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) ON CONFLICT DO NOTHING RETURNING id)",
               {tenant, message.group, direction, message.id, message.sender, message.text,
                core::Json(message.photos).dump(), message.quoted, now});
  return !stored.empty();
}

}  // namespace

core::Result<void> require_chat_group(core::Database& db, core::Id tenant, std::string_view group) {
  if (core::find_group(*db.borrow(), tenant, BuiltInChat::channel, group)) return {};
  return core::fail(core::Fault::not_found, fmt::format("There is no group \"{}\".", group));
}

core::Result<bool> BuiltInChat::receive(core::Id tenant, const Post& post) {
  if (const auto known = require_chat_group(db_, tenant, post.group); !known) {
    return std::unexpected(known.error());
  }
  core::InboxItem item{
      tenant, channel, {post.group, post.id, post.sender, post.text, {}}, clock_.now()};
  item.envelope.quoted = post.quoted;
  for (const auto& photo : post.photos) {
    auto hash = evidence_.put(tenant, photo.bytes);
    if (!hash) return std::unexpected(hash.error());
    item.envelope.photos.push_back({std::move(*hash), photo.name});
  }
  std::map<std::string, std::size_t> sizes;  // in key order, so that two albums cannot deadlock
  for (std::size_t i = 0; i < post.photos.size(); ++i) {
    sizes[item.envelope.photos[i].hash] = post.photos[i].bytes.size();
  }

  bool is_new = false;
  const auto db = db_.borrow();
  db->transaction([&] {
    is_new = store_message(*db, tenant, "in", item.envelope, item.received_at);
    if (!is_new) return;
    for (const auto& [hash, bytes] : sizes) core::add_evidence(*db, tenant, hash, bytes);
    core::add_to_inbox(*db, item);
  });
  inbox_bell_.ring();
  return is_new;
}

core::Result<core::Response> BuiltInChat::handle_post(
    const core::Request& request, const std::function<bool(const std::string&)>& may_post_as) {
  auto post = read_post_form(request.header("content-type"), request.body);
  if (!post) return std::unexpected(post.error());
  if (!may_post_as(post->sender))
    return core::fail(core::Fault::forbidden, "That sender is another user.");
  post->group = request.parameter("group");
  const auto is_new = receive(request.tenant, *post);
  if (!is_new) return std::unexpected(is_new.error());
  return core::json_response({{"id", post->id}, {"duplicate", !*is_new}}, 202);
}

core::Receipt BuiltInChat::deliver(core::Id tenant, const core::Effect& effect) {
  core::Envelope message{effect.address, effect.key, "Quayside", effect.payload.at("text"), {}};
  message.quoted = effect.payload.value("quote", "");
  for (const auto& hash : effect.payload.value("photos", core::Json::array())) {
    message.photos.push_back({hash, ""});
  }
  store_message(*db_.borrow(), tenant, "out", message, clock_.now());
  return {};
}

}  // namespace gateway
