// How a reading is stored with its evidence, and printed by `quayside read --json`.
#pragma once

#include "core/base/json.hpp"
#include "executors/ports/photo_reader.hpp"

namespace executors {

QUAYSIDE_JSON(Region, x, y, width, height)
QUAYSIDE_JSON(Candidate, number, confidence)
QUAYSIDE_JSON(Weight, kg, confidence, region)
QUAYSIDE_JSON(ContainerReading, number, accepted, neighbour, confidence, region, runners_up,
              size_type, tare, max_gross)
QUAYSIDE_JSON(SealReading, number, clear, confidence, region, runners_up)
QUAYSIDE_JSON(PhotoReading, containers, seals)

}  // namespace executors
