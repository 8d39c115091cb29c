// From a channel's events to the inbox, on a real database and a clock that the test moves.
#include <fmt/core.h>

#include "adapters/evidence/disk_evidence.hpp"
#include "core/base/crypto.hpp"
#include "core/mail/inbox.hpp"
#include "core/records/groups.hpp"
#include "gateway/inbound/assembler.hpp"
#include "gateway/inbound/parts.hpp"
#include "gateway/inbound/receiver.hpp"
#include "gateway/sessions/chats.hpp"
#include "tests/support/database_test.hpp"

namespace gateway {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class InboundTest : public support::DatabaseTest {
 protected:
  InboundTest() {
    EXPECT_TRUE(shared.sessions.put(tenant, "s", "http", {{"secret", "sixteen characters"}}));
    session = shared.sessions.find(tenant, "s").value();
    EXPECT_TRUE(core::put_group(*db.borrow(), tenant, {"http", "s:g"}));
  }
  ~InboundTest() override { remove_all(folder); }

  Message text(const char* id, const char* words = "", const char* sender = "driver") const {
    return {id, sender, "", clock.now(), words};
  }

  Message photo(const char* id, const char* caption = "", const char* album = "") const {
    auto message = text(id, caption);
    message.files = {{.name = id, .bytes = id}};
    message.album = album;
    return message;
  }

  void hear(const decltype(Event::what)& what, const char* chat = "g") {
    receive(shared, session, {{chat, "", what}});
  }

  // What reaches the inbox in that time, a line each.
  std::vector<std::string> after(core::Duration time) {
    clock.advance(time);
    while (assemble(shared, {})) {
    }
    std::vector<std::string> lines;
    for (const auto& item : core::take_from_inbox(*db.borrow(), 100)) {
      const auto& envelope = item.envelope;
      EXPECT_EQ(envelope.group, "s:g");
      auto& line = lines.emplace_back(fmt::format("{} '{}'", envelope.id, envelope.text));
      for (const auto& file : envelope.photos) line += " +" + file.name;
      if (!envelope.quoted.empty()) line += " quotes " + envelope.quoted;
      if (!envelope.amends.empty())
        line += (envelope.recalls ? " recalls " : " amends ") + envelope.amends;
    }
    return lines;
  }

