// How the reader talks to `quayside-decode VERB SIDE_MAX`. The program takes its input on standard
// input, answers on standard output and exits. After a refusal, the answer is the reason in words.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace adapters::photo::protocol {

inline constexpr std::string_view verb_pixels = "pixels";    // a photo file to a raster
inline constexpr std::string_view verb_preview = "preview";  // a photo file to a JPEG
inline constexpr std::string_view verb_encode = "encode";    // a raster to a JPEG
inline constexpr std::string_view verb_scan = "scan";        // a raster to Barcodes

inline constexpr int exit_invalid = 65;
inline constexpr int exit_too_large = 66;

// A raster is this header, then its rows from the top, at three bytes a pixel: red, green, blue.
struct RasterHeader {
  std::int32_t width = 0;
  std::int32_t height = 0;
};

struct Barcode {
  std::array<std::array<int, 2>, 4> corners{};
  // Padded with zeros. A longer text is no seal number, and is left out.
  std::array<char, 32> text{};
};

}  // namespace adapters::photo::protocol
