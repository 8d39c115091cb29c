#pragma once

#include <optional>
#include <unordered_map>

#include "core/base/result.hpp"
#include "core/db/changes.hpp"
#include "core/records/documents.hpp"
#include "workflow_runtime/engine/state.hpp"

namespace workflow_runtime {

struct UnitId {
  core::Id tenant = 0;
  core::Id id = 0;
};

// The unit of consistency: a case, or a root instance that has none.
struct Unit {
  core::Id id = 0;
  core::Pin pin{};
  bool is_case = false;
  // These two are stored once, when it starts. Each is unique among its process's units.
  std::string business_id{};
  std::string start_key{};
  std::string process{};
  // "completed" or "cancelled", once the root instance has ended.
  std::string outcome{};
  // 0 until it is first stored.
  int version = 0;
  // The node that has its jobs in hand, or 0.
  core::Id node = 0;
  State state{};
  std::unique_ptr<PartSource> parts{};
  // It has just offered a job to outside workers, so it is likely to be needed again soon.
  bool awaits_worker = false;

  core::Id case_id() const { return is_case ? id : 0; }
  // Lets its state read its other parts through this connection, until it is saved.
  void read_through(core::Connection& db);
};

core::Result<Unit> read_unit(core::Connection& db, UnitId unit);

// Loads and saves units. For the committer's thread only.
class Units {
 public:
  // `recent` allows the copy that this node last committed, which saves a job's result a read.
  // That copy may be stale, in which case saving it is a conflict.
  enum class Freshness { stored, recent };

  core::Result<Unit> load(core::Changes& changes, UnitId unit, Freshness freshness);

  // Conflicts unless the stored unit is still the one that was loaded.
  void save(core::Changes& changes, Unit unit);

 private:
  // The units that this node has lately committed with a job.
  std::unordered_map<core::Id, Unit> recent_;
  core::Id recent_node_ = 0;
};

// Those whose work was in the hands of a node that is gone.
std::vector<UnitId> find_orphans(core::Connection& db, int limit);

// Whether a node has its jobs, or its unfinished work, in hand.
bool is_busy(core::Connection& db, UnitId unit);

// These give 0 if there is none.
core::Id find_by_business_id(core::Connection& db, core::Id tenant, const std::string& process,
                             const std::string& business_id);
core::Id find_by_start_key(core::Connection& db, core::Id tenant, const std::string& process,
                           const std::string& key);

}  // namespace workflow_runtime
