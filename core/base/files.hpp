#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

#include "core/base/result.hpp"

namespace core {

// An open file, closed with its owner.
class Descriptor {
 public:
  // Takes the flags of open(2) and adds O_CLOEXEC. A new file is private. Throws system_error.
  Descriptor(const std::filesystem::path& path, int flags);
  // Takes over what a system call has returned. Throws system_error for -1.
  explicit Descriptor(int number);
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&&) = delete;
  ~Descriptor();

  int number() const { return number_; }

 private:
  int number_;
};

Result<std::string> read_file(const std::filesystem::path& path);

// Makes a private file, and its folders, that a power cut leaves either whole or absent. Throws
// system_error.
void write_file(const std::filesystem::path& path, std::string_view bytes);

// Throws system_error, naming `what`, if a system call returned -1.
void check_call(long result, const std::string& what);

}  // namespace core
