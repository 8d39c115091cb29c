#pragma once

#include <string>
#include <vector>

#include "adapters/photo_reader/decoding/decoder.hpp"
#include "adapters/photo_reader/vision/models.hpp"
#include "executors/ports/photo_reader.hpp"

namespace adapters::photo {

// The two recognisers. They were trained apart, so they seldom make the same mistake.
enum class Witness { stencil, general };

// A run of text and the stencil model's first impression of it.
struct Text {
  Strip strip;
  Layout layout = Layout::line;
  Frames frames{};
  std::string spelling{};

  int count(std::string_view symbols) const;
};

// One photo under the models and the decoder, which must outlive it.
class Scene {
 public:
  Scene(const Models& models, const Decoder& decoder, cv::Mat photo)
      : models_(&models), decoder_(&decoder), photo_(std::move(photo)) {}

  cv::Rect2f whole() const { return {{}, cv::Size2f(photo_.size())}; }
  executors::Region region(cv::Rect2f box) const;

  // The text in `area`, thickest first. `side` is as for the Detector.
  std::vector<Text> survey(cv::Rect2f area, int side) const;

  // The columns of text in `area`, found without the Detector.
  std::vector<Text> survey_columns(cv::Rect2f area) const;

  // Finds bars that follow each other along a side of the photo, or in `direction`.
  std::vector<Barcode> barcodes(Point direction) const;

  Text glance(const Strip& strip, Layout layout) const;

  Frames read(Witness witness, const Strip& strip, Layout layout, float stretch = 1) const;

  // How many quarter turns clockwise would make `texts` easiest to read.
  int turns_to_upright(const std::vector<Text>& texts) const;

  Scene turned(int quarters) const;
  // With the local contrast raised, for print that is faint or in shadow.
  Scene enhanced() const;

 private:
  Frames read_column_as_line(const Strip& strip, float stretch) const;

  const Models* models_;
  const Decoder* decoder_;
  cv::Mat photo_;
};

}  // namespace adapters::photo
