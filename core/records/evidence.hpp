// What is known of each stored file. The bytes are in the EvidenceStore, under the same hash.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/db/connection.hpp"

namespace core {

struct Evidence {
  // What the photo reader made of the file, as JSON; or why it could not.
  std::string reading{};
  std::string problem{};

  bool is_read() const { return !reading.empty() || !problem.empty(); }
};

// Adding it again changes nothing.
void add_evidence(Connection& db, Id tenant, std::string_view hash, std::size_t bytes);

// By hash, leaving out what the tenant does not have.
std::map<std::string, Evidence> find_evidence(Connection& db, Id tenant,
                                              const std::vector<std::string>& hashes);

// Asks other nodes to read those that are not read, and returns whether there are any.
bool want_readings(Connection& db, Id tenant, const std::vector<std::string>& hashes);

// Tenants and hashes that are wanted. No other node gets them for half a minute.
std::vector<std::pair<Id, std::string>> take_wanted_evidence(Connection& db, int limit);

// The first reading of a file stands.
void save_reading(Connection& db, Id tenant, std::string_view hash, const Evidence& evidence);

}  // namespace core
