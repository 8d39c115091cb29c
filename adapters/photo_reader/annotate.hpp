#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "core/base/result.hpp"
#include "executors/ports/photo_reader.hpp"

namespace adapters {

// The photo as a JPEG, with each value of `reading` framed and named: green if sure, amber if
// doubtful, grey for a neighbour. `home` is as in ReaderSettings.
core::Result<std::string> annotate_photo(const std::filesystem::path& home, std::string_view file,
                                         const executors::PhotoReading& reading);

}  // namespace adapters
