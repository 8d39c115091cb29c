#include "intake/messages.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace intake {
namespace {

constexpr auto state_names =
    std::to_array<std::string_view>({"received", "reading", "matched", "unmatched", "ignored"});

std::string_view name_of(State state) { return state_names.at(std::to_underlying(state)); }

const core::Writer settle_message(core::Writer::Stage::update, R"(
  UPDATE messages m
  SET state = new.state, reason = nullif(new.reason, ''), case_id = new.case_id, awaits = new.awaits,
      decisions = new.decisions, unit_id = new.unit_id, version = m.version + 1
  FROM unnest($1::bigint[], $2::bigint[], $3::integer[], $4::text[], $5::text[], $6::bigint[],
              $7::jsonb[], $8::jsonb[], $9::bigint[])
    AS new (tenant_id, id, version, state, reason, case_id, awaits, decisions, unit_id)
  WHERE (m.tenant_id, m.id, m.version) = (new.tenant_id, new.id, new.version))",
                                  core::Writer::Must::every_row);

std::vector<MessageEvent> messages_where(core::Connection& db, const std::string& condition,
                                         const core::Parameters& parameters = {}) {
  const auto rows = db.query(R"(
    SELECT tenant_id, id, channel, group_name, external_id, sender, text, photos,
           unix_ms(received_at), state, reason, case_id, awaits, sender_name, quoted, amends,
           recalls, decisions, unit_id, version, unix_ms(taken_at)
    FROM messages WHERE )" + condition,
                             parameters);
  std::vector<MessageEvent> messages;
  messages.reserve(rows.size());
  for (const auto& row : rows) {
    const auto state = std::ranges::find(state_names, row.view(9)) - state_names.begin();
    messages.push_back(
        {row.integer(0),
         row.integer(1),
         row.text(2),
         {row.text(3), row.text(4), row.text(5), row.text(6), core::Json::parse(row.view(7)),
          row.text(13), row.text(14), row.text(15), row.boolean(16)},
         core::from_unix_ms(row.integer(8)),
         {static_cast<State>(state), row.text(10), row.integer(11), core::Json::parse(row.view(12)),
          core::Json::parse(row.view(17)), row.integer(18)},
         row.integer(19),
         core::from_unix_ms(row.integer(20))});
  }
  return messages;
}

std::optional<MessageEvent> first_of(std::vector<MessageEvent> messages) {
  return messages.empty() ? std::nullopt : std::optional(std::move(messages.front()));
}

}  // namespace

std::vector<std::string> MessageEvent::photo_hashes() const {
  std::vector<std::string> hashes;
  hashes.reserve(envelope.photos.size());
  for (const auto& photo : envelope.photos) hashes.push_back(photo.hash);
  return hashes;
}

std::size_t take_in(core::Connection& db, core::Time now) {
  std::vector<core::InboxItem> items;
  db.transaction([&] {
    items = core::take_from_inbox(db, 200);
    for (const auto& [tenant, channel, envelope, received_at] : items) {
      db.query(R"(
        INSERT INTO messages
          (tenant_id, channel, group_name, external_id, sender, text, photos, received_at,
           sender_name, quoted, amends, recalls, taken_at)
        VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13) ON CONFLICT DO NOTHING)",
               {tenant, channel, envelope.group, envelope.id, envelope.sender, envelope.text,
                core::Json(envelope.photos).dump(), received_at, envelope.sender_name,
                envelope.quoted, envelope.amends, envelope.recalls, now});
    }
  });
  return items.size();
}

std::vector<MessageEvent> unrouted_messages(core::Connection& db) {
  return messages_where(db, "state IN ('received', 'reading') ORDER BY id");
}

std::vector<MessageEvent> waiting_messages(core::Connection& db, core::Time since) {
  return messages_where(
      db, "state = 'unmatched' AND awaits <> '[]' AND received_at > $1 ORDER BY tenant_id, id",
      {since});
}

std::optional<MessageEvent> find_message(core::Connection& db, core::Id tenant, core::Id id) {
  return first_of(messages_where(db, "tenant_id = $1 AND id = $2", {tenant, id}));
}

std::optional<MessageEvent> find_posted(core::Connection& db, const MessageEvent& beside,
                                        const std::string& external_id) {
  return first_of(
      messages_where(db, "(tenant_id, channel, group_name, external_id) = ($1, $2, $3, $4)",
                     {beside.tenant, beside.channel, beside.envelope.group, external_id}));
}

std::vector<MessageEvent> later_messages(core::Connection& db, const MessageEvent& message) {
  return messages_where(db,
                        "(tenant_id, channel, group_name, sender) = ($1, $2, $3, $4) AND id > $5 "
                        "ORDER BY id LIMIT 20",
                        {message.tenant, message.channel, message.envelope.group,
                         message.envelope.sender, message.id});
}

bool others_wrote_between(core::Connection& db, const MessageEvent& first,
                          const MessageEvent& last) {
  return !db.query(R"(
    SELECT FROM (SELECT * FROM messages WHERE tenant_id = $1 AND id > $2 AND id < $3 OFFSET 0) AS m
    WHERE (channel, group_name) = ($4, $5) AND sender <> $6 AND photos = '[]'
      AND coalesce(reason, '') NOT IN ('answer', 'said_no') LIMIT 1)",
                   {last.tenant, first.id, last.id, last.channel, last.envelope.group,
                    last.envelope.sender})
              .empty();
}

std::vector<MessageEvent> earlier_messages(core::Connection& db, const MessageEvent& message,
                                           core::Time since) {
  auto messages = messages_where(db,
                                 "(tenant_id, channel, group_name, sender) = ($1, $2, $3, $4) AND "
                                 "id < $5 ORDER BY id DESC LIMIT 20",
                                 {message.tenant, message.channel, message.envelope.group,
                                  message.envelope.sender, message.id});
  std::erase_if(messages, [&](const MessageEvent& one) { return one.received_at < since; });
  return messages;
}

core::Result<void> settle(core::Changes& changes, const MessageEvent& message,
                          const Outcome& outcome) {
  const auto stored = find_message(changes.db(), message.tenant, message.id);
  if (!stored || stored->version != message.version) {
    return core::fail(core::Fault::conflict, "The message has already been dealt with.");
  }
  changes.add(settle_message,
              {message.tenant, message.id, message.version, name_of(outcome.state), outcome.reason,
               core::id_or_null(outcome.case_id), core::Json(outcome.awaits).dump(),
               core::Json(outcome.decisions).dump(), core::id_or_null(outcome.unit)});
  return {};
}

}  // namespace intake
