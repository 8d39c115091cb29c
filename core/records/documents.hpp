// Versioned tenant data: process definitions, the catalog, message templates.
//
// Each new version takes the tenant's next revision. An instance stores the revision at which it
// started and sees every document as it was then, so one number pins them all.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <tuple>

#include "core/base/result.hpp"
#include "core/db/connection.hpp"

namespace core {

struct Pin {
  Id tenant = 0;
  Id revision = 0;
};

// The tenant's documents as they are now.
Pin current_pin(Connection& db, Id tenant);

// Adds a version, unless the latest one has this body. Call it inside a transaction.
void publish_document(Connection& db, Id tenant, std::string_view kind, std::string_view name,
                      std::string_view body);

std::optional<std::string> find_document(Connection& db, Pin pin, std::string_view kind,
                                         std::string_view name);

// The documents of one kind, each parsed once. T has a `kind` and a static `parse`. A kind that has
// only one document leaves its name empty. Safe to share; what it returns lives as long as it.
template <class T>
class Documents {
 public:
  // Publishes a kind's only document. Fails, adding nothing, if the body does not parse.
  static Result<void> publish(Connection& db, Id tenant, std::string_view body) {
    if (const auto parsed = T::parse(body); !parsed) return std::unexpected(parsed.error());
    publish_document(db, tenant, T::kind, "", body);
    return {};
  }

  // Null if there was no such document at that revision. `db` gives a pointer to a connection,
  // and is called only the first time.
  template <class Connect>
  const T* find(Connect db, Pin pin, const std::string& name = "") {
    std::unique_lock lock(mutex_);
    const auto found = parsed_.find(std::tie(pin.tenant, pin.revision, name));
    if (found != parsed_.end()) return &found->second;
    lock.unlock();
    const auto body = find_document(*db(), pin, T::kind, name);
    if (!body) return nullptr;
    auto parsed = T::parse(*body);
    if (!parsed) throw std::runtime_error("The stored " + name + ": " + parsed.error().message);
    lock.lock();
    return &parsed_.try_emplace({pin.tenant, pin.revision, name}, std::move(*parsed)).first->second;
  }

 private:
  std::mutex mutex_;
  std::map<std::tuple<Id, Id, std::string>, T, std::less<>> parsed_;
};

}  // namespace core
