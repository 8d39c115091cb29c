// Finds where a container number may be painted, using only the cheap stencil model.
#pragma once

#include <array>
#include <vector>

#include "adapters/photo_reader/vision/scene.hpp"

namespace adapters::photo {

// Only category U is a freight container. J and Z mark generator sets and chassis.
inline constexpr std::array<std::string_view, 11> number_pattern{
    letters, letters, letters, "U", digits, digits, digits, digits, digits, digits, digits};
inline constexpr Pattern owner_pattern = Pattern(number_pattern).first(4);
inline constexpr Pattern serial_pattern = Pattern(number_pattern).subspan(4);

// A number in its two parts, which a door bar or a change of line often separates.
struct Place {
  Strip owner;
  // With the check digit, or the space where it should be.
  Strip serial;
  Layout layout = Layout::line;
  // From one digit to the next, in pixels.
  float pitch = 0;
  // How much like a whole number it looked, from 0 to 1. The check digit has no say in this.
  double promise = 0;

  cv::Rect2f bounds() const { return owner.bounds() | serial.bounds(); }
  bool overlaps(const Place& other) const;
};

// The most promising first. One number is often found in several overlapping ways.
std::vector<Place> find_places(const Scene& scene, const std::vector<Text>& texts);

// Whether the text could be part of a number, and so deserves a closer look.
bool hints_at_number(const Text& text);

}  // namespace adapters::photo
