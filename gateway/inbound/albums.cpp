#include "gateway/inbound/albums.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "gateway/text.hpp"

namespace gateway {
namespace {

// A sender who wrote this shortly before an album writes captions first, so the text after it may
// be about the next one.
constexpr std::chrono::minutes caption_first_within(1);

bool is_file(const Part& part) { return part.file != Part::FileState::none; }
bool is_wanted(const Part& part) { return part.file == Part::FileState::wanted; }
bool is_album(const Batch& batch) { return is_file(batch.front()) && batch.front().amends.empty(); }

bool follows_closely(const Batch& batch, const Part& part) {
  return is_album(batch) && is_file(batch.back()) &&
         part.sent_at - batch.back().sent_at <= album_gap &&
         (part.quoted.empty() || part.quoted == batch.front().quoted);
}

bool lacks_caption(const Batch& batch) {
  return std::ranges::all_of(batch, &std::string::empty, &Part::text);
}

// With all its photos but no caption, it still waits: the next message may be that.
bool is_complete(const Batch& batch) {
  const auto size = std::ranges::max(batch, {}, &Part::album_size).album_size;
  return size != 0 && std::cmp_greater_equal(std::ranges::count_if(batch, is_file), size) &&
         !lacks_caption(batch);
}

bool takes_caption(const std::vector<Batch>& batches, const Part& text, const Assembly& assembly) {
  const auto& album = batches.back();
  auto text_before = assembly.text_before;
  if (batches.size() > 1) {
    const auto& before = batches[batches.size() - 2].front();
    text_before = is_file(before) ? std::nullopt : std::optional(before.sent_at);
  }
  return follows_closely(album, text) && lacks_caption(album) &&
         !(text_before && album.front().sent_at - *text_before <= caption_first_within);
}

// Null if the part starts a batch of its own.
Batch* batch_for(std::vector<Batch>& batches, const Part& part, const Assembly& assembly) {
  if (batches.empty() || !part.amends.empty()) return nullptr;
  auto& last = batches.back();
  if (!is_file(part)) return takes_caption(batches, part, assembly) ? &last : nullptr;
  const auto has_room = [&](const Batch& batch) {
    return is_album(batch) && batch.front().album == part.album && batch.size() < photos_max;
  };
  if (part.album.empty()) return has_room(last) && follows_closely(last, part) ? &last : nullptr;
  const auto found = std::ranges::find_if(batches, has_room);
  return found == batches.end() ? nullptr : &*found;
}

std::vector<Batch> into_batches(std::vector<Part> parts, const Assembly& assembly) {
  std::ranges::sort(parts, {},
                    [](const Part& part) { return std::tuple(part.sent_at, part.place, part.id); });
  std::vector<Batch> batches;
  for (auto& part : parts) {
    auto* batch = batch_for(batches, part, assembly);
    (batch == nullptr ? batches.emplace_back() : *batch).push_back(std::move(part));
  }
  for (auto& batch : batches) {
    if (batch.front().album.empty()) continue;
    std::ranges::stable_sort(
        batch, {}, [](const Part& part) { return std::tuple(!is_file(part), part.place); });
  }
  return batches;
}

// It times arrivals, so a slow download neither opens an album again nor splits it.
core::Time due_at(const Batch& batch, const Assembly& assembly) {
  auto arrived = assembly.started_at;
  auto fetched = assembly.started_at;
  for (const auto& part : batch) {
    if (is_file(part) || batch.size() == 1) arrived = std::max(arrived, part.arrived_at);
    if (!is_wanted(part)) fetched = std::max(fetched, part.fetched_at);
  }
  const bool is_open = is_album(batch) && !is_complete(batch);
  const auto closed = is_open ? arrived + assembly.quiet : core::Time();
  const auto out_of_patience = std::max({closed, arrived, fetched}) + assembly.download_wait;
  if (std::ranges::any_of(batch, is_wanted)) return out_of_patience;
  if (std::ranges::none_of(batch, &Part::awaits_quoted) || out_of_patience <= assembly.now) {
    return closed;
  }
  return std::max(closed, assembly.now + std::chrono::milliseconds(500));
}

}  // namespace

Closing close_albums(std::vector<Part> waiting, const Assembly& assembly) {
  Closing closing{{}, assembly.now + std::chrono::hours(1)};
  for (auto& batch : into_batches(std::move(waiting), assembly)) {
    const bool has_nothing_yet =
        std::ranges::any_of(batch, is_wanted) &&
        std::ranges::count(batch, Part::FileState::stored, &Part::file) == 0;
    if (has_nothing_yet && !batch.front().amends.empty()) continue;
    // Nothing overtakes what its sender sent before, unless that has stalled.
    if (const auto due = due_at(batch, assembly); due > assembly.now) {
      closing.look_again = due;
      break;
    }
    if (!has_nothing_yet) closing.ready.push_back(std::move(batch));
  }
  return closing;
}

std::string join_captions(const std::vector<std::string>& captions) {
  std::vector<std::string_view> distinct;
  for (const auto& caption : captions) {
    const auto text = core::trim(caption);
    if (!text.empty() && std::ranges::count(distinct, text) == 0) distinct.push_back(text);
  }
  return fmt::to_string(fmt::join(distinct, "\n"));
}

}  // namespace gateway
