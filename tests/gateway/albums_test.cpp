#include "gateway/inbound/albums.hpp"

#include <gmock/gmock.h>

namespace gateway {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::IsEmpty;

class AlbumsTest : public testing::Test {
 protected:
  static core::Time at(core::Duration after) { return core::Time(1000h + after); }

  // It arrives as it is sent.
  Part& text(const char* key, core::Duration sent) {
    parts.push_back({.id = std::ssize(parts),
                     .key = key,
                     .text = key,
                     .sent_at = at(sent),
                     .arrived_at = at(sent)});
    return parts.back();
  }

  Part& photo(const char* key, core::Duration sent, const char* album = "") {
    auto& part = text(key, sent);
    part.text.clear();
    part.album = album;
    part.file = Part::FileState::stored;
    return part;
  }

  // The keys of each batch that may go.
  std::vector<std::string> ready(core::Duration now) {
    assembly.now = at(now);
    std::vector<std::string> batches;
    for (const auto& batch : close_albums(parts, assembly).ready) {
      auto& keys = batches.emplace_back();
      for (const auto& part : batch) keys += part.key;
    }
    return batches;
  }

  std::vector<Part> parts;
  Assembly assembly{{}, {}, 15s, 60s};
};

TEST_F(AlbumsTest, PartsElevenSecondsApartAreOneAlbum) {
  for (const auto* album : {"", "an id"}) {
    parts.clear();
    photo("a", 0s, album);
    photo("b", 11s, album);
    photo("c", 22s, album);
    EXPECT_THAT(ready(36s), IsEmpty());
    EXPECT_EQ(close_albums(parts, assembly).look_again, at(37s));
    EXPECT_THAT(ready(37s), ElementsAre("abc"));
  }
}

TEST_F(AlbumsTest, AnAlbumWithACountGoesOnceItIsWholeAndCaptionedInItsOwnOrder) {
  photo("b", 0s, "x").place = 1;
  parts.back().album_size = 2;
  EXPECT_THAT(ready(1s), IsEmpty());
  photo("a", 1s, "x").album_size = 2;
  EXPECT_THAT(ready(1s), IsEmpty());
  text("1", 2s);
  EXPECT_THAT(ready(2s), ElementsAre("ab1"));
}

TEST_F(AlbumsTest, ABacklogIsDividedByWhenItWasSent) {
  photo("c", 60s).arrived_at = at(1h);
  photo("a", 0s).arrived_at = at(1h);
  photo("b", 2s).arrived_at = at(1h);
  EXPECT_THAT(ready(2h), ElementsAre("ab", "c"));
}

TEST_F(AlbumsTest, InterleavedAlbumsStayApart) {
  photo("a", 0s, "x");
  photo("c", 1s, "y");
  photo("b", 2s, "x");
  EXPECT_THAT(ready(1h), ElementsAre("ab", "c"));
}

TEST_F(AlbumsTest, TheNextTextCaptionsAnAlbumAndEndsIt) {
  photo("a", 0s);
  text("1", 3s);
  photo("b", 6s);
  text("2", 9s);
  text("3", 10s);
  EXPECT_THAT(ready(1h), ElementsAre("a1", "b2", "3"));
}

TEST_F(AlbumsTest, ASenderWhoWritesFirstDoesNotCaptionTheAlbumBefore) {
  photo("a", 2s);
  text("2", 5s);
  photo("b", 7s);
  text("3", 9s);
  assembly.text_before = at(0s);
  EXPECT_THAT(ready(1h), ElementsAre("a", "2", "b", "3"));
}

TEST_F(AlbumsTest, AReplyIsNoCaptionAndWaitsItsTurn) {
  photo("a", 0s);
  text("1", 1s).quoted = "elsewhere";
  EXPECT_THAT(ready(2s), IsEmpty());
  EXPECT_THAT(ready(15s), ElementsAre("a", "1"));
}

TEST_F(AlbumsTest, AReplyWaitsForTheAlbumThatItQuotesButNotForEver) {
  text("1", 0s).awaits_quoted = true;
  EXPECT_THAT(ready(59s), IsEmpty());
  EXPECT_THAT(ready(60s), ElementsAre("1"));
}

TEST_F(AlbumsTest, AStalledDownloadHoldsItsSenderUpOnlySoLong) {
  photo("a", 0s).file = Part::FileState::wanted;
  photo("b", 30s);
  photo("c", 31s).file = Part::FileState::wanted;
  text("1", 50s);
  EXPECT_THAT(ready(105s), IsEmpty());
  EXPECT_THAT(ready(106s), ElementsAre("bc", "1"));
}

TEST_F(AlbumsTest, ARestartGivesTheChannelTimeToRedeliver) {
  photo("a", 0s, "x");
  assembly.started_at = at(1h);
  EXPECT_THAT(ready(1h + 14s), IsEmpty());
  EXPECT_THAT(ready(1h + 15s), ElementsAre("a"));
}

TEST(Captions, NoneIsLostOrRepeated) {
  EXPECT_EQ(join_captions({"", "bk 1", " ", "seal 2", "bk 1 "}), "bk 1\nseal 2");
}

}  // namespace
}  // namespace gateway
