#pragma once

#include <functional>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "core/db/parameter.hpp"

struct pg_conn;
struct pg_result;

namespace core {

// The database cannot be reached. Whether the last statement took effect is unknown.
struct DatabaseDown : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The database refused a statement, and rolled its transaction back.
struct SqlError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Another writer came first: deciding again on fresh data may succeed.
struct SqlConflict : SqlError {
  using SqlError::SqlError;
};

// One row of an answer. NULL reads as "", 0 or false.
class Row {
 public:
  Row(std::shared_ptr<pg_result> result, int index) : result_(std::move(result)), index_(index) {}

  std::string_view view(int column) const;
  std::string text(int column) const { return std::string(view(column)); }
  std::int64_t integer(int column) const;
  bool boolean(int column) const { return view(column) == "t"; }

 private:
  std::shared_ptr<pg_result> result_;
  int index_;
};

using Rows = std::vector<Row>;

struct Statement {
  std::string_view sql;
  Parameters parameters;
};

// One session with PostgreSQL, for one thread at a time. Statements are prepared on first use.
// After DatabaseDown it is of no further use: it never reconnects.
class Connection {
 public:
  explicit Connection(const std::string& url);

  Rows query(std::string_view sql, const Parameters& parameters = {});

  // Runs statements separated by semicolons, with no parameters.
  void script(const std::string& sql);

  // Commits all of the statements or none, in one round trip. Between the two calls the caller is
  // free to do other work, though not on this connection.
  void begin_commit(const std::vector<Statement>& statements);
  void finish_commit();

  // Readable once the database has answered.
  int socket() const;

  // Commits what `body` does on this connection, unless it throws.
  void transaction(const std::function<void()>& body);

  // The same for a body that returns a Result, which is rolled back if it fails.
  template <class Body>
  auto attempt(Body body) {
    struct Failed : std::exception {};
    decltype(body()) outcome;
    try {
      transaction([&] {
        if (outcome = body(); !outcome) throw Failed();
      });
    } catch (const Failed&) {
      return outcome;
    }
    return outcome;
  }

  // True while the session is open and in no transaction.
  bool is_reusable() const;

 private:
  using Moment = std::chrono::steady_clock::time_point;

  void replan_if_slow(Moment begun);
  const char* prepare(std::string_view sql);
  std::shared_ptr<pg_result> checked(pg_result* result) const;

  std::unique_ptr<pg_conn, void (*)(pg_conn*)> link_;
  std::map<std::string, std::string, std::less<>> prepared_;
  Moment replanned_at_;
  Moment commit_begun_at_;
};

}  // namespace core
