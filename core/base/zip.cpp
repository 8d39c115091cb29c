#include "core/base/zip.hpp"

#include <memory>
#include <stdexcept>
#include <tuple>

#include <zip.h>

namespace core {
namespace {

// In memory, libzip fails only for want of it.
void require_zipped(bool succeeded) {
  if (!succeeded) throw std::runtime_error("A zip could not be written.");
}

void add_to_zip(zip_t* archive, const std::string& path, const std::string& bytes) {
  auto* source = zip_source_buffer(archive, bytes.data(), bytes.size(), 0);
  const auto index = zip_file_add(archive, path.c_str(), source, ZIP_FL_ENC_UTF_8);
  if (index < 0) zip_source_free(source);
  require_zipped(index >= 0 && zip_set_file_compression(archive, index, ZIP_CM_STORE, 0) == 0);
}

}  // namespace

std::string write_zip(const std::map<std::string, std::string>& files) {
  const std::unique_ptr<zip_source_t, void (*)(zip_source_t*)> buffer(
      zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
  std::unique_ptr<zip_t, void (*)(zip_t*)> archive(
      zip_open_from_source(buffer.get(), ZIP_TRUNCATE, nullptr), zip_discard);
  require_zipped(archive != nullptr);
  // The archive would free its source on closing.
  zip_source_keep(buffer.get());
  for (const auto& [path, bytes] : files) add_to_zip(archive.get(), path, bytes);
  require_zipped(zip_close(archive.get()) == 0);
  std::ignore = archive.release();

  zip_stat_t written;
  require_zipped(zip_source_stat(buffer.get(), &written) == 0 &&
                 zip_source_open(buffer.get()) == 0);
  std::string bytes(written.size, '\0');
  require_zipped(zip_source_read(buffer.get(), bytes.data(), bytes.size()) == std::ssize(bytes));
  return bytes;
}

}  // namespace core
