#include "adapters/photo_reader/previews_only.hpp"

#include "adapters/photo_reader/decoding/decoder.hpp"

namespace adapters {
namespace {

class Previewer : public executors::PhotoReader {
 public:
  explicit Previewer(photo::Decoder decoder) : decoder_(std::move(decoder)) {}

  core::Result<executors::PhotoReading> read(std::string_view) const override {
    return core::fail(core::Fault::unavailable, "This node reads no photos.");
  }

  core::Result<std::string> preview(std::string_view file, int side_max) const override {
    return decoder_.preview(file, side_max);
  }

 private:
  photo::Decoder decoder_;
};

}  // namespace

core::Result<std::unique_ptr<executors::PhotoReader>> open_previewer(
    const std::filesystem::path& home) {
  auto decoder = photo::Decoder::find(home);
  if (!decoder) return std::unexpected(decoder.error());
  return std::make_unique<Previewer>(std::move(*decoder));
}

}  // namespace adapters
