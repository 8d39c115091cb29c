// Part of quayside-decode, because ZXing parses what a stranger printed and aborts on a failed
// assertion.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

// Makes ZXing 1.4 return text as later versions do.
#define ZX_USE_UTF8
#include <ZXing/ReadBarcode.h>

#include "adapters/photo_reader/decoding/protocol.hpp"

namespace adapters::photo {

// Code 128, Code 39, QR and Data Matrix. Retail codes are left out.
inline std::vector<protocol::Barcode> scan_barcodes(const std::uint8_t* rgb, int width,
                                                    int height) {
#if __has_include(<ZXing/ReaderOptions.h>)
  ZXing::ReaderOptions options;
#else
  ZXing::DecodeHints options;
#endif
  using enum ZXing::BarcodeFormat;
  const ZXing::ImageView view(rgb, width, height, ZXing::ImageFormat::RGB);
  std::vector<protocol::Barcode> barcodes;
  // ZXing 1.4 aborts when it finds the same bars at two scales, so only squares are scaled.
  for (const bool square : {false, true}) {
    options.setFormats(square ? QRCode | DataMatrix : Code128 | Code39).setTryDownscale(square);
    for (const auto& result : ZXing::ReadBarcodes(view, options)) {
      protocol::Barcode barcode;
      if (result.text().size() >= barcode.text.size()) continue;
      std::ranges::copy(result.text(), barcode.text.begin());
      std::ranges::transform(result.position(), barcode.corners.begin(),
                             [](auto corner) { return std::array{corner.x, corner.y}; });
      barcodes.push_back(barcode);
    }
  }
  return barcodes;
}

}  // namespace adapters::photo
