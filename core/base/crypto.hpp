#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace core {

// In lower-case hex.
std::string sha256(std::string_view bytes);
std::string hmac_sha256(std::string_view key, std::string_view bytes);
// The same, as bytes.
std::string raw_hmac_sha256(std::string_view key, std::string_view bytes);

// RSASSA-PKCS1-v1_5 over SHA-256, as bytes. Nothing unless the key is an RSA private key in PEM.
std::optional<std::string> sign_rs256(std::string_view key, std::string_view bytes);

// Takes as long wherever the two differ, so that a signature cannot be guessed by timing.
bool same_secret(std::string_view one, std::string_view other);

std::string to_base64(std::string_view bytes);
std::optional<std::string> from_base64(std::string_view text);

// 192 random bits, in lower-case hex.
std::string new_secret();

}  // namespace core
