#include "gateway/inbound/parts.hpp"

#include <fmt/core.h>

#include "core/base/crypto.hpp"
#include "gateway/inbound/albums.hpp"

namespace gateway {
namespace {

// The first part of a message.
struct Original {
  core::Id id;
  std::string text;
  std::string file_mark;
  core::Time edited_at;
  // Empty if it is in no envelope: it still waits, or it was dropped.
  std::string envelope;
};

// Locked, so that the assembler takes it either before a change or after.
std::optional<Original> lock_original(core::Connection& db, const Place& place,
                                      const std::string& id) {
  const auto rows = db.query(R"(
    SELECT id, text, file_mark, unix_ms(edited_at), envelope FROM chat_parts
    WHERE (tenant_id, group_name, key) = ($1, $2, $3) FOR UPDATE)",
                             {place.tenant, place.group, place.key_of(id)});
  if (rows.empty()) return std::nullopt;
  const auto& row = rows.front();
  return Original{row.integer(0), row.text(1), row.text(2), core::from_unix_ms(row.integer(3)),
                  row.text(4)};
}

// A part that has gone as soon as it is written.
void add_settled_part(core::Connection& db, const Place& place, const std::string& id,
                      const std::optional<std::string>& envelope, core::Time now) {
  db.query(
      R"(
    INSERT INTO chat_parts
      (tenant_id, channel, group_name, key, chat, message, envelope, sent_at, arrived_at, fetch_at)
    VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $8, $8) ON CONFLICT DO NOTHING)",
      {place.tenant, place.channel, place.group, place.key_of(id), place.chat, id, envelope, now});
}

// An edit that has overtaken its message waits for `add_message` to find it.
void keep_early_edit(core::Connection& db, const Place& place, const Edit& edit, core::Time now) {
  const auto id = edit.message.id + "#early-edit";
  add_settled_part(db, place, id, std::nullopt, now);
  db.query(R"(
    UPDATE chat_parts SET text = $4, edited_at = $5
    WHERE (tenant_id, group_name, key) = ($1, $2, $3) AND coalesce(edited_at <= $5, true))",
           {place.tenant, place.group, place.key_of(id), edit.message.text, edit.edited_at});
}

struct Amendment {
  std::string key_suffix;
  core::Time made_at;
  std::string text{};
  File file{};
  bool recalls = false;
};

void add_amendment(core::Connection& db, const Original& original, const Amendment& amendment,
                   core::Time now) {
  db.query(R"(
    INSERT INTO chat_parts
      (tenant_id, channel, group_name, key, chat, message, sender, sender_name, envelope, text,
       recalls, file, file_name, file_source, sent_at, edited_at, arrived_at, fetch_at, look_at)
    SELECT tenant_id, channel, group_name, key || $2, chat, message, sender, sender_name, envelope,
           $3, $4, CASE $6 WHEN '' THEN 'none' ELSE 'wanted' END, $5, $6, $7, $7, $8, $8, $8
    FROM chat_parts WHERE id = $1 AND sender <> '' ON CONFLICT DO NOTHING)",
           {original.id, amendment.key_suffix, amendment.text, amendment.recalls,
            amendment.file.name, amendment.file.source, amendment.made_at, now});
}

// The captions of an envelope and its late parts, as they now stand.
std::string present_text(core::Connection& db, const Place& place, const std::string& envelope) {
  const auto rows = db.query(R"(
    SELECT text FROM chat_parts
    WHERE (tenant_id, group_name, envelope) = ($1, $2, $3) AND key = chat || '/' || message
    ORDER BY file = 'none', place, sent_at, id)",
                             {place.tenant, place.group, envelope});
  std::vector<std::string> captions;
  captions.reserve(rows.size());
  for (const auto& row : rows) captions.push_back(row.text(0));
  return join_captions(captions);
}

const char* state_of(const File& file) {
  if (!file.lost.empty()) return "lost";
  if (file.bytes) return "stored";
  return file.source.empty() ? "none" : "wanted";
}

}  // namespace

