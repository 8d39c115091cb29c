// A tenant's set-ups of connectors: a sheet, an ERP, a bank, a model, a subscriber.
#pragma once

#include "core/base/json.hpp"
#include "core/base/secret_box.hpp"
#include "core/db/committer.hpp"
#include "core/db/database.hpp"

namespace core {

struct Link {
  Id tenant = 0;
  Id id = 0;
  std::string name{};
  std::string kind{};
  // The secret part of its webhook's address.
  std::string hook{};
  // Grows with each change of its settings.
  Id version = 0;
  Time created_at{};
  // They have passed their kind's schema. Null if the server's key no longer opens them.
  Json settings{};

  std::string text(const char* setting, const char* otherwise = "") const {
    return settings.value(setting, otherwise);
  }
};

// The names of the tenant's links of a kind.
std::vector<std::string> link_names(Connection& db, Id tenant, std::string_view kind);

// Settings are encrypted whole. Safe to share between threads.
class Links {
 public:
  Links(Database& db, Committer& committer, const SecretBox& box, const Clock& clock)
      : db_(db), committer_(committer), box_(box), clock_(clock) {}

  Result<Link> put(const Link& link);
  void remove(const Link& link);

  // These fail as not found, or as unavailable if its settings cannot be opened.
  Result<Link> find(Id tenant, std::string_view name) const;
  Result<Link> find_by_hook(std::string_view hook) const;

  std::vector<Link> all(Id tenant) const;

  // Those of these kinds that the node looks after, having taken over any whose node is gone.
  std::vector<Link> claim(Id node, const std::vector<std::string>& kinds);

  // Notes how its last work went: "" for well. A problem that only a person can mend, or that has
  // lasted for `patience`, raises one incident, which its recovery resolves.
  void note_health(const Link& link, const std::string& problem, Duration patience);

 private:
  std::vector<Link> where(std::string_view condition, const Parameters& parameters) const;

  Database& db_;
  Committer& committer_;
  const SecretBox& box_;
  const Clock& clock_;
};

}  // namespace core
