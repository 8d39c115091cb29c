// Business Cases with their moves and facts.
//
// The functions that take Changes also update the Case in hand. The command that calls them must
// load the case's unit before the case, and commit it too: its version guards these rows.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/base/json.hpp"
#include "core/db/changes.hpp"

namespace core {

// The names of a move's facts.
namespace fact {
inline constexpr const char* container = "container";
inline constexpr const char* seal = "seal";
inline constexpr const char* size_type = "size_type";
inline constexpr const char* driver = "driver";
inline constexpr const char* customer_told = "customer_told";
}  // namespace fact

// A container or a seal may be on one open move only.
bool is_claimed_fact(std::string_view name);

struct Move {
  Id id = 0;
  std::string booked_type{};
  // The current value of each fact.
  std::map<std::string, std::string, std::less<>> facts{};
  // Grows with every fact recorded.
  Id revision = 0;
  // The revision at which its seal was last recorded.
  Id seal_revision = 0;

  // "" if not known.
  std::string fact(std::string_view name) const;
  bool is_free() const { return fact(fact::container).empty(); }
  // As read from the box, or else as booked.
  std::string size_type() const;
};

struct Case {
  Id tenant = 0;
  Id id = 0;
  std::string reference{};
  Id customer = 0;
  std::string customer_name{};
  bool open = true;
  std::vector<Move> moves{};
  Id last_event = 0;

  // These give null if there is no such move.
  const Move* move(Id move_id) const;
  const Move* move_with(std::string_view name, std::string_view value) const;
};

struct Fact {
  std::string name;
  // Empty to withdraw the current value.
  std::string value;
  Json sources;
  std::string producer;
  std::vector<std::string> checks;
  std::optional<std::string> approver;
};

std::optional<Case> load_case(Connection& db, Id tenant, Id id);

struct CaseMatch {
  // The compact reference or number that matched.
  std::string key;
  Id case_id = 0;
  bool open = true;
};

// The cases that these compact references name.
std::vector<CaseMatch> find_cases(Connection& db, Id tenant, const std::vector<std::string>& keys);

struct Claim {
  std::string name;
  std::string value;
  Id case_id = 0;
  Id move = 0;
  std::string reference{};
};

// The open moves that hold any of these containers or seals, whatever letters they start with.
std::vector<Claim> find_claims(Connection& db, Id tenant, const std::vector<std::string>& values);

// Conflicts if the reference is taken.
Case open_case(Changes& changes, Id tenant, const std::string& reference, Id customer);
void set_customer(Changes& changes, Case& record, Id customer);
void add_move(Changes& changes, Case& record, const std::string& booked_type);
void remove_move(Changes& changes, Case& record, Id move);

// Supersedes the move's fact of that name. Conflicts if another open move has claimed the value.
void record_fact(Changes& changes, Case& record, Id move, const Fact& fact);

// Lets go of the case's containers and seals.
void close_case(Changes& changes, Case& record);

}  // namespace core
