// Finding cases and moves. What is asked about open work costs the same however old the tenant is.
#pragma once

#include "core/db/connection.hpp"
#include "core/records/facts.hpp"

namespace core {

struct CaseMatch {
  // The compact reference or number that matched.
  std::string key;
  Id case_id = 0;
  bool open = true;
  Id customer = 0;
};

// The cases that these compact references name.
std::vector<CaseMatch> find_cases(Connection& db, Id tenant, const std::vector<std::string>& keys);

// Every compact reference that finds the case.
std::vector<std::string> references_of(Connection& db, Id tenant, Id case_id);

struct Claim {
  std::string name;
  std::string value;
  Id case_id = 0;
  Id move = 0;
  std::string reference{};
};

// The open moves that hold any of these containers or seals, whatever letters they start with.
std::vector<Claim> find_claims(Connection& db, Id tenant, const std::vector<std::string>& values);

struct FoundMove {
  Id case_id = 0;
  std::string reference{};
  bool is_import = false;
  Id customer = 0;
  Move move{};
};

// The moves of open cases whose container, driver or plate is one of `values`, oldest first. A
// finished move is found only by its container.
std::vector<FoundMove> find_moves(Connection& db, Id tenant, std::string_view name,
                                  const std::vector<std::string>& values);

// Every fact that a case's move has had, oldest first.
std::vector<Fact> fact_history(Connection& db, Id tenant, Id case_id, Id move);

// For core: takes a row's (id, name, value, recorded_at) from that column on.
void read_fact(Move& move, const Row& row, int column);

}  // namespace core
