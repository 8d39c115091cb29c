#pragma once

#include <filesystem>
#include <memory>

#include "core/base/result.hpp"
#include "executors/ports/photo_reader.hpp"

namespace adapters {

struct ReaderSettings {
  // Holds det.onnx and rec.onnx, and rec.yml unless rec.onnx carries its own dictionary.
  std::filesystem::path models;
  // Holds the running program, `quayside-decode` and `share/`.
  std::filesystem::path home;
  // How many calls of `read` run at once. Further callers wait.
  int threads = 1;
};

// Loads the models. Fails, naming the file, if one of them or the decoder is missing or unusable.
core::Result<std::unique_ptr<executors::PhotoReader>> open_local_reader(const ReaderSettings&);

}  // namespace adapters
