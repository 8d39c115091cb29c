#include "core/http/addresses.hpp"

#include <gtest/gtest.h>

namespace core {
namespace {

TEST(Addresses, OnlyThoseOnTheInternetArePublic) {
  for (const auto* address :
       {"8.8.8.8", "172.32.0.1", "100.128.0.1", "223.255.255.255", "2606:4700::1"}) {
    EXPECT_TRUE(is_public_address(address)) << address;
  }
  for (const auto* address :
       {"127.0.0.1", "0.0.0.0", "10.1.2.3", "172.31.255.255", "192.168.1.1", "169.254.1.1",
        "100.64.0.1", "224.0.0.1", "255.255.255.255", "::1", "::", "fe80::1", "fd00::1",
        "::ffff:10.0.0.1", "64:ff9b::a00:1", "2002:a00:1::", "example.com", ""}) {
    EXPECT_FALSE(is_public_address(address)) << address;
  }
}

TEST(Addresses, AHostLiesWithinADomainOnlyAtADot) {
  const auto is_ours = [](const char* url) {
    return is_within(origin_of(url).value_or(Origin()).host, {"media.example"});
  };
  EXPECT_TRUE(is_ours("https://media.example/a"));
  EXPECT_TRUE(is_ours("http://F1.Media.Example:8080/a"));
  for (const auto* url :
       {"https://notmedia.example/", "https://media.example.other.example/",
        "https://media.example@other.example/", "https://other.example/.media.example",
        "https://other.example#.media.example", "media.example/a", ""}) {
    EXPECT_FALSE(is_ours(url)) << url;
  }
}

TEST(Addresses, PlainHttpNeedsATrustedHost) {
  const Network network{{"bridge.example"}};
  EXPECT_TRUE(network.check_web_url("https://other.example/send"));
  EXPECT_TRUE(network.check_web_url("http://bridge.example:9000/send"));
  EXPECT_FALSE(network.check_web_url("http://other.example/send"));
  EXPECT_FALSE(network.check_web_url("http://sub.bridge.example/send"));
  EXPECT_FALSE(network.check_web_url("ftp://bridge.example/send"));
}

}  // namespace
}  // namespace core
