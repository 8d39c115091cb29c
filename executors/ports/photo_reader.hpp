#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/result.hpp"

namespace executors {

inline constexpr std::size_t photo_bytes_max = std::size_t{25} * 1024 * 1024;
inline constexpr std::int64_t photo_pixels_max = 50'000'000;

// A rectangle in fractions of the photo's sides, from the top left, as its EXIF tag shows it.
struct Region {
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;
};

struct Candidate {
  std::string number;
  double confidence = 0;
};

struct Weight {
  int kg = 0;
  double confidence = 0;
  Region region{};
};

struct ContainerReading {
  // The best reading, which may fail its check digit or lack it. No character is ever computed.
  std::string number;
  // Sure enough to commit with no person asked. Never true of a neighbour.
  bool accepted = false;
  // A box in the background or at the edge, which is not what the photo was taken of.
  bool neighbour = false;
  // The chance, from 0 to 1, that `number` is what is painted.
  double confidence = 0;
  Region region{};
  std::vector<Candidate> runners_up{};
  // These are given only when sure.
  std::optional<std::string> size_type{};
  std::optional<Weight> tare{};
  std::optional<Weight> max_gross{};
};

struct SealReading {
  std::string number;
  // Read clearly. A seal has no check digit, so even then it needs a second source.
  bool clear = false;
  double confidence = 0;
  Region region{};
  std::vector<Candidate> runners_up{};
};

// What one photo shows, most prominent first. Both lists are empty for a photo of something else.
struct PhotoReading {
  std::vector<ContainerReading> containers{};
  std::vector<SealReading> seals{};
};

// Reads container and seal numbers. Safe to share between threads; a call keeps one core busy.
//
// A file that is empty, corrupt or no photo fails as `invalid`, and one past the limits above as
// `too_large`. Only `unavailable` is worth a retry.
class PhotoReader {
 public:
  virtual ~PhotoReader() = default;

  virtual core::Result<PhotoReading> read(std::string_view file) const = 0;

  // An upright JPEG that any browser can show, at most `side_max` pixels on its long side.
  virtual core::Result<std::string> preview(std::string_view file, int side_max) const = 0;
};

}  // namespace executors