  std::filesystem::path folder = std::filesystem::temp_directory_path() / core::new_secret();
  adapters::DiskEvidence evidence{folder};
  core::Committer committer{db.url(), clock};
  core::Outbox outbox{db, committer, clock};
  core::Bell bell;
  core::SecretBox box{"a key"};
  Shared shared{{db, committer, outbox, evidence, clock, bell, {}}, {}, box};
  Session session;
};

TEST_F(InboundTest, AnUnboundChatLeavesOnlyItsId) {
  hear(photo("1", "private"), "other");
  hear(NotUnderstood{"odd", "private"}, "other");
  EXPECT_THAT(column("SELECT group_name FROM chats"), ElementsAre("s:other"));
  EXPECT_THAT(column("SELECT text FROM chat_parts UNION SELECT body FROM channel_events"),
              IsEmpty());
  EXPECT_FALSE(exists(folder));
}

TEST_F(InboundTest, ARedeliveryCountsOnceAndALatePartAmends) {
  for (const auto* album : {"x", ""}) {
    db.query("DELETE FROM chat_parts");
    const auto first = photo("1", "bk", album);
    const auto late = photo("2", "", album);
    hear(first);
    hear(first);
    EXPECT_THAT(after(15s), ElementsAre("g/1 'bk' +1"));
    hear(late);
    hear(first);
    EXPECT_THAT(after(15s), ElementsAre("g/2 '' +2 amends g/1"));
    hear(photo("3"));
    EXPECT_THAT(after(15s), ElementsAre("g/3 '' +3"));
  }
}

TEST_F(InboundTest, AReplyNamesTheAlbumOrOurEffect) {
  hear(photo("1", "bk", "x"));
  hear(photo("2", "", "x"));
  auto reply = text("3", "that one", "office");
  reply.quoted = "2";
  hear(reply);
  EXPECT_THAT(after(1s), IsEmpty());
  EXPECT_THAT(after(14s), ElementsAre("g/1 'bk' +1 +2", "g/3 'that one' quotes g/1"));

  add_own_message(*db.borrow(), {tenant, "http", "s:g", "g"}, "4", "question/7", clock.now());
  reply.id = "5";
  reply.quoted = "4";
  hear(reply);
  EXPECT_THAT(after(0s), ElementsAre("g/5 'that one' quotes question/7"));
}

TEST_F(InboundTest, AnEditChangesWhatWaitsAndAmendsWhatHasGone) {
  const auto edit = [&](const char* words) {
    return Edit{{.id = "1", .text = words}, clock.now()};
  };
  hear(photo("1", "wrong", "x"));
  hear(photo("2", "seal", "x"));
  const auto stale = edit("right");
  hear(stale);
  EXPECT_THAT(after(15s), ElementsAre("g/1 'right\nseal' +1 +2"));
  hear(edit("right"));
  EXPECT_THAT(after(1s), IsEmpty());
  hear(edit("better"));
  hear(edit("better"));
  hear(stale);
  EXPECT_THAT(after(1s), ElementsAre(testing::EndsWith(" 'better\nseal' amends g/1")));
}

TEST_F(InboundTest, AnEditOrARecallMayOvertakeItsMessage) {
  hear(Edit{{.id = "1", .text = "right"}, clock.now()});
  hear(Recall{"2"});
  hear(text("1", "wrong"));
  hear(photo("2"));
  EXPECT_THAT(after(15s), ElementsAre("g/1 'right'"));
}

TEST_F(InboundTest, ARecallDropsWhatWaitsAndAmendsWhatHasGone) {
  hear(photo("1", "", "x"));
  hear(photo("2", "", "x"));
  hear(Recall{"1"});
  EXPECT_THAT(after(15s), ElementsAre("g/2 '' +2"));
  hear(Recall{"2"});
  hear(Recall{"2"});
  EXPECT_THAT(after(0s), ElementsAre("g/2#recall '' recalls g/2"));
}

TEST_F(InboundTest, AStragglerFollowsItsAlbumAndHoldsNothingUp) {
  auto slow = photo("1", "", "x");
  slow.files = {{"1", "a source"}};
  hear(slow);
  hear(photo("2", "bk", "x"));
  EXPECT_THAT(after(74s), IsEmpty());
  EXPECT_THAT(after(1s), ElementsAre("g/2 'bk' +2"));
  hear(text("3", "done"));
  EXPECT_THAT(after(0s), ElementsAre("g/3 'done'"));
  db.query("UPDATE chat_parts SET file = 'stored', look_at = $1 WHERE file = 'wanted'",
           {clock.now()});
  EXPECT_THAT(after(0s), ElementsAre("g/1 '' +1 amends g/2"));
}

TEST_F(InboundTest, ALostPhotoIsAskedForOnceAndTheRestGoesOn) {
  auto lost = photo("1", "", "x");
  lost.files = {{.lost = "It has expired."}};
  hear(lost);
  hear(lost);
  hear(photo("2", "", "x"));
  EXPECT_THAT(after(15s), ElementsAre("g/1 '' +2"));
  EXPECT_THAT(column("SELECT payload ->> 'quote' FROM outbox"), ElementsAre("g/1"));
  EXPECT_THAT(column("SELECT problem FROM channel_events"), ElementsAre("It has expired."));
}

TEST_F(InboundTest, AChatThatMovesKeepsItsGroupThoughItsMessageIdsStartAgain) {
  hear(text("1", "before"));
  hear(Move{"h"});
  hear(Move{"i"}, "h");
  hear(Move{"h"});
  hear(text("1", "after"), "i");
  EXPECT_THAT(after(0s), ElementsAre("g/1 'before'", "i/1 'after'"));
  EXPECT_EQ(current_chat(*db.borrow(), session, "g"), "i");
  EXPECT_EQ(message_to_quote(*db.borrow(), {tenant, "http", "s:g", "i"}, "g/1"), "");
}

TEST_F(InboundTest, ALongFailureIsOneIncidentAndThenAGap) {
  const auto incidents = [&] {
    return column("SELECT cause FROM incidents WHERE resolved_at IS NULL");
  };
  hear(Status{true, false, "", ""}, "");
  for (int minutes = 0; minutes < 8; ++minutes) {
    hear(Status{false, false, "No network.", ""}, "");
    EXPECT_EQ(incidents().size(), minutes < 5 ? 0 : 1);
    clock.advance(1min);
  }
  EXPECT_THAT(incidents(), ElementsAre(HasSubstr("s has stopped working: No network.")));
  hear(Status{true, false, "", ""}, "");
  EXPECT_THAT(incidents(), IsEmpty());
  EXPECT_THAT(column("SELECT ended_at - began_at || ' ' || cause FROM channel_gaps"),
              ElementsAre("00:08:00 No network."));
}

TEST_F(InboundTest, ASecretIsInNeitherTheDatabaseNorAnError) {
  EXPECT_THAT(column("SELECT FROM channel_sessions s WHERE s::text LIKE '%sixteen%'"), IsEmpty());
  const auto trouble = attempt(
      session, [] { throw Trouble(Trouble::Kind::refused, "Bad key sixteen characters."); });
  EXPECT_STREQ(trouble.value().what(), "Bad key [hidden].");

  const core::SecretBox another("another key");
  const auto unreadable = Sessions(db, another).find(tenant, "s").value();
  EXPECT_THAT(attempt(unreadable, [] { FAIL(); }).value().what(), HasSubstr("another secret key"));
}

}  // namespace
}  // namespace gateway
