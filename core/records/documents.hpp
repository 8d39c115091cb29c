// Versioned tenant data: process definitions, the catalog, message templates, settings.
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

struct Publisher {
  // The user under whose name the program's own documents are published.
  static constexpr const char* shipped = "";

  Id tenant;
  std::string user;
  Time now;
};

// The tenant's documents as they are now.
Pin current_pin(Connection& db, Id tenant);

// Adds a version and returns true, unless the latest has this body, or is a user's and this one is
// shipped. Call it inside a transaction.
bool publish_document(Connection& db, const Publisher& publisher, std::string_view kind,
                      std::string_view name, std::string_view body);

struct Document {
  std::string body;
  // From 1, for each kind and name.
  Id version;
};

std::optional<Document> find_document(Connection& db, Pin pin, std::string_view kind,
                                      std::string_view name);

// The documents of one kind, each parsed once. T has a `kind` and a static `parse`. A kind that has
// only one document leaves its name empty. Safe to share; what it returns lives as long as it.
template <class T>
class Documents {
 public:
  // Publishes a kind's only document. Fails, adding nothing, if the body does not parse.
  static Result<void> publish(Connection& db, const Publisher& publisher, std::string_view body) {
    if (const auto parsed = T::parse(body); !parsed) return std::unexpected(parsed.error());
    publish_document(db, publisher, T::kind, "", body);
    return {};
  }

  // Null if there was no such document at that revision. `db` gives a pointer to a connection,
  // and is called only the first time.
  template <class Connect>
  const T* find(Connect db, Pin pin, const std::string& name = "") {
    std::unique_lock lock(mutex_);
    if (const auto found = pinned_.find(std::tie(pin.tenant, pin.revision, name));
        found != pinned_.end()) {
      return found->second;
    }
    lock.unlock();
    const auto document = find_document(*db(), pin, T::kind, name);
    lock.lock();
    const T* version = nullptr;
    if (document) {
      auto& parsed = versions_[{pin.tenant, document->version, name}];
      if (!parsed) parsed = parse_stored(document->body, name);
      version = parsed.get();
    }
    return pinned_[{pin.tenant, pin.revision, name}] = version;
  }

 private:
  static std::unique_ptr<const T> parse_stored(const std::string& body, const std::string& name) {
    auto parsed = [&] {
      if constexpr (requires { T::parse(body, name); }) {
        return T::parse(body, name);
      } else {
        return T::parse(body);
      }
    }();
    if (!parsed) throw std::runtime_error("The stored " + name + ": " + parsed.error().message);
    return std::make_unique<const T>(std::move(*parsed));
  }

  std::mutex mutex_;
  // By tenant, then revision or version, then name.
  std::map<std::tuple<Id, Id, std::string>, const T*, std::less<>> pinned_;
  std::map<std::tuple<Id, Id, std::string>, std::unique_ptr<const T>> versions_;
};

}  // namespace core
