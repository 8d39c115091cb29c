#include "core/base/secret_box.hpp"

#include <stdexcept>

#include <sodium.h>

#include "core/base/crypto.hpp"

namespace core {
namespace {

// A sealed secret is the nonce, then the cipher text with its tag.
constexpr std::size_t nonce_bytes = crypto_aead_xchacha20poly1305_ietf_NPUBBYTES;
constexpr std::size_t added_bytes = nonce_bytes + crypto_aead_xchacha20poly1305_ietf_ABYTES;

const unsigned char* readable(std::string_view text) {
  return reinterpret_cast<const unsigned char*>(text.data());
}

unsigned char* writable(std::string& text) { return reinterpret_cast<unsigned char*>(text.data()); }

}  // namespace

SecretBox::SecretBox(std::string_view key) {
  if (sodium_init() < 0) throw std::runtime_error("libsodium could not start.");
  crypto_generichash(key_.data(), key_.size(), readable(key), key.size(), nullptr, 0);
}

std::string SecretBox::seal(std::string_view secret, std::string_view place) const {
  std::string box(secret.size() + added_bytes, '\0');
  randombytes_buf(box.data(), nonce_bytes);
  crypto_aead_xchacha20poly1305_ietf_encrypt(writable(box) + nonce_bytes, nullptr, readable(secret),
                                             secret.size(), readable(place), place.size(), nullptr,
                                             readable(box), key_.data());
  return to_base64(box);
}

std::optional<std::string> SecretBox::open(std::string_view sealed, std::string_view place) const {
  const auto box = from_base64(sealed).value_or("");
  if (box.size() < added_bytes) return std::nullopt;
  std::string secret(box.size() - added_bytes, '\0');
  if (crypto_aead_xchacha20poly1305_ietf_decrypt(
          writable(secret), nullptr, nullptr, readable(box) + nonce_bytes, box.size() - nonce_bytes,
          readable(place), place.size(), readable(box), key_.data()) != 0) {
    return std::nullopt;
  }
  return secret;
}

}  // namespace core
