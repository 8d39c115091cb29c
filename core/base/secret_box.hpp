#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace core {

// Encrypts credentials for the database, so that a dump or a backup of it gives none away.
class SecretBox {
 public:
  // `key` must be random, not a password: nothing here slows a guesser down.
  explicit SecretBox(std::string_view key);

  // The result is text. `place` says whose secret it is, so that it opens nowhere else.
  std::string seal(std::string_view secret, std::string_view place) const;

  // Nothing if it was sealed with another key or for another place, or has been changed.
  std::optional<std::string> open(std::string_view sealed, std::string_view place) const;

 private:
  std::array<unsigned char, 32> key_{};
};

}  // namespace core
