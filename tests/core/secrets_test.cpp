#include <gtest/gtest.h>

#include "core/base/crypto.hpp"
#include "core/base/secret_box.hpp"

namespace core {
namespace {

TEST(SecretBox, OpensOnlyWithItsKeyInItsPlaceAndUnchanged) {
  const SecretBox box("one key");
  auto sealed = box.seal("a token", "here");
  EXPECT_EQ(box.open(sealed, "here"), "a token");
  EXPECT_NE(box.seal("a token", "here"), sealed);
  EXPECT_FALSE(from_base64(sealed).value().contains("a token"));
  EXPECT_FALSE(box.open(sealed, "there"));
  EXPECT_FALSE(SecretBox("another key").open(sealed, "here"));
  EXPECT_FALSE(box.open("", "here"));
  sealed[40] = sealed[40] == 'A' ? 'B' : 'A';
  EXPECT_FALSE(box.open(sealed, "here"));
}

TEST(Crypto, AgreesWithTheRfcs) {
  EXPECT_EQ(hmac_sha256("Jefe", "what do ya want for nothing?"),
            "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843");
  EXPECT_EQ(to_base64("fooba"), "Zm9vYmE=");
  EXPECT_EQ(from_base64("Zm9vYmE="), "fooba");
  EXPECT_EQ(from_base64(""), "");
  EXPECT_FALSE(from_base64("Zm9v!mE="));
}

}  // namespace
}  // namespace core
