#include "gateway/text.hpp"

#include <gmock/gmock.h>

namespace gateway {
namespace {

using testing::ElementsAre;

TEST(SplitText, CutsAtALineOrElseBetweenWords) {
  EXPECT_THAT(split_text("one two\nthree four", 15), ElementsAre("one two", "three four"));
  EXPECT_THAT(split_text("cont MSKU1234565 ok", 12), ElementsAre("cont", "MSKU1234565", "ok"));
  EXPECT_THAT(split_text("just fits", 9), ElementsAre("just fits"));
  EXPECT_THAT(split_text(" \n ", 9), ElementsAre());
}

TEST(SplitText, CountsAsTheServicesDoAndCutsNoLetter) {
  EXPECT_THAT(split_text("ảảảảả", 3), ElementsAre("ảảả", "ảả"));
  EXPECT_THAT(split_text("🚚🚚🚚", 5), ElementsAre("🚚🚚", "🚚"));
}

TEST(Defuse, ChangesOnlyMarksThatWouldAct) {
  EXPECT_EQ(defuse("@all [@123] ops@firm.example", "@"), "＠all [＠123] ops@firm.example");
  EXPECT_EQ(defuse("*_bold_* AB_12 a```b", "*_`"), "＊＿bold_＊ AB_12 a｀｀｀b");
}

TEST(Storable, MakesTextOfAnyBytes) {
  EXPECT_EQ(storable(std::string("ả\0\xff\xe1x", 7), 10), "ả���x");
  EXPECT_EQ(storable("ảnh", 2), "ản");
}

}  // namespace
}  // namespace gateway