void add_message(core::Connection& db, const Place& place, const Message& message,
                 const std::vector<std::string>& hashes, core::Time now) {
  const File no_file;
  for (std::size_t i = 0; i < std::max<std::size_t>(message.files.size(), 1); ++i) {
    const auto& file = message.files.empty() ? no_file : message.files[i];
    const auto key = place.key_of(message.id) + (i == 0 ? "" : fmt::format("#{}", i + 1));
    db.query(R"(
      INSERT INTO chat_parts
        (tenant_id, channel, group_name, key, chat, message, sender, sender_name, text, quoted,
         album, album_size, place, sent_at, file, file_name, file_source, file_mark, hash,
         arrived_at, fetch_at, look_at)
      VALUES ($1, $2, $3, $4, $5, $6, $7, $8,
              coalesce((SELECT text FROM chat_parts
                        WHERE (tenant_id, group_name, key) = ($1, $3, $4 || '#early-edit')), $9),
              $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $20, $20, $20)
      ON CONFLICT DO NOTHING)",
             {place.tenant,
              place.channel,
              place.group,
              key,
              place.chat,
              message.id,
              message.sender,
              message.sender_name,
              i == 0 ? message.text : "",
              message.quoted.empty() ? "" : place.key_of(message.quoted),
              message.album,
              message.album_size,
              message.place,
              message.sent_at,
              state_of(file),
              file.name,
              file.source,
              file.mark,
              i < hashes.size() ? hashes[i] : "",
              now});
  }
}

void edit_message(core::Connection& db, const Place& place, const Edit& edit, core::Time now) {
  const auto& message = edit.message;
  const auto original = lock_original(db, place, message.id);

  if (!original) return keep_early_edit(db, place, edit, now);
  if (edit.edited_at < original->edited_at) return;
  const bool has_new_file = !message.files.empty() && message.files[0].mark != original->file_mark;
  const auto file = has_new_file ? message.files[0] : File{.mark = original->file_mark};
  db.query("UPDATE chat_parts SET text = $2, edited_at = $3, file_mark = $4 WHERE id = $1",
           {original->id, message.text, edit.edited_at, file.mark});
  if (!has_new_file && message.text == original->text) return;

  if (!original->envelope.empty()) {
    const auto suffix = fmt::format("#edit-{}-{:.8}", core::unix_ms(edit.edited_at),
                                    core::sha256(message.text + file.mark));
    add_amendment(db, *original,
                  {suffix, edit.edited_at, present_text(db, place, original->envelope), file}, now);
  } else if (has_new_file) {
    db.query(R"(
      UPDATE chat_parts
      SET file = 'wanted', file_name = $2, file_source = $3, attempts = 0, fetch_at = $4, look_at = $4
      WHERE id = $1)",
             {original->id, file.name, file.source, now});
  }
}

void recall_message(core::Connection& db, const Place& place, const std::string& id,
                    core::Time now) {
  // If the recall has overtaken its message, that will be dropped as a repeat of this.
  add_settled_part(db, place, id, std::nullopt, now);
  const auto original = lock_original(db, place, id).value();
  // No edit is later than this, so none brings the text back.
  db.query("UPDATE chat_parts SET text = '', edited_at = '9999-01-01' WHERE id = $1",
           {original.id});
  db.query(R"(
    UPDATE chat_parts SET look_at = NULL, file = 'none'
    WHERE (tenant_id, group_name, chat, message) = ($1, $2, $3, $4) AND look_at IS NOT NULL
      AND NOT recalls)",
           {place.tenant, place.group, place.chat, id});
  if (original.envelope.empty()) return;
  add_amendment(db, original, {.key_suffix = "#recall", .made_at = now, .recalls = true}, now);
}

void add_own_message(core::Connection& db, const Place& place, const std::string& id,
                     const std::string& effect_key, core::Time now) {
  add_settled_part(db, place, id, effect_key, now);
}

std::string message_to_quote(core::Connection& db, const Place& place,
                             const std::string& envelope) {
  const auto rows = db.query(R"(
    SELECT message FROM chat_parts
    WHERE (tenant_id, group_name, chat) = ($1, $2, $3) AND (key = $4 OR envelope = $4)
    ORDER BY key <> $4, id LIMIT 1)",
                             {place.tenant, place.group, place.chat, envelope});
  return rows.empty() ? "" : rows.front().text(0);
}

}  // namespace gateway
