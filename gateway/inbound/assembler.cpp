#include "gateway/inbound/assembler.hpp"

#include <algorithm>

#include "core/db/locks.hpp"
#include "gateway/inbound/albums.hpp"

namespace gateway {
namespace {

// One sender's parts in one group.
class SenderLine {
 public:
  SenderLine(core::Connection& db, const core::Row& row)
      : db_(db),
        tenant_(row.integer(0)),
        channel_(row.text(1)),
        group_(row.text(2)),
        sender_(row.text(3)) {}

  // Returns whether anything went to the inbox.
  bool assemble(Assembly assembly) {
    const auto parts = lock_waiting();
    if (parts.empty()) return false;
    assembly.text_before = text_before(std::ranges::min(parts, {}, &Part::sent_at).sent_at);
    const auto closing = close_albums(parts, assembly);
    for (const auto& batch : closing.ready) hand_over(batch);
    db_.query("UPDATE chat_parts SET look_at = $2 WHERE id = ANY($1) AND look_at <> $2",
              {ids_of(parts), closing.look_again});
    return !closing.ready.empty();
  }

 private:
  static std::vector<core::Id> ids_of(const std::vector<Part>& parts) {
    std::vector<core::Id> ids(parts.size());
    std::ranges::transform(parts, ids.begin(), &Part::id);
    return ids;
  }

  std::vector<Part> lock_waiting() {
    const auto rows = db_.query(R"(
      SELECT id, key, text, sender_name, quoted, album, album_size, place, unix_ms(sent_at),
             unix_ms(arrived_at), array_position('{none,wanted,stored,lost}', file) - 1, hash,
             file_name, unix_ms(fetch_at), envelope, recalls,
             quoted <> '' AND (
               SELECT q.look_at IS NOT NULL AND q.envelope IS NULL AND q.sender <> $3
               FROM chat_parts q WHERE (q.tenant_id, q.group_name, q.key) = ($1, $2, p.quoted))
      FROM chat_parts p
      WHERE (tenant_id, group_name, sender) = ($1, $2, $3) AND look_at IS NOT NULL
      ORDER BY id FOR UPDATE)",
                                {tenant_, group_, sender_});
    std::vector<Part> parts;
    parts.reserve(rows.size());
    for (const auto& row : rows) {
      parts.push_back({row.integer(0),
                       row.text(1),
                       row.text(2),
                       row.text(3),
                       row.text(4),
                       row.text(5),
                       static_cast<std::size_t>(row.integer(6)),
                       row.integer(7),
                       core::from_unix_ms(row.integer(8)),
                       core::from_unix_ms(row.integer(9)),
                       static_cast<Part::FileState>(row.integer(10)),
                       {row.text(11), row.text(12)},
                       core::from_unix_ms(row.integer(13)),
                       row.text(14),
                       row.boolean(15),
                       row.boolean(16)});
    }
    return parts;
  }

  std::optional<core::Time> text_before(core::Time moment) {
    const auto rows = db_.query(R"(
      SELECT unix_ms(sent_at), file = 'none' AND key = envelope FROM chat_parts
      WHERE (tenant_id, group_name, sender) = ($1, $2, $3) AND envelope IS NOT NULL AND sent_at <= $4
      ORDER BY sent_at DESC, id DESC LIMIT 1)",
                                {tenant_, group_, sender_, moment});
    if (rows.empty() || !rows.front().boolean(1)) return std::nullopt;
    return core::from_unix_ms(rows.front().integer(0));
  }

  // The envelope that went without this batch, or "". With no album id, that is the one of the
  // sender's nearest message, if it was a photo with none either.
  std::string envelope_missed_by(const Batch& batch) {
    const auto& first = batch.front();
    if (!first.amends.empty() || first.file == Part::FileState::none) return first.amends;
    const auto rows = first.album.empty()
                          ? db_.query(R"(
      SELECT CASE WHEN file <> 'none' AND album = '' AND $7 IN ('', quoted) THEN envelope END
      FROM chat_parts
      WHERE (tenant_id, group_name, sender) = ($1, $2, $3) AND envelope IS NOT NULL
        AND sent_at BETWEEN $4 AND $5 AND NOT recalls
      ORDER BY abs(unix_ms(sent_at) - $6), id DESC LIMIT 1)",
                                      {tenant_, group_, sender_, first.sent_at - album_gap,
                                       batch.back().sent_at + album_gap,
                                       core::unix_ms(first.sent_at), first.quoted})
                          : db_.query(R"(
      SELECT envelope FROM chat_parts
      WHERE (tenant_id, group_name, sender, album) = ($1, $2, $3, $4) AND envelope IS NOT NULL
        AND album <> '' LIMIT 1)",
                                      {tenant_, group_, sender_, first.album});
    return rows.empty() ? "" : rows.front().text(0);
  }

  std::string envelope_of(const std::string& key) {
    const auto rows = db_.query(R"(
      SELECT envelope FROM chat_parts
      WHERE (tenant_id, group_name, key) = ($1, $2, $3) AND envelope IS NOT NULL)",
                                {tenant_, group_, key});
    return rows.empty() ? key : rows.front().text(0);
  }

  void hand_over(const Batch& batch) {
    core::Envelope envelope{group_, "", sender_, "", {}};
    std::vector<std::string> captions;
    for (const auto& part : batch) {
      captions.push_back(part.text);
      if (envelope.id.empty() && part.file != Part::FileState::wanted) envelope.id = part.key;
      if (envelope.sender_name.empty()) envelope.sender_name = part.sender_name;
      if (envelope.quoted.empty() && !part.quoted.empty())
        envelope.quoted = envelope_of(part.quoted);
      if (part.file == Part::FileState::stored) envelope.photos.push_back(part.attachment);
    }
    envelope.text = join_captions(captions);
    envelope.amends = envelope_missed_by(batch);
    envelope.recalls = batch.front().recalls;

    // An edit that only removes a caption says something too. Lost photos alone do not.
    const bool says_something = !envelope.text.empty() || !envelope.photos.empty() ||
                                batch.front().file == Part::FileState::none;
    auto album_id = envelope.amends;
    if (says_something) {
      core::add_to_inbox(db_, {tenant_, channel_, envelope, batch.front().sent_at});
      if (album_id.empty()) album_id = envelope.id;
    }
    db_.query(R"(
      UPDATE chat_parts
      SET envelope = nullif($2, ''), look_at = CASE file WHEN 'wanted' THEN look_at END
      WHERE id = ANY($1))",
              {ids_of(batch), album_id});
  }

  core::Connection& db_;
  core::Id tenant_;
  std::string channel_;
  std::string group_;
  std::string sender_;
};

}  // namespace

bool assemble(Shared& shared, core::Time started_at) {
  const auto& settings = shared.settings;
  const Assembly assembly{shared.clock.now(), started_at, settings.quiet, settings.download_wait};
  const auto db = shared.db.borrow();
  const auto due = db->query(R"(
    SELECT tenant_id, channel, group_name, sender
    FROM (SELECT * FROM chat_parts WHERE look_at <= $1 ORDER BY look_at LIMIT 200) part
    GROUP BY 1, 2, 3, 4 ORDER BY min(id))",
                             {assembly.now});
  if (due.empty()) return false;
  bool is_ours = false;
  bool handed_over = false;
  db->transaction([&] {
    is_ours = core::try_lock(*db, "assembly");
    if (!is_ours) return;
    for (const auto& row : due) handed_over |= SenderLine(*db, row).assemble(assembly);
  });
  if (handed_over) shared.inbox_bell.ring();
  return is_ours;
}

}  // namespace gateway
