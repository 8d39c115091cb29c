#include "adapters/evidence/disk_evidence.hpp"

#include "core/base/crypto.hpp"
#include "core/base/files.hpp"

namespace adapters {

std::filesystem::path DiskEvidence::path_of(core::Id tenant, const std::string& hash) const {
  return folder_ / std::to_string(tenant) / hash.substr(0, 2) / hash;
}

core::Result<std::string> DiskEvidence::put(core::Id tenant, std::string_view bytes) {
  auto hash = core::sha256(bytes);
  // Written even if it is there: whoever put it there may have died before it was durable.
  try {
    core::write_file(path_of(tenant, hash), bytes);
  } catch (const std::system_error& failure) {
    return core::fail(core::Fault::unavailable,
                      "A photo could not be stored: " + failure.code().message() + ".");
  }
  return hash;
}

core::Result<std::string> DiskEvidence::get(core::Id tenant, const std::string& hash) const {
  auto file = core::read_file(path_of(tenant, hash));
  if (file) return file;
  return core::fail(core::Fault::unavailable,
                    "The evidence folder has no readable file " + hash + ".");
}

}  // namespace adapters
