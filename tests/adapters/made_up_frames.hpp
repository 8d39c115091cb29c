#pragma once

#include <string_view>

#include "adapters/photo_reader/vision/frames.hpp"

namespace adapters::photo {

// What a recogniser gives for a perfectly clear `text`: a frame for each character, then a blank.
inline Frames clear_frames(std::string_view text) {
  Frames frames(2 * text.size(), Frame{.blank = 1});
  for (std::size_t i = 0; i < text.size(); ++i) {
    frames[2 * i].blank = 0;
    frames[2 * i].chances[slot_of(text[i])] = 1;
  }
  spread_along(frames, {{0, 0}, {static_cast<float>(frames.size()), 0}, 1});
  return frames;
}

// Gives `chance` of the character at `position` to `rival`, or to the blank if that is a space.
inline Frames with_doubt(Frames frames, std::size_t position, char rival, float chance) {
  Frame& frame = frames[2 * position];
  for (float& other : frame.chances) other *= 1 - chance;
  (rival == ' ' ? frame.blank : frame.chances[slot_of(rival)]) += chance;
  return frames;
}

}  // namespace adapters::photo
