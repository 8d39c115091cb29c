#pragma once

#include "core/records/documents.hpp"
#include "executors/policy.hpp"
#include "executors/settings.hpp"
#include "executors/templates.hpp"
#include "roles/catalog.hpp"

namespace executors {

// The tenants' documents that tasks go by. Safe to share.
class TenantDocuments {
 public:
  // As it was at that revision, or an empty T if there was none. `db` is as for Documents::find.
  template <class T, class Connect>
  const T& at(Connect db, core::Pin pin) {
    static const T none;
    const auto* found = std::get<core::Documents<T>>(kinds_).find(db, pin);
    return found == nullptr ? none : *found;
  }

  template <class T>
  const T& at(core::Connection& db, core::Pin pin) {
    return at<T>([&] { return &db; }, pin);
  }

 private:
  std::tuple<core::Documents<roles::Catalog>, core::Documents<Templates>, core::Documents<Policy>,
             core::Documents<Settings>>
      kinds_;
};

}  // namespace executors
