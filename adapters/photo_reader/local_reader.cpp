#include "adapters/photo_reader/local_reader.hpp"

#include <algorithm>
#include <exception>
#include <semaphore>

#include <fmt/core.h>
#include <malloc.h>
#include <opencv2/core/utility.hpp>

#include "adapters/photo_reader/decoding/decoder.hpp"
#include "adapters/photo_reader/markings/markings.hpp"
#include "adapters/photo_reader/vision/models.hpp"

namespace adapters {
namespace {

// Holds one of a limited number of turns for as long as it lives.
class Turn {
 public:
  explicit Turn(std::counting_semaphore<>& turns) : turns_(turns) { turns_.acquire(); }
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;
  ~Turn() { turns_.release(); }

 private:
  std::counting_semaphore<>& turns_;
};

class LocalReader final : public executors::PhotoReader {
 public:
  LocalReader(photo::Decoder decoder, const ReaderSettings& settings)
      : decoder_(std::move(decoder)),
        models_(settings.models, settings.home / shipped, settings.threads),
        owners_(photo::load_owners(settings.home / shipped / "owners.txt")),
        reads_(settings.threads),
        previews_(settings.threads) {}

  core::Result<executors::PhotoReading> read(std::string_view file) const override {
    const Turn turn(reads_);
    const auto pixels = decoder_.pixels(file, side_read_max);
    if (!pixels) return std::unexpected(pixels.error());
    try {
      auto reading = photo::read_markings({models_, decoder_, *pixels}, owners_);
      // Each photo frees large blocks of other sizes, which the allocator would otherwise keep.
      malloc_trim(0);
      return reading;
    } catch (const std::exception& error) {
      return core::fail(core::Fault::unavailable,
                        fmt::format("the photo reader failed: {}", error.what()));
    }
  }

  core::Result<std::string> preview(std::string_view file, int side_max) const override {
    const Turn turn(previews_);
    return decoder_.preview(file, side_max);
  }

 private:
  static constexpr std::string_view shipped = "share/photo_reader";
  // A 12-megapixel JPEG reaches this size by the cheap halving that its decoder offers.
  static constexpr int side_read_max = 2048;

  photo::Decoder decoder_;
  photo::Models models_;
  photo::Owners owners_;
  mutable std::counting_semaphore<> reads_;
  // Counted apart, so that a person at the dashboard does not queue behind a burst of albums.
  mutable std::counting_semaphore<> previews_;
};

}  // namespace

core::Result<std::unique_ptr<executors::PhotoReader>> open_local_reader(
    const ReaderSettings& settings) {
  if (settings.threads < 1) {
    return core::fail(core::Fault::invalid, "the photo reader needs at least one thread");
  }
  // Work is spread by photo. Threads within a photo would only spin and compete.
  cv::setNumThreads(0);
  auto decoder = photo::Decoder::find(settings.home);
  if (!decoder) return std::unexpected(decoder.error());
  try {
    return std::make_unique<LocalReader>(*std::move(decoder), settings);
  } catch (const std::exception& error) {
    return core::fail(core::Fault::unavailable,
                      fmt::format("cannot load the photo reader: {}", error.what()));
  }
}

}  // namespace adapters
