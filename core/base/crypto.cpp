#include "core/base/crypto.hpp"

#include <array>
#include <memory>
#include <span>
#include <vector>

#include <openssl/hmac.h>
#include <openssl/pem.h>
#include <openssl/sha.h>
#include <sodium.h>

namespace core {
namespace {

const unsigned char* unsigned_bytes(std::string_view bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.data());
}

std::string to_hex(std::span<const unsigned char> bytes) {
  std::string hex(bytes.size() * 2, '\0');
  sodium_bin2hex(hex.data(), hex.size() + 1, bytes.data(), bytes.size());
  return hex;
}

}  // namespace

// OpenSSL's uses the processor's SHA instructions, which matters for photos.
std::string sha256(std::string_view bytes) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256(unsigned_bytes(bytes), bytes.size(), digest.data());
  return to_hex(digest);
}

std::string hmac_sha256(std::string_view key, std::string_view bytes) {
  const auto raw = raw_hmac_sha256(key, bytes);
  return to_hex({unsigned_bytes(raw), raw.size()});
}

std::string raw_hmac_sha256(std::string_view key, std::string_view bytes) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  HMAC(EVP_sha256(), key.data(), static_cast<int>(key.size()), unsigned_bytes(bytes), bytes.size(),
       digest.data(), nullptr);
  return {digest.begin(), digest.end()};
}

std::optional<std::string> sign_rs256(std::string_view key, std::string_view bytes) {
  const std::unique_ptr<BIO, decltype(&BIO_free)> pem(
      BIO_new_mem_buf(key.data(), static_cast<int>(key.size())), BIO_free);
  // OpenSSL would otherwise ask the terminal for an encrypted key's password.
  const auto no_password = [](char*, int, int, void*) { return -1; };
  const std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)> rsa(
      PEM_read_bio_PrivateKey(pem.get(), nullptr, no_password, nullptr), EVP_PKEY_free);
  if (!rsa || EVP_PKEY_is_a(rsa.get(), "RSA") != 1) return std::nullopt;
  const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> signer(EVP_MD_CTX_new(),
                                                                       EVP_MD_CTX_free);
  std::size_t size = EVP_PKEY_get_size(rsa.get());
  std::vector<unsigned char> signature(size);
  if (EVP_DigestSignInit(signer.get(), nullptr, EVP_sha256(), nullptr, rsa.get()) != 1 ||
      EVP_DigestSign(signer.get(), signature.data(), &size, unsigned_bytes(bytes), bytes.size()) !=
          1) {
    return std::nullopt;
  }
  return std::string(signature.begin(), signature.end());
}

bool same_secret(std::string_view one, std::string_view other) {
  return one.size() == other.size() && sodium_memcmp(one.data(), other.data(), one.size()) == 0;
}

std::string to_base64(std::string_view bytes) {
  std::string text(sodium_base64_encoded_len(bytes.size(), sodium_base64_VARIANT_ORIGINAL), '\0');
  sodium_bin2base64(text.data(), text.size(), unsigned_bytes(bytes), bytes.size(),
                    sodium_base64_VARIANT_ORIGINAL);
  text.pop_back();
  return text;
}

std::optional<std::string> from_base64(std::string_view text) {
  std::string bytes(text.size() / 4 * 3, '\0');
  std::size_t size = 0;
  if (sodium_base642bin(reinterpret_cast<unsigned char*>(bytes.data()), bytes.size(), text.data(),
                        text.size(), "\r\n", &size, nullptr, sodium_base64_VARIANT_ORIGINAL) != 0) {
    return std::nullopt;
  }
  bytes.resize(size);
  return bytes;
}

std::string new_secret() {
  std::array<unsigned char, 24> bytes{};
  randombytes_buf(bytes.data(), bytes.size());
  return to_hex(bytes);
}

}  // namespace core
