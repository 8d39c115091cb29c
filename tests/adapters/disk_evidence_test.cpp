#include "adapters/evidence/disk_evidence.hpp"

#include <gmock/gmock.h>

#include "core/base/crypto.hpp"

namespace adapters {
namespace {

TEST(DiskEvidence, KeepsEachTenantsFilesByHash) {
  const auto folder = std::filesystem::temp_directory_path() / core::new_secret();
  DiskEvidence store(folder);
  const auto hash = store.put(1, "abc").value();
  EXPECT_EQ(hash, "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  EXPECT_EQ(store.put(1, "abc").value(), hash);
  EXPECT_EQ(store.get(1, hash).value(), "abc");
  EXPECT_FALSE(store.get(2, hash));
  remove_all(folder);
}

TEST(DiskEvidence, SaysSoWhenAFileIsNotStored) {
  EXPECT_EQ(DiskEvidence("/dev/null").put(1, "abc").error().message,
            "A photo could not be stored: Not a directory.");
}

}  // namespace
}  // namespace adapters
