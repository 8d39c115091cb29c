#pragma once

#include "tests/support/database_test.hpp"
#include "workflow_runtime/dispatcher.hpp"
#include "workflow_runtime/instances.hpp"

namespace support {

// The real runtime on a real database, with no threads of its own but the committer's. The test
// does the jobs and moves the clock. What cannot be done throws.
class Node {
 public:
  Node(core::Database& db, TestClock& clock);
  ~Node() { committer.stop(); }

  core::Result<void> deploy(core::Id tenant, std::string_view xml, const std::string& role = "");
  core::Id start(core::Id tenant, const std::string& process, const core::Json& variables = {});

  // Dispatches until nothing moves, and returns the jobs that have become ready.
  std::vector<workflow_runtime::Job> settle();

  // When the tenant's next timer is due.
  std::optional<core::Time> next_timer(core::Id tenant);

  core::Result<void> send(const workflow_runtime::Job& job,
                          const workflow_runtime::Command& command) {
    return runtime.send({job.pin.tenant, job.unit}, command).get();
  }

  core::Committer committer;
  workflow_runtime::Runtime runtime;
  workflow_runtime::Instances instances;

 private:
  core::Database& db_;
  TestClock& clock_;
  workflow_runtime::Dispatcher dispatcher_;
  std::mutex mutex_;
  std::vector<workflow_runtime::Job> ready_;
};

}  // namespace support
