// What an operator does with instances, beyond sending one a command.
#pragma once

#include "workflow_runtime/runtime.hpp"

namespace workflow_runtime {

struct Started {
  core::Id unit;
  // False if the business id had started it before.
  bool is_new;
};

struct StartRequest {
  // With the revision 0, the latest version of everything.
  core::Pin pin;
  command::Start start;
  // If not empty, it starts its process once for ever.
  std::string business_id{};
  Operation operation{};
  // Called after the commit, and before anything that the new instance announces.
  std::function<void(core::Pin pin, Started started)> on_started{};
};

class Instances {
 public:
  Instances(core::Database& db, core::Committer& committer, Runtime& runtime)
      : db_(db), committer_(committer), runtime_(runtime) {}

  // Returns at once.
  void start(StartRequest request, core::Committer::Answer answer);
  core::Result<Started> start(core::Id tenant, const command::Start& start,
                              const std::string& business_id, const Operation& operation);

  // {variables, tokens}: the root's variables, and the first thousand tokens with what they wait
  // for.
  core::Result<core::Json> describe(UnitId unit);

  // Moves the unit to the latest version of everything. Returns what happens to each token and
  // subscription. A preview, which has no operation, does the same and stores nothing.
  core::Result<core::Json> migrate(UnitId unit, const std::map<std::string, std::string>& mapping,
                                   const Operation& operation);

 private:
  core::Database& db_;
  core::Committer& committer_;
  Runtime& runtime_;
};

}  // namespace workflow_runtime
