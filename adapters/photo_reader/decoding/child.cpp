#include "adapters/photo_reader/decoding/child.hpp"

#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "adapters/spawn.hpp"

namespace adapters::photo {
namespace {

class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { close(); }

  int number() const { return number_; }
  void close() {
    if (number_ >= 0) ::close(number_);
    number_ = -1;
  }

 private:
  int number_;
};

bool fill(const Descriptor& file, std::string_view content) {
  while (!content.empty()) {
    const auto written = write(file.number(), content.data(), content.size());
    if (written < 0) return false;
    content.remove_prefix(written);
  }
  return lseek(file.number(), 0, SEEK_SET) == 0;
}

// Reads to the end of the pipe. False if a limit came first.
bool drain(const Descriptor& pipe, ChildLimits limits, std::string& output) {
  const auto deadline = std::chrono::steady_clock::now() + limits.time;
  std::array<char, 65536> chunk{};
  while (output.size() <= limits.output_bytes) {
    const auto left =
        std::chrono::ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now());
    if (left.count() <= 0) break;
    pollfd readable{.fd = pipe.number(), .events = POLLIN, .revents = 0};
    if (poll(&readable, 1, static_cast<int>(left.count())) <= 0) continue;
    const auto size = read(pipe.number(), chunk.data(), chunk.size());
    if (size == 0) return true;
    if (size > 0) output.append(chunk.data(), size);
  }
  return false;
}

}  // namespace

core::Result<ChildOutcome> run_child(std::vector<std::string> command, std::string_view input,
                                     ChildLimits limits) {
  const auto not_started = [&](int error) {
    return core::fail(
        core::Fault::unavailable,
        fmt::format("cannot start {}: {}", command[0], std::generic_category().message(error)));
  };
  // A file in memory, unlike a pipe, never makes us wait for a child that does not read.
  const Descriptor file(memfd_create("photo", MFD_CLOEXEC));
  std::array<int, 2> ends{};
  if (file.number() < 0 || !fill(file, input) || pipe2(ends.data(), O_CLOEXEC) != 0) {
    return not_started(errno);
  }
  const Descriptor ours(ends[0]);
  Descriptor theirs(ends[1]);
  pid_t child = 0;
  if (const int error = spawn(child, command, {}, file.number(), theirs.number())) {
    return not_started(error);
  }
  theirs.close();

  ChildOutcome outcome;
  const bool in_bounds = drain(ours, limits, outcome.output);
  // The pipe closes when the child exits, and by then its exit code is settled.
  kill(-child, SIGKILL);
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  if (!in_bounds) {
    outcome.end = ChildOutcome::End::overran;
  } else if (WIFSIGNALED(status)) {
    outcome.end = ChildOutcome::End::signalled;
    outcome.code = WTERMSIG(status);
  } else {
    outcome.code = WEXITSTATUS(status);
  }
  return outcome;
}

}  // namespace adapters::photo
