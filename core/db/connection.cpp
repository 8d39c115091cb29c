#include "core/db/connection.hpp"

#include <array>

#include <libpq-fe.h>
#include <poll.h>

#include "core/base/crypto.hpp"
#include "core/base/text.hpp"

namespace core {
namespace {

PGconn* connect_to(const std::string& url) {
  // It tells the sessions of one process from another's.
  static const auto name = "quayside " + new_secret().substr(0, 8);
  // What the URL says overrides these defaults.
  const std::array<const char*, 6> keys = {"connect_timeout", "tcp_user_timeout",
                                           "keepalives_idle", "application_name",
                                           "dbname",          nullptr};
  const std::array<const char*, 6> values = {"5",          "30000",     "10",
                                             name.c_str(), url.c_str(), nullptr};
  return PQconnectdbParams(keys.data(), values.data(), 1);
}

std::vector<const char*> as_pointers(const Parameters& parameters) {
  std::vector<const char*> pointers;
  pointers.reserve(parameters.size());
  for (const auto& parameter : parameters) pointers.push_back(parameter.c_str());
  return pointers;
}

// A duplicate key, or class 40: a deadlock, a serialisation failure or our own `require_rows`.
bool is_conflict(std::string_view state) { return state == "23505" || state.starts_with("40"); }

}  // namespace

std::string_view Row::view(int column) const {
  return {PQgetvalue(result_.get(), index_, column),
          static_cast<std::size_t>(PQgetlength(result_.get(), index_, column))};
}

std::int64_t Row::integer(int column) const { return parse_integer(view(column)).value_or(0); }

Connection::Connection(const std::string& url) : link_(connect_to(url), PQfinish) {
  PQsetNoticeProcessor(link_.get(), [](void*, const char*) {}, nullptr);
  script("SET client_encoding = 'UTF8'; SET timezone = 'UTC'; SET jit = off");
}

std::shared_ptr<pg_result> Connection::checked(pg_result* result) const {
  std::shared_ptr<pg_result> owned(result, PQclear);
  if (PQresultStatus(result) != PGRES_FATAL_ERROR) return owned;
  const char* state = PQresultErrorField(result, PG_DIAG_SQLSTATE);
  const char* severity = PQresultErrorField(result, PG_DIAG_SEVERITY_NONLOCALIZED);
  if (state == nullptr || severity == nullptr || std::string_view(severity) != "ERROR") {
    throw DatabaseDown(std::string(trim(PQerrorMessage(link_.get()))));
  }
  const std::string message(trim(PQresultErrorMessage(result)));
  if (is_conflict(state)) throw SqlConflict(message);
  throw SqlError(message);
}

const char* Connection::prepare(std::string_view sql) {
  auto found = prepared_.find(sql);
  if (found == prepared_.end()) {
    const std::string text(sql);
    const auto name = "s" + std::to_string(prepared_.size());
    checked(PQprepare(link_.get(), name.c_str(), text.c_str(), 0, nullptr));
    found = prepared_.emplace(text, name).first;
  }
  return found->second.c_str();
}

// A plan made while its table was small may scan all of it, and is kept until the table is next
// analysed. So a slow statement has the plans made again, for the tables as they are now.
void Connection::replan_if_slow(Moment begun) {
  const auto now = std::chrono::steady_clock::now();
  if (now - begun < std::chrono::milliseconds(10) ||
      now - replanned_at_ < std::chrono::milliseconds(250))
    return;
  replanned_at_ = now;
  // If this fails, so will the next statement. The one before it has succeeded.
  PQclear(PQexec(link_.get(), "DISCARD PLANS"));
}

Rows Connection::query(std::string_view sql, const Parameters& parameters) {
  const auto begun = std::chrono::steady_clock::now();
  const auto values = as_pointers(parameters);
  const auto result =
      checked(PQexecPrepared(link_.get(), prepare(sql), static_cast<int>(values.size()),
                             values.data(), nullptr, nullptr, 0));
  replan_if_slow(begun);
  Rows rows;
  rows.reserve(PQntuples(result.get()));
  for (int i = 0; i < PQntuples(result.get()); ++i) rows.emplace_back(result, i);
  return rows;
}

void Connection::script(const std::string& sql) {
  if (PQstatus(link_.get()) != CONNECTION_OK) checked(nullptr);
  checked(PQexec(link_.get(), sql.c_str()));
}

void Connection::begin_commit(const std::vector<Statement>& statements) {
  commit_begun_at_ = std::chrono::steady_clock::now();
  for (const auto& statement : statements) prepare(statement.sql);
  // Everything up to a pipeline's sync point is one implicit transaction.
  auto* link = link_.get();
  bool sent = PQenterPipelineMode(link);
  for (const auto& [sql, parameters] : statements) {
    const auto values = as_pointers(parameters);
    sent = sent && PQsendQueryPrepared(link, prepare(sql), static_cast<int>(values.size()),
                                       values.data(), nullptr, nullptr, 0);
  }
  if (!sent || !PQpipelineSync(link)) checked(nullptr);
}

void Connection::finish_commit() {
  auto* link = link_.get();
  std::exception_ptr refusal;
  while (true) {
    auto* result = PQgetResult(link);
    // A null result separates statements, unless the link is gone.
    if (result == nullptr && PQstatus(link) == CONNECTION_OK) continue;
    try {
      if (PQresultStatus(checked(result).get()) == PGRES_PIPELINE_SYNC) break;
    } catch (const SqlError&) {
      refusal = std::current_exception();
    }
  }
  PQexitPipelineMode(link);
  if (refusal) std::rethrow_exception(refusal);
  replan_if_slow(commit_begun_at_);
}

int Connection::socket() const { return PQsocket(link_.get()); }

void Connection::transaction(const std::function<void()>& body) {
  script("BEGIN");
  try {
    body();
  } catch (...) {
    PQclear(PQexec(link_.get(), "ROLLBACK"));
    throw;
  }
  script("COMMIT");
}

bool Connection::is_reusable() const {
  // An idle session has nothing to read, unless the server has said goodbye.
  pollfd readable{.fd = socket(), .events = POLLIN, .revents = 0};
  return PQtransactionStatus(link_.get()) == PQTRANS_IDLE && poll(&readable, 1, 0) == 0;
}

}  // namespace core
