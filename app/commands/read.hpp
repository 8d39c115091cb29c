#pragma once

#include <filesystem>
#include <vector>

#include "adapters/photo_reader/local_reader.hpp"

namespace app {

struct ReadOptions {
  // Photos, or folders whose photos are read in name order.
  std::vector<std::filesystem::path> paths;
  bool json = false;
  // 0 uses every core.
  int threads = 0;
  // A folder for annotated copies of the photos, or empty for none.
  std::filesystem::path annotate;
};

// `quayside read`: prints a line for each photo, in order. Returns the exit code, which is 1 if
// any file could not be read.
int read_photos(const ReadOptions&, adapters::ReaderSettings);

}  // namespace app
