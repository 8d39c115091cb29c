#include "adapters/photo_reader/decoding/decoder.hpp"

#include <algorithm>
#include <csignal>
#include <cstring>

#include <fmt/core.h>
#include <opencv2/imgproc.hpp>
#include <unistd.h>

#include "adapters/photo_reader/decoding/child.hpp"
#include "adapters/photo_reader/decoding/protocol.hpp"
#include "executors/ports/photo_reader.hpp"

namespace adapters::photo {
namespace {

std::string raster_of(const cv::Mat& pixels) {
  const protocol::RasterHeader header{pixels.cols, pixels.rows};
  std::string raster(sizeof header + 3 * pixels.total(), '\0');
  std::memcpy(raster.data(), &header, sizeof header);
  cv::cvtColor(pixels, cv::Mat(pixels.size(), CV_8UC3, raster.data() + sizeof header),
               cv::COLOR_BGR2RGB);
  return raster;
}

}  // namespace

core::Result<Decoder> Decoder::find(const std::filesystem::path& home,
                                    std::chrono::milliseconds patience) {
  auto program = home / "quayside-decode";
  if (access(program.c_str(), X_OK) != 0) {
    return core::fail(core::Fault::unavailable,
                      fmt::format("the photo decoder {} is missing", program.string()));
  }
  return Decoder(std::move(program), patience);
}

core::Result<cv::Mat> Decoder::pixels(std::string_view file, int side_max) const {
  auto raster = run(protocol::verb_pixels, file, side_max);
  if (!raster) return std::unexpected(raster.error());

  // The child has met a stranger's file, so its answer is checked like one.
  protocol::RasterHeader header;
  if (raster->size() >= sizeof header) std::memcpy(&header, raster->data(), sizeof header);
  const auto fits = [&](int side) { return side > 0 && side <= side_max; };
  if (!fits(header.width) || !fits(header.height) ||
      raster->size() != sizeof header + std::size_t{3} * header.width * header.height) {
    return core::fail(core::Fault::invalid, "the photo decoder gave no picture for this file");
  }
  cv::Mat picture;
  cv::cvtColor(cv::Mat(header.height, header.width, CV_8UC3, raster->data() + sizeof header),
               picture, cv::COLOR_RGB2BGR);
  return picture;
}

core::Result<std::string> Decoder::preview(std::string_view file, int side_max) const {
  return run(protocol::verb_preview, file, side_max);
}

core::Result<std::string> Decoder::encode(const cv::Mat& pixels) const {
  return run(protocol::verb_encode, raster_of(pixels), std::max(pixels.cols, pixels.rows));
}

core::Result<std::vector<Barcode>> Decoder::scan(const cv::Mat& pixels) const {
  const auto answer = run(protocol::verb_scan, raster_of(pixels), 1);
  if (!answer) return std::unexpected(answer.error());
  std::vector<Barcode> barcodes;
  protocol::Barcode record;
  for (std::size_t at = 0; at + sizeof record <= answer->size(); at += sizeof record) {
    std::memcpy(&record, answer->data() + at, sizeof record);
    barcodes.push_back({{record.text.begin(), std::ranges::find(record.text, '\0')}, {}});
    for (const auto& [x, y] : record.corners) barcodes.back().corners.emplace_back(x, y);
  }
  return barcodes;
}

core::Result<std::string> Decoder::run(std::string_view verb, std::string_view input,
                                       int side_max) const {
  using core::Fault;
  if (side_max < 1) return core::fail(Fault::invalid, "a picture needs at least one pixel a side");
  if (input.empty()) return core::fail(Fault::invalid, "the file is empty");
  if (input.size() > executors::photo_bytes_max) {
    return core::fail(Fault::too_large, fmt::format("the file is larger than {} MB",
                                                    executors::photo_bytes_max >> 20U));
  }
  const ChildLimits limits{patience_, std::size_t{3} * side_max * side_max + 65536};
  auto child = run_child({program_, std::string(verb), std::to_string(side_max)}, input, limits);
  if (!child) return std::unexpected(child.error());

  if (child->end == ChildOutcome::End::overran) {
    return core::fail(Fault::invalid, "the photo decoder did not finish with this file");
  }
  if (child->end == ChildOutcome::End::signalled) {
    // These two come from outside, as when the machine shuts down or runs out of memory.
    const bool stopped = child->code == SIGTERM || child->code == SIGKILL;
    return stopped ? core::fail(Fault::unavailable, "the photo decoder was stopped")
                   : core::fail(Fault::invalid, "the photo decoder crashed on this file");
  }
  switch (child->code) {
    case 0:
      return std::move(child->output);
    case protocol::exit_invalid:
      return core::fail(Fault::invalid, child->output);
    case protocol::exit_too_large:
      return core::fail(Fault::too_large, child->output);
    default:
      return core::fail(Fault::unavailable,
                        fmt::format("the photo decoder failed with exit code {}", child->code));
  }
}

}  // namespace adapters::photo
