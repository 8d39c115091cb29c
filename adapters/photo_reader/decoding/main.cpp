// quayside-decode: the only program that parses image files. See protocol.hpp.
#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <span>
#include <string>
#include <string_view>

#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>
#include <vips/vips.h>

#include "adapters/photo_reader/decoding/barcodes.hpp"
#include "adapters/photo_reader/decoding/protocol.hpp"
#include "executors/ports/photo_reader.hpp"

// The process lives for one photo, so it frees nothing and leaves through `finish`.
namespace {

namespace protocol = adapters::photo::protocol;

void answer(const void* data, std::size_t size) { std::fwrite(data, 1, size, stdout); }

[[noreturn]] void finish(int code, std::string_view reason = "") {
  answer(reason.data(), reason.size());
  std::fflush(stdout);
  std::_Exit(code);
}

void require(bool decoded) {
  if (!decoded) finish(protocol::exit_invalid, "the photo is damaged and cannot be decoded");
}

// Ends a decoder that loops even if its parent is gone, and keeps photos out of core dumps.
void confine() {
  const rlimit processor_seconds{60, 60};
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CPU, &processor_seconds);
  setrlimit(RLIMIT_CORE, &no_core);
  prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
}

std::span<char> map_input() {
  struct stat status{};
  require(fstat(STDIN_FILENO, &status) == 0);
  const auto size = static_cast<std::size_t>(status.st_size);
  void* data = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, STDIN_FILENO, 0);
  require(data != MAP_FAILED);
  return {static_cast<char*>(data), size};
}

// JPEG, PNG or WebP.
bool is_built_in_format(std::span<char> file) {
  const std::string_view start(file.data(), file.size());
  return start.starts_with("\xff\xd8") || start.starts_with("\x89PNG") || start.starts_with("RIFF");
}

// libvips can load PDF, SVG and much else. Only photo formats may look at a stranger's file.
void allow_only_photo_loaders() {
  vips_operation_block_set("VipsForeignLoad", TRUE);
  for (const std::string format : {"Jpeg", "Png", "Webp", "Heif", "Jxl"}) {
    vips_operation_block_set(("VipsForeignLoad" + format + "Buffer").c_str(), FALSE);
  }
}

// Reads the header only; pixels are decoded when something asks for them.
VipsImage* open_photo(std::span<char> file, const std::string& options) {
  VipsImage* image = vips_image_new_from_buffer(file.data(), file.size(), options.c_str(), "access",
                                                VIPS_ACCESS_SEQUENTIAL, "fail_on",
                                                VIPS_FAIL_ON_TRUNCATED, nullptr);
  require(image != nullptr);
  return image;
}

// Upright, in sRGB with no alpha, and no larger than asked.
VipsImage* decode(std::span<char> file, int side_max) {
  const char* found = vips_foreign_find_load_buffer(file.data(), file.size());
  const std::string_view loader = found != nullptr ? found : "";
  const std::array formats = {"Jpeg", "Png", "Webp", "Heif", "Jxl"};
  if (std::ranges::none_of(formats, [&](const char* name) { return loader.contains(name); })) {
    finish(protocol::exit_invalid, "the file is not a JPEG, PNG, WebP, HEIC or JPEG XL photo");
  }
  VipsImage* image = open_photo(file, "");
  if (std::int64_t{image->Xsize} * image->Ysize > executors::photo_pixels_max) {
    finish(protocol::exit_too_large, "the photo has more than " +
                                         std::to_string(executors::photo_pixels_max / 1'000'000) +
                                         " megapixels");
  }
  if (loader.contains("Jpeg")) {
    // libjpeg halves a photo for less than it costs to decode it whole.
    const int side = std::max(image->Xsize, image->Ysize);
    int shrink = 1;
    while (shrink < 8 && side / (2 * shrink) >= side_max * 9 / 10) shrink *= 2;
    image = open_photo(file, "shrink=" + std::to_string(shrink));
  }
  require(vips_thumbnail_image(image, &image, side_max, "size", VIPS_SIZE_DOWN, nullptr) == 0);
  require(vips_colourspace(image, &image, VIPS_INTERPRETATION_sRGB, nullptr) == 0);
  if (vips_image_hasalpha(image) != 0) {
    VipsArrayDouble* white = vips_array_double_newv(1, 255.0);
    require(vips_flatten(image, &image, "background", white, nullptr) == 0);
  }
  require(vips_cast_uchar(image, &image, nullptr) == 0 && image->Bands == 3);
  return image;
}

VipsImage* open_raster(std::span<char> raster) {
  protocol::RasterHeader header;
  require(raster.size() >= sizeof header);
  std::memcpy(&header, raster.data(), sizeof header);
  const auto rows = raster.subspan(sizeof header);
  VipsImage* image = vips_image_new_from_memory(rows.data(), rows.size(), header.width,
                                                header.height, 3, VIPS_FORMAT_UCHAR);
  require(image != nullptr);
  return image;
}

void write_raster(VipsImage* image) {
  std::size_t size = 0;
  const void* rows = vips_image_write_to_memory(image, &size);
  require(rows != nullptr);
  const protocol::RasterHeader header{image->Xsize, image->Ysize};
  answer(&header, sizeof header);
  answer(rows, size);
}

void write_barcodes(VipsImage* raster) {
  const auto barcodes = adapters::photo::scan_barcodes(raster->data, raster->Xsize, raster->Ysize);
  for (const auto& barcode : barcodes) answer(&barcode, sizeof barcode);
}

// Without metadata: a phone's tags say where its owner stood.
void write_jpeg(VipsImage* image) {
  void* data = nullptr;
  std::size_t size = 0;
  require(vips_jpegsave_buffer(image, &data, &size, "Q", 85, "strip", TRUE, nullptr) == 0);
  answer(data, size);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) finish(EXIT_FAILURE, "quayside-decode is run by quayside, not by hand\n");
  confine();
  const auto input = map_input();
  const std::string_view verb = argv[1];
  const bool takes_raster = verb == protocol::verb_encode || verb == protocol::verb_scan;
  // Loading its plug-ins costs libvips more than a small JPEG does. It seeks them under VIPSHOME.
  if (takes_raster || is_built_in_format(input)) setenv("VIPSHOME", "/dev/null", 1);
  if (VIPS_INIT(argv[0]) != 0) finish(EXIT_FAILURE, vips_error_buffer());
  vips_concurrency_set(1);
  allow_only_photo_loaders();

  VipsImage* image = takes_raster
                         ? open_raster(input)
                         : decode(input, static_cast<int>(std::strtol(argv[2], nullptr, 10)));
  if (verb == protocol::verb_pixels) {
    write_raster(image);
  } else if (verb == protocol::verb_scan) {
    write_barcodes(image);
  } else {
    write_jpeg(image);
  }
  finish(EXIT_SUCCESS);
}
