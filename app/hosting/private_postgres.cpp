#include "app/hosting/private_postgres.hpp"

#include <csignal>
#include <thread>

#include <fcntl.h>
#include <fmt/core.h>
#include <grp.h>
#include <pwd.h>
#include <sys/file.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/base/log.hpp"
#include "core/base/text.hpp"
#include "core/db/connection.hpp"

namespace app {
namespace {

namespace fs = std::filesystem;

// Recovery after a crash can take a while on a slow disk.
constexpr std::chrono::minutes start_wait_max(5);

// PostgreSQL refuses to run as root, so root gives the folder to another user, and runs it as them.
core::Descriptor open_folder(const fs::path& folder) {
  create_directories(folder);
  core::Descriptor handle(folder, O_RDONLY | O_DIRECTORY);
  core::check_call(fchmod(handle.number(), 0700), folder);
  struct stat status{};
  core::check_call(fstat(handle.number(), &status), folder);
  if (status.st_uid == 0) {
    const auto* user = getpwnam("postgres");
    if (user == nullptr)
      throw std::runtime_error("There is no user postgres to run PostgreSQL as.");
    core::check_call(fchown(handle.number(), user->pw_uid, user->pw_gid), folder);
  }
  return handle;
}

// The programs of the cluster's own major version or, for a new cluster, of the newest.
fs::path find_programs(const fs::path& cluster) {
  const fs::path versions = "/usr/lib/postgresql";
  std::int64_t major = 0;
  if (const auto made_by = core::read_file(cluster / "PG_VERSION")) {
    major = core::parse_integer(core::trim(*made_by)).value_or(0);
  } else if (exists(versions)) {
    for (const auto& version : fs::directory_iterator(versions)) {
      if (!exists(version.path() / "bin/initdb")) continue;
      major = std::max(major, core::parse_integer(version.path().filename().string()).value_or(0));
    }
  }
  auto programs = versions / std::to_string(major) / "bin";
  if (exists(programs / "postgres")) return programs;
  throw std::runtime_error(
      major == 0
          ? "PostgreSQL is not installed. Install it, or pass --database-url."
          : fmt::format("The data was made by PostgreSQL {}, which is not installed.", major));
}

}  // namespace

PrivatePostgres::PrivatePostgres(const fs::path& folder)
    : folder_(absolute(folder)),
      handle_(open_folder(folder_)),
      short_path_(fmt::format("/proc/self/fd/{}", handle_.number())) {}

PrivatePostgres::~PrivatePostgres() {
  if (server_ == 0) return;
  kill(server_, SIGINT);
  waitpid(server_, nullptr, 0);
}

std::string PrivatePostgres::url() const {
  return "port=5432 user=quayside dbname=postgres host=" + short_path_;
}

void PrivatePostgres::give_up(const std::string& what) const {
  throw std::runtime_error(fmt::format("{}. See {}.", what, (folder_ / "log").string()));
}

// Every process of a server inherits the lock, so holding it means that the last server is gone.
void PrivatePostgres::clear_the_way(const core::Descriptor& lock) const {
  const auto deadline = std::chrono::steady_clock::now() + start_wait_max;
  while (flock(lock.number(), LOCK_EX | LOCK_NB) != 0) {
    if (std::chrono::steady_clock::now() > deadline)
      give_up("The last PostgreSQL is still running");
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  // These name a process id, which may by now be another program's.
  remove(folder_ / "cluster/postmaster.pid");
  remove(folder_ / ".s.PGSQL.5432.lock");
  remove_all(folder_ / "unfinished");
}

pid_t PrivatePostgres::spawn(const std::vector<std::string>& command,
                             const core::Descriptor& lock) const {
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (const auto& word : command) arguments.push_back(const_cast<char*>(word.c_str()));
  arguments.push_back(nullptr);
  const core::Descriptor log(folder_ / "log", O_WRONLY | O_CREAT | O_APPEND);
  const core::Descriptor nothing("/dev/null", O_RDONLY);
  struct stat owner{};
  core::check_call(fstat(handle_.number(), &owner), folder_);
  sigset_t no_signals;
  sigemptyset(&no_signals);
  const pid_t parent = getpid();

  const pid_t child = fork();
  core::check_call(child, "fork");
  if (child != 0) return child;
  // Its own session, so that Ctrl-C reaches only us and we can stop in order.
  setsid();
  sigprocmask(SIG_SETMASK, &no_signals, nullptr);
  dup2(nothing.number(), STDIN_FILENO);
  dup2(log.number(), STDOUT_FILENO);
  dup2(log.number(), STDERR_FILENO);
  // Sockets of ours must not outlive us in it.
  close_range(STDERR_FILENO + 1, ~0U, CLOSE_RANGE_CLOEXEC);
  fcntl(handle_.number(), F_SETFD, 0);
  fcntl(lock.number(), F_SETFD, 0);
  const bool is_owner = geteuid() != 0 || (setgroups(0, nullptr) == 0 &&
                                           setgid(owner.st_gid) == 0 && setuid(owner.st_uid) == 0);
  // After setuid, which clears it.
  prctl(PR_SET_PDEATHSIG, SIGINT);
  if (is_owner && getppid() == parent && chdir("/") == 0) {
    // With no environment, so that PGPORT and the like cannot redirect it.
    execve(arguments.front(), arguments.data(), &arguments.back());
  }
  _exit(127);
}

void PrivatePostgres::start() {
  const core::Descriptor lock(folder_ / "lock", O_RDONLY | O_CREAT);
  clear_the_way(lock);
  const auto programs = find_programs(folder_ / "cluster");
  if (!exists(folder_ / "cluster")) {
    const auto initdb = spawn({programs / "initdb", "-D", short_path_ + "/unfinished", "-U",
                               "quayside", "-A", "trust", "-E", "UTF8", "--locale=C.UTF-8"},
                              lock);
    int status = 0;
    waitpid(initdb, &status, 0);
    if (status != 0) give_up("PostgreSQL could not make its cluster");
    rename(folder_ / "unfinished", folder_ / "cluster");
    core::check_call(fsync(handle_.number()), folder_);
  }
  server_ =
      spawn({programs / "postgres", "-D", short_path_ + "/cluster", "-k", short_path_,
             "--listen_addresses=", "--log_checkpoints=off", "--log_min_error_statement=fatal"},
            lock);
  await_answer();
}

bool PrivatePostgres::has_exited() {
  if (server_ == 0 || waitpid(server_, nullptr, WNOHANG) == 0) return false;
  server_ = 0;
  return true;
}

void PrivatePostgres::await_answer() {
  const auto deadline = std::chrono::steady_clock::now() + start_wait_max;
  while (true) {
    try {
      const core::Connection connection(url());
      return;
    } catch (const core::DatabaseDown&) {
      if (has_exited() || std::chrono::steady_clock::now() > deadline)
        give_up("PostgreSQL did not start");
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
  }
}

void PrivatePostgres::revive() {
  if (has_exited()) core::log("postgres", "stopped; starting it again");
  if (server_ == 0) start();
}

}  // namespace app
