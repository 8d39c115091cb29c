#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <sys/types.h>

#include "core/base/files.hpp"

namespace app {

// A PostgreSQL server of our own in FOLDER, reachable only through a socket there. It dies with
// this process, even after kill -9. Use it from the main thread only: Linux ties that promise to
// the thread that started the child. Throws when it cannot do its job.
class PrivatePostgres {
 public:
  explicit PrivatePostgres(const std::filesystem::path& folder);
  PrivatePostgres(const PrivatePostgres&) = delete;
  ~PrivatePostgres();

  // Good for as long as this object lives, whichever process started the server.
  std::string url() const;

  // Makes the cluster if there is none, and returns once the server answers.
  void start();

  // Starts the server again if it has died.
  void revive();

  void await_answer();

 private:
  void clear_the_way(const core::Descriptor& lock) const;
  pid_t spawn(const std::vector<std::string>& command, const core::Descriptor& lock) const;
  bool has_exited();
  [[noreturn]] void give_up(const std::string& what) const;

  std::filesystem::path folder_;
  // PostgreSQL gets the folder as /proc/self/fd/N. That way it need not be able to reach it by its
  // path, which may lead through root's home, and a long path cannot overflow a socket's name.
  core::Descriptor handle_;
  std::string short_path_;
  pid_t server_ = 0;
};

}  // namespace app
