// Failures that neither a retry nor the process could handle. Each waits for its owning role.
#pragma once

#include <optional>
#include <string>

#include "core/db/changes.hpp"

namespace core {

// What failed: the activation `key` in a unit or, with no unit, the outbox row `key`, or the
// channel session or connector `-key`.
struct IncidentSubject {
  Id tenant = 0;
  Id unit = 0;
  Id key = 0;
};

// Owns what has no owner of its own.
inline constexpr const char* supervisor = "supervisor";

void raise_incident(Changes& changes, const IncidentSubject& subject, Id case_id,
                    std::string_view role, std::string_view cause);

// Resolves the subject's incidents from before this commit.
void resolve_incident(Changes& changes, const IncidentSubject& subject);

struct Incident {
  IncidentSubject subject;
  std::string role;
};

std::optional<Incident> find_open_incident(Connection& db, Id tenant, Id incident);

}  // namespace core
