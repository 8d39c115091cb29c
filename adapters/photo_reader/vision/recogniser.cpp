#include "adapters/photo_reader/vision/recogniser.hpp"

#include <algorithm>
#include <cctype>
#include <fstream>
#include <sstream>
#include <stdexcept>

#include <opencv2/core.hpp>

namespace adapters::photo {
namespace {

std::vector<TextClass> load_classes(const std::filesystem::path& yaml,
                                    const std::string& embedded) {
  const std::ifstream file(yaml);
  std::ostringstream text;
  text << file.rdbuf();
  auto classes = file.is_open() ? classes_from_yaml(text.str()) : classes_from_lines(embedded);
  if (classes.empty()) throw std::runtime_error("no dictionary in it or in " + yaml.string());
  return classes;
}

Frame fold_classes(const float* chances, const std::vector<TextClass>& classes) {
  Frame frame;
  float likeliest_mark = 0;
  for (std::size_t i = 0; i < classes.size(); ++i) {
    const auto slot = alphabet.find(static_cast<char>(std::toupper(classes[i].symbol)));
    if (slot != std::string_view::npos) {
      frame.chances[slot] += chances[i];
      continue;
    }
    frame.blank += chances[i];
    if (chances[i] > likeliest_mark) {
      likeliest_mark = chances[i];
      frame.mark = classes[i].symbol;
    }
  }
  return frame;
}

}  // namespace

Recogniser::Recogniser(const std::filesystem::path& models, int threads)
    : network_(models / "rec.onnx", threads, [&](const std::string& embedded) {
        classes_ = load_classes(models / "rec.yml", embedded);
        std::vector<int> indices(classes_.size());
        std::ranges::transform(classes_, indices.begin(), &TextClass::index);
        return indices;
      }) {}

Frames Recogniser::read(const cv::Mat& photo, const Strip& strip, float stretch) const {
  // Few distinct widths, because the runtime compiles kernels for each.
  constexpr int height = 48;
  const int width = height * std::clamp(cvCeil(stretch * strip.length() / strip.height), 1, 14);
  cv::Mat input;
  // Stretches the contrast too, for night photos and faint print.
  cv::normalize(cut_out(photo, strip, {width, height}), input, -1, 1, cv::NORM_MINMAX, CV_32F);
  const cv::Mat1f output = network_.run(input);

  Frames frames(output.rows);
  for (int row = 0; row < output.rows; ++row) frames[row] = fold_classes(output[row], classes_);
  spread_along(frames, strip);
  return frames;
}

}  // namespace adapters::photo
