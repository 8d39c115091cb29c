#include "app/api/workers/workers.hpp"

#include <boost/url/parse_query.hpp>
#include <fmt/format.h>
#include <re2/re2.h>

#include "app/models.hpp"
#include "core/base/crypto.hpp"
#include "core/records/incidents.hpp"
#include "roles/members.hpp"

namespace app::workers {
namespace {

// The name in a Basic login is ignored, and its password is an API token.
std::string token_in(std::string_view authorization) {
  static const RE2 login(R"((?i)(basic|bearer)\s+(\S+))");
  std::string scheme;
  std::string credential;
  if (!RE2::FullMatch(authorization, login, &scheme, &credential) || scheme.size() != 5)
    return credential;
  const auto pair = core::from_base64(credential).value_or("");
  return pair.substr(pair.find(':') + 1);
}

// OAuth's client-credentials grant. The secret is an API token, and is itself what is granted.
core::Response grant_token(Services& services, const core::Request& request) {
  const auto refusal = [](int status, const char* error) {
    return core::json_response({{"error", error}}, status);
  };
  const auto form = boost::urls::parse_query(request.body);
  core::Fields fields;
  for (const auto& field : form ? *form : boost::urls::params_encoded_view())
    fields[field.key.decode()] = field.value.decode();
  if (fields["grant_type"] != "client_credentials") return refusal(400, "unsupported_grant_type");
  const auto token = fields.contains("client_secret") ? fields["client_secret"]
                                                      : token_in(request.header("authorization"));
  const auto caller = services.access.token_holder(token);
  if (!caller || !services.access.may_call(*caller)) return refusal(401, "invalid_client");
  return core::json_response(
      {{"access_token", token}, {"token_type", "Bearer"}, {"expires_in", 3600}});
}

}  // namespace

void refuse(core::Fault fault, std::string why) {
  throw executors::Refusal({fault, std::move(why)});
}

Body::Body(const core::Request& request)
    : members_(request.body.empty() ? core::Json::object() : executors::or_refuse(request.json())) {
}

std::string Body::text(const char* name, std::optional<std::string> otherwise) const {
  if (!has(name) && otherwise) return std::move(*otherwise);
  if (!has(name) || !members_[name].is_string())
    refuse(core::Fault::invalid, fmt::format("{} must be a string.", name));
  auto text = members_[name].get<std::string>();
  // A worker's error message may be a whole stack trace.
  if (text.size() > 500 && std::string_view(name) != "errorMessage")
    refuse(core::Fault::invalid, fmt::format("{} is over 500 bytes.", name));
  return text;
}

std::int64_t Body::number(const char* name, std::int64_t least, std::int64_t most,
                          std::optional<std::int64_t> otherwise) const {
  if (!has(name) && otherwise) return *otherwise;
  if (!has(name) || !members_[name].is_number_integer() || members_[name] < least)
    refuse(core::Fault::invalid,
           fmt::format("{} must be a whole number, at least {}.", name, least));
  return members_[name].get<double>() > static_cast<double>(most)
             ? most
             : members_[name].get<std::int64_t>();
}

core::Json Body::object(const char* name) const {
  if (!has(name)) return core::Json::object();
  if (!members_[name].is_object())
    refuse(core::Fault::invalid, fmt::format("{} must be an object.", name));
  return members_[name];
}

std::vector<std::string> Body::names(const char* name) const {
  if (!has(name)) return {};
  if (!members_[name].is_array() || !std::ranges::all_of(members_[name], &core::Json::is_string))
    refuse(core::Fault::invalid, fmt::format("{} must be a list of names.", name));
  return members_[name];
}

void Body::refuse_any(std::initializer_list<const char*> unsupported) const {
  for (const auto* name : unsupported) {
    if (has(name) && !members_[name].empty())
      refuse(core::Fault::invalid, fmt::format("Quayside does not support {}.", name));
  }
}

void Body::refuse_all_but(std::initializer_list<std::string_view> supported) const {
  for (const auto& [name, value] : members_.items()) {
    if (std::ranges::count(supported, name) == 0) refuse_any({name.c_str()});
  }
}

core::Response problem(std::string_view path, int status, std::string_view detail) {
  core::Json extra = {{"type", "about:blank"}, {"instance", path}};
  // Only this title makes the clients slow down and try again.
  if (status == 503) extra["title"] = "RESOURCE_EXHAUSTED";
  return core::problem(status, detail, std::move(extra));
}

core::Response problem(std::string_view path, const core::Error& error) {
  const auto plain = core::problem(error);
  return problem(path, plain.status == 422 ? 400 : plain.status,
                 core::Json::parse(plain.body).value("detail", ""));
}

void guarded(Line& line, std::string_view path, const std::function<void()>& work) {
  try {
    work();
  } catch (const executors::Refusal& refusal) {
    line.send(problem(path, {refusal.fault, refusal.what()}));
  } catch (const std::exception& failure) {
    const auto plain = failure_response(path, failure);
    line.send(problem(path, plain.status, core::Json::parse(plain.body).value("detail", "")));
  }
}

void Worker::require_role(const std::string& role) const {
  if (roles && std::ranges::count(*roles, role) == 0)
    refuse(core::Fault::forbidden,
           fmt::format("This needs the role {}.", role.empty() ? core::supervisor : role));
}

bool Gate::recognise(core::Request& request) {
  const std::scoped_lock lock(mutex_);
  const auto login = logins_.find(request.header("authorization"));
  if (login == logins_.end() || login->second.good_until < std::chrono::steady_clock::now())
    return false;
  request.tenant = login->second.tenant;
  request.user = login->second.user;
  return true;
}

std::optional<core::Response> Gate::authenticate(core::Request& request) {
  if (recognise(request)) return std::nullopt;
  const auto caller = services.access.token_holder(token_in(request.header("authorization")));
  const auto held = caller ? roles::roles_of(*services.db.borrow(), caller->tenant, caller->user)
                           : std::set<std::string>();
  if (!caller || (held.empty() && caller->user != admin_user))
    return problem(request.path, 401,
                   "Send an API token, as a Bearer token or as a Basic password.");
  if (caller->read_only) return problem(request.path, 403, "This token may only read.");
  Worker worker;
  if (caller->user != admin_user && !held.contains(core::supervisor))
    worker.roles.emplace(held.begin(), held.end());
  request.tenant = caller->tenant;
  request.user = caller->user;
  const std::scoped_lock lock(mutex_);
  const auto now = std::chrono::steady_clock::now();
  std::erase_if(logins_, [&](const auto& one) { return one.second.good_until < now; });
  logins_[std::string(request.header("authorization"))] = {request.tenant, request.user,
                                                           now + std::chrono::seconds(2)};
  workers_[{request.tenant, request.user}] = std::move(worker);
  return std::nullopt;
}

Worker Gate::worker(const core::Request& request) {
  const std::scoped_lock lock(mutex_);
  return workers_.at({request.tenant, request.user});
}

void Gate::describe_process(core::Json& reply, core::Pin pin, const std::string& process) {
  const std::tuple key(pin.tenant, pin.revision, process);
  std::unique_lock lock(mutex_);
  if (!processes_.contains(key)) {
    lock.unlock();
    const auto found =
        services.db.query(R"(
      SELECT version, revision FROM documents WHERE (tenant_id, kind, name) = ($1, $2, $3) AND revision <= $4
      ORDER BY revision DESC LIMIT 1)",
                          {pin.tenant, workflow_runtime::Definition::kind, process, pin.revision});
    lock.lock();
    processes_[key] = {found.at(0).integer(0), found.at(0).integer(1)};
  }
  const auto& keys = processes_[key];
  reply["processDefinitionId"] = process;
  reply["processDefinitionVersion"] = keys.version;
  reply["processDefinitionKey"] = std::to_string(keys.key);
  reply["tenantId"] = only_tenant;
}

}  // namespace app::workers

