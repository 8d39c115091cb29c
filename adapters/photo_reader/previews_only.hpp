#pragma once

#include <filesystem>
#include <memory>

#include "executors/ports/photo_reader.hpp"

namespace adapters {

// For a node that leaves reading to others: it shows photos, and loads no model.
core::Result<std::unique_ptr<executors::PhotoReader>> open_previewer(
    const std::filesystem::path& home);

}  // namespace adapters
