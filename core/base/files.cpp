#include "core/base/files.hpp"

#include <fstream>
#include <system_error>

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include "core/base/crypto.hpp"

namespace core {
namespace {

void sync_folder(const std::filesystem::path& folder) {
  check_call(fsync(Descriptor(folder, O_RDONLY | O_DIRECTORY).number()), folder);
}

void make_folder(const std::filesystem::path& folder) {
  if (exists(folder)) return;
  make_folder(folder.parent_path());
  create_directory(folder);
  sync_folder(folder.parent_path());
}

}  // namespace

void check_call(long result, const std::string& what) {
  if (result == -1) throw std::system_error(errno, std::generic_category(), what);
}

Descriptor::Descriptor(const std::filesystem::path& path, int flags)
    : number_(open(path.c_str(), flags | O_CLOEXEC, 0600)) {
  check_call(number_, path);
}

Descriptor::Descriptor(int number) : number_(number) { check_call(number, "opening a descriptor"); }

Descriptor::~Descriptor() {
  if (number_ != -1) close(number_);
}

Result<std::string> read_file(const std::filesystem::path& path) {
  std::error_code error;
  const auto size = file_size(path, error);
  std::string bytes(error ? 0 : size, '\0');
  if (!error && !std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
    error.assign(errno, std::generic_category());
  }
  if (error) return fail(Fault::not_found, fmt::format("{}: {}", path.string(), error.message()));
  return bytes;
}

void write_file(const std::filesystem::path& path, std::string_view bytes) {
  const auto folder = absolute(path).parent_path();
  make_folder(folder);
  const auto draft = folder / ("." + new_secret());
  try {
    const Descriptor file(draft, O_WRONLY | O_CREAT | O_EXCL);
    while (!bytes.empty()) {
      const auto written = write(file.number(), bytes.data(), bytes.size());
      check_call(written, path);
      bytes.remove_prefix(written);
    }
    check_call(fsync(file.number()), path);
    rename(draft, path);
  } catch (...) {
    unlink(draft.c_str());
    throw;
  }
  sync_folder(folder);
}

}  // namespace core
