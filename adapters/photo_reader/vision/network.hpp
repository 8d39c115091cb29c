#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <opencv2/core/mat.hpp>

namespace adapters::photo {

// An ONNX model on OpenVINO, which no other file sees. Safe to share between threads. Throws if
// the file cannot be loaded or run.
class Network {
 public:
  // Given the model's `character` metadata (empty if it has none), returns the classes to keep.
  using ClassPicker = std::function<std::vector<int>(const std::string&)>;

  // With `pick`, the model must end in a linear layer and a softmax, which are cut down to the
  // picked classes. Up to `threads` calls of `run` proceed at once, on one core each.
  Network(const std::filesystem::path& file, int threads, const ClassPicker& pick = {});
  ~Network();

  // Runs one image of floats. Returns the last two dimensions of the output.
  cv::Mat1f run(const cv::Mat& image) const;

 private:
  struct Compiled;
  std::unique_ptr<Compiled> compiled_;
};

}  // namespace adapters::photo
