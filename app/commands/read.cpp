#include "app/commands/read.hpp"

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <fstream>
#include <future>
#include <set>
#include <thread>

#include <fmt/format.h>
#include <unistd.h>

#include "adapters/photo_reader/annotate.hpp"
#include "executors/ports/photo_reading_json.hpp"

namespace app {
namespace {

namespace fs = std::filesystem;
using PhotoOutcome = core::Result<executors::PhotoReading>;

struct PhotoJob {
  fs::path file;
  // Where its annotated copy goes, or empty.
  fs::path annotated{};
  std::promise<PhotoOutcome> outcome{};
};

// Only a folder's files are picked by name. The format is always taken from the content.
bool is_named_as_photo(const fs::path& file) {
  static const std::set<std::string> endings{".jpg",  ".jpeg", ".png", ".webp",
                                             ".heic", ".heif", ".jxl"};
  auto ending = file.extension().string();
  std::ranges::transform(ending, ending.begin(), [](unsigned char c) { return std::tolower(c); });
  return endings.contains(ending);
}

core::Result<std::vector<PhotoJob>> list_photos(const std::vector<fs::path>& paths) {
  std::vector<PhotoJob> jobs;
  for (const auto& path : paths) {
    std::error_code error;
    if (!fs::is_directory(path, error)) {
      jobs.push_back({path});
      continue;
    }
    std::set<fs::path> files;
    for (const auto& entry : fs::directory_iterator(path, error)) {
      if (is_named_as_photo(entry)) files.insert(entry);
    }
    if (files.empty()) {
      const auto reason = error ? error.message() : "the folder holds no photos";
      return core::fail(core::Fault::not_found, fmt::format("{}: {}", path.string(), reason));
    }
    for (const auto& file : files) jobs.push_back({file});
  }
  return jobs;
}

// The suffix keeps a copy from replacing its original, and the count from replacing a namesake.
void name_annotated_copies(std::vector<PhotoJob>& jobs, const fs::path& folder) {
  std::multiset<std::string> stems;
  for (auto& job : jobs) {
    const auto stem = *stems.insert(job.file.stem().string());
    const auto count = stems.count(stem);
    job.annotated = folder / (count == 1 ? fmt::format("{}.read.jpg", stem)
                                         : fmt::format("{}.read-{}.jpg", stem, count));
  }
}

// Stops just past the size limit, which is enough for the reader to refuse the file.
core::Result<std::string> load_photo(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) return core::fail(core::Fault::not_found, std::generic_category().message(errno));
  std::string content;
  std::array<char, 65536> chunk{};
  while (file && content.size() <= executors::photo_bytes_max) {
    file.read(chunk.data(), chunk.size());
    content.append(chunk.data(), file.gcount());
  }
  return content;
}

PhotoOutcome read_photo(const executors::PhotoReader& reader, const PhotoJob& job,
                        const fs::path& home) {
  const auto content = load_photo(job.file);
  if (!content) return std::unexpected(content.error());
  auto reading = reader.read(*content);
  if (!reading || job.annotated.empty()) return reading;

  const auto picture = adapters::annotate_photo(home, *content, *reading);
  if (!picture) return std::unexpected(picture.error());
  if (!(std::ofstream(job.annotated, std::ios::binary) << *picture << std::flush)) {
    return core::fail(core::Fault::unavailable, "cannot write " + job.annotated.string());
  }
  return reading;
}

std::string line_for_programs(const fs::path& file, const PhotoOutcome& outcome) {
  core::Json line = outcome.value_or(executors::PhotoReading{});
  line["file"] = file.string();
  // One photo is never its own second source.
  for (auto& seal : line["seals"]) seal["accepted"] = false;
  if (!outcome) line["error"] = outcome.error().message;
  return line.dump(-1, ' ', false, core::Json::error_handler_t::replace);
}

std::string describe_container(const executors::ContainerReading& box) {
  std::string text = box.number;
  if (box.size_type) text += " " + *box.size_type;
  if (box.tare) text += fmt::format(", tare {} kg", box.tare->kg);
  if (box.max_gross) text += fmt::format(", max gross {} kg", box.max_gross->kg);
  if (box.neighbour) return text + " (a neighbour)";
  return text + (box.accepted ? " (accepted)" : " (doubtful)");
}

std::string line_for_people(const fs::path& file, const PhotoOutcome& outcome) {
  if (!outcome) return fmt::format("{}: error: {}", file.string(), outcome.error().message);
  std::vector<std::string> parts;
  for (const auto& box : outcome->containers) parts.push_back(describe_container(box));
  for (const auto& seal : outcome->seals) {
    parts.push_back(fmt::format("seal {} ({})", seal.number, seal.clear ? "clear" : "doubtful"));
  }
  if (parts.empty()) parts.emplace_back("no container or seal number");
  return fmt::format("{}: {}", file.string(), fmt::join(parts, "; "));
}

// Prints each outcome as soon as those before it are in. False if any is an error.
bool print_in_order(std::vector<PhotoJob>& jobs, bool json) {
  const bool show_progress = jobs.size() > 1 && isatty(STDERR_FILENO) != 0;
  bool all_read = true;
  for (std::size_t done = 0; auto& job : jobs) {
    if (show_progress) fmt::print(stderr, "read {} of {}", done++, jobs.size());
    const auto outcome = job.outcome.get_future().get();
    if (show_progress) fmt::print(stderr, "\r\033[K");
    fmt::print("{}\n", (json ? line_for_programs : line_for_people)(job.file, outcome));
    std::fflush(stdout);
    all_read = all_read && outcome.has_value();
  }
  return all_read;
}

int refuse_to_read(std::string_view reason) {
  fmt::print(stderr, "quayside read: {}\n", reason);
  return 1;
}

}  // namespace

int read_photos(const ReadOptions& options, adapters::ReaderSettings settings) {
  auto jobs = list_photos(options.paths);
  if (!jobs) return refuse_to_read(jobs.error().message);
  if (jobs->empty()) return refuse_to_read("name a photo or a folder of photos");
  if (!options.annotate.empty()) {
    std::error_code error;
    fs::create_directories(options.annotate, error);
    if (error) return refuse_to_read(options.annotate.string() + ": " + error.message());
    name_annotated_copies(*jobs, options.annotate);
  }

  const auto cores = static_cast<int>(std::thread::hardware_concurrency());
  settings.threads =
      std::clamp(options.threads > 0 ? options.threads : cores, 1, static_cast<int>(jobs->size()));
  const auto reader = adapters::open_local_reader(settings);
  if (!reader) return refuse_to_read(reader.error().message);

  std::atomic<std::size_t> next = 0;
  std::vector<std::jthread> workers(settings.threads);
  for (auto& worker : workers) {
    worker = std::jthread([&] {
      for (auto index = next++; index < jobs->size(); index = next++) {
        auto& job = (*jobs)[index];
        job.outcome.set_value(read_photo(**reader, job, settings.home));
      }
    });
  }
  return print_in_order(*jobs, options.json) ? 0 : 1;
}

}  // namespace app
