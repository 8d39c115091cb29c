// The part of Camunda 8's REST API that its workers use, under /v2. docs/workers.md describes it.
#pragma once

#include "app/api/api.hpp"

namespace app::workers {

inline constexpr const char* only_tenant = "<default>";

// A call's body. These throw Refusal for what does not fit; unknown members are ignored.
class Body {
 public:
  explicit Body(const core::Request& request);
  explicit Body(core::Json members) : members_(std::move(members)) {}

  bool has(const char* name) const { return members_.contains(name) && !members_[name].is_null(); }
  std::string text(const char* name, std::optional<std::string> otherwise = std::nullopt) const;
  std::int64_t number(const char* name, std::int64_t least, std::int64_t most,
                      std::optional<std::int64_t> otherwise = std::nullopt) const;
  bool flag(const char* name) const { return has(name) && members_[name] == true; }
  // These are empty if it is absent.
  core::Json object(const char* name) const;
  std::vector<std::string> names(const char* name) const;

  // For members that Quayside lacks, and whose neglect would do something other than was asked.
  void refuse_any(std::initializer_list<const char*> unsupported) const;
  void refuse_all_but(std::initializer_list<std::string_view> supported) const;

 private:
  core::Json members_;
};

[[noreturn]] void refuse(core::Fault fault, std::string why);

inline void require(const core::Result<void>& outcome) {
  if (!outcome) throw executors::Refusal(outcome.error());
}

// In the form that Camunda's clients expect.
core::Response problem(std::string_view path, int status, std::string_view detail);
core::Response problem(std::string_view path, const core::Error& error);

// Sends the problem if `work` throws.
void guarded(Line& line, std::string_view path, const std::function<void()>& work);

struct Worker {
  // Nothing for the admin and the Supervisor, who answer for every role.
  std::optional<std::vector<std::string>> roles{};

  // Throws Refusal unless it may act for the role.
  void require_role(const std::string& role) const;
};

struct ProcessKeys {
  core::Id version = 0;
  // The revision of the tenant's documents at which that version was deployed.
  core::Id key = 0;
};

// What the calls share. Safe to share between threads.
class Gate {
 public:
  explicit Gate(Services& with) : services(with) {}

  using Blocking = core::Response (*)(Gate&, const core::Request&);
  using Later = void (*)(Gate&, const core::Request&, const std::shared_ptr<Line>&);

  // Only for a caller who has been let in.
  Worker worker(const core::Request& request);

  // Adds the members that name an instance's process. It blocks only the first time.
  void describe_process(core::Json& reply, core::Pin pin, const std::string& process);

  // A token is looked up again after two seconds, and not for each call.
  bool recognise(core::Request& request);
  std::optional<core::Response> authenticate(core::Request& request);

  Services& services;

 private:
  struct Login {
    core::Id tenant;
    std::string user;
    std::chrono::steady_clock::time_point good_until;
  };

  std::mutex mutex_;
  // By the Authorization header.
  std::map<std::string, Login, std::less<>> logins_;
  std::map<std::pair<core::Id, std::string>, Worker> workers_;
  std::map<std::tuple<core::Id, core::Id, std::string>, ProcessKeys> processes_;
};

// jobs.cpp
void activate_jobs(Gate& gate, const core::Request& request, const std::shared_ptr<Line>& line);
void complete_job(Gate& gate, const core::Request& request, const std::shared_ptr<Line>& line);
void fail_job(Gate& gate, const core::Request& request, const std::shared_ptr<Line>& line);
void throw_error(Gate& gate, const core::Request& request, const std::shared_ptr<Line>& line);
core::Response update_job(Gate& gate, const core::Request& request);

// processes.cpp
core::Response deploy(Gate& gate, const core::Request& request);
void create_instance(Gate& gate, const core::Request& request, const std::shared_ptr<Line>& line);
core::Response cancel_instance(Gate& gate, const core::Request& request);
core::Response set_variables(Gate& gate, const core::Request& request);
core::Response publish_message(Gate& gate, const core::Request& request);
core::Response broadcast_signal(Gate& gate, const core::Request& request);

// incidents.cpp
core::Response search_incidents(Gate& gate, const core::Request& request);
core::Response resolve_incident(Gate& gate, const core::Request& request);

}  // namespace app::workers
