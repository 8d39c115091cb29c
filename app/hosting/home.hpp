#pragma once

#include <filesystem>
#include <stdexcept>
#include <type_traits>

#include "core/base/result.hpp"

namespace app {

// The folder that holds the running program.
inline std::filesystem::path home() {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path();
}

// A file or folder that ships with the program.
inline std::filesystem::path shipped(const std::filesystem::path& name) {
  return home() / "share" / name;
}

// For start-up and commands, where all that can be done about a failure is to print it and stop.
template <class T>
T or_throw(core::Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

}  // namespace app