namespace app {

void add_worker_routes(Routes& routes, Services& services) {
  using workers::Gate;
  const auto gate = std::make_shared<Gate>(services);
  const auto add = [&](const char* method, const std::string& path, LaterHandler handler) {
    routes.push_back(
        {.method = method,
         .pattern = "/v2/" + path,
         .handler = {},
         .body_bytes_max = path == "deployments" ? bpmn_bytes_max : std::size_t{2} << 20,
         .later = std::move(handler),
         .recognise = std::bind_front(&Gate::recognise, gate),
         .authenticate = std::bind_front(&Gate::authenticate, gate)});
  };
  const auto later = [&](Gate::Later call) -> LaterHandler {
    return [gate, call](const core::Request& request, const std::shared_ptr<Line>& line) {
      workers::guarded(*line, request.path, [&] { call(*gate, request, line); });
    };
  };
  const auto blocking = [&](Gate::Blocking call) -> LaterHandler {
    return [gate, call](const core::Request& request, const std::shared_ptr<Line>& line) {
      line->defer([=] {
        workers::guarded(*line, request.path, [&] { line->send(call(*gate, request)); });
      });
    };
  };
  add("POST", "jobs/activation", later(workers::activate_jobs));
  add("POST", "jobs/{id}/completion", later(workers::complete_job));
  add("POST", "jobs/{id}/failure", later(workers::fail_job));
  add("POST", "jobs/{id}/error", later(workers::throw_error));
  add("PATCH", "jobs/{id}", blocking(workers::update_job));
  add("POST", "process-instances", later(workers::create_instance));
  add("POST", "process-instances/{id}/cancellation", blocking(workers::cancel_instance));
  add("PUT", "element-instances/{id}/variables", blocking(workers::set_variables));
  add("POST", "deployments", blocking(workers::deploy));
  add("POST", "messages/publication", blocking(workers::publish_message));
  add("POST", "signals/broadcast", blocking(workers::broadcast_signal));
  add("POST", "incidents/search", blocking(workers::search_incidents));
  add("POST", "incidents/{id}/resolution", blocking(workers::resolve_incident));
  routes.push_back({"POST", "/oauth/token",
                    std::bind_front(workers::grant_token, std::ref(services)), Route::For::anyone});
}

}  // namespace app
