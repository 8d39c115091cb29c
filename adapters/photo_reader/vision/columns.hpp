#pragma once

#include <vector>

#include "adapters/photo_reader/vision/strip.hpp"

namespace adapters::photo {

// Finds columns of glyph-sized marks, from the top down, those with most marks first. The text
// detector learnt from lines, and overlooks many of the columns on a container's ribbed side.
std::vector<Strip> find_columns(const cv::Mat& photo, cv::Rect area);

}  // namespace adapters::photo
