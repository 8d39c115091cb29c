#include "executors/readings.hpp"

#include <algorithm>

#include "executors/ports/photo_reading_json.hpp"

namespace executors {

std::optional<std::vector<ReadPhoto>> stored_readings(core::Connection& db, core::Id tenant,
                                                      const std::vector<std::string>& hashes) {
  auto stored = core::find_evidence(db, tenant, hashes);
  std::vector<ReadPhoto> photos;
  for (const auto& hash : hashes) {
    if (std::ranges::count(photos, hash, &ReadPhoto::hash) != 0) continue;
    const auto& evidence = stored[hash];
    if (!evidence.is_read()) return std::nullopt;
    photos.push_back({hash, {}, evidence.problem});
    if (evidence.problem.empty()) core::Json::parse(evidence.reading).get_to(photos.back().reading);
  }
  return photos;
}

Readings::Readings(core::Database& db, const core::EvidenceStore& store, const PhotoReader& reader,
                   int threads, std::function<void()> on_read)
    : db_(db),
      store_(store),
      reader_(reader),
      threads_(threads),
      on_read_(std::move(on_read)),
      workers_(threads) {}

core::Result<std::vector<ReadPhoto>> Readings::of(core::Id tenant,
                                                  const std::vector<std::string>& hashes) {
  if (const auto read = threads_ == 0 ? await_others(tenant, hashes) : core::Result<void>(); !read)
    return std::unexpected(read.error());
  std::vector<Outcome> outcomes;
  const auto stored = core::find_evidence(*db_.borrow(), tenant, hashes);
  for (const auto& hash : hashes) {
    const auto evidence = stored.find(hash);
    if (evidence != stored.end() && !evidence->second.is_read()) {
      outcomes.push_back(begin(tenant, hash));
    }
  }
  for (const auto& outcome : outcomes) {
    if (!outcome.get()) return std::unexpected(outcome.get().error());
  }
  auto photos = stored_readings(*db_.borrow(), tenant, hashes);
  if (!photos) return core::fail(core::Fault::not_found, "A photo is not in the evidence.");
  return std::move(*photos);
}

core::Result<void> Readings::await_others(core::Id tenant, const std::vector<std::string>& hashes) {
  for (int looks = 0; core::want_readings(*db_.borrow(), tenant, hashes); ++looks) {
    if (looks == 100)
      return core::fail(core::Fault::unavailable, "No node has read the photos yet.");
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  }
  on_read_();
  return {};
}

bool Readings::read_for_others() {
  std::vector<Outcome> outcomes;
  for (const auto& [tenant, hash] : core::take_wanted_evidence(*db_.borrow(), threads_))
    outcomes.push_back(begin(tenant, hash));
  for (const auto& outcome : outcomes) outcome.wait();
  return !outcomes.empty();
}

Readings::Outcome Readings::begin(core::Id tenant, const std::string& hash) {
  const std::scoped_lock lock(mutex_);
  auto& outcome = in_hand_[{tenant, hash}];
  if (outcome.valid()) return outcome;
  const auto work = std::make_shared<std::packaged_task<core::Result<void>()>>(
      [this, tenant, hash] { return read_and_store(tenant, hash); });
  outcome = work->get_future();
  workers_.post(tenant, [this, tenant, hash, work] {
    (*work)();
    const std::scoped_lock done(mutex_);
    in_hand_.erase({tenant, hash});
  });
  return outcome;
}

core::Result<void> Readings::read_and_store(core::Id tenant, const std::string& hash) {
  const auto file = store_.get(tenant, hash);
  if (!file) return std::unexpected(file.error());
  const auto reading = reader_.read(*file);
  if (!reading && reading.error().fault == core::Fault::unavailable) {
    return std::unexpected(reading.error());
  }
  core::save_reading(*db_.borrow(), tenant, hash,
                     reading ? core::Evidence{.reading = core::Json(*reading).dump()}
                             : core::Evidence{.problem = reading.error().message});
  on_read_();
  return {};
}

}  // namespace executors
