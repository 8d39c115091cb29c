#pragma once

#include <map>
#include <string>

#include "core/base/result.hpp"

namespace executors {

// What Quayside says in chats, by language and name. A versioned document, pinned by each instance.
class Templates {
 public:
  static constexpr const char* kind = "templates";
  static core::Result<Templates> parse(std::string_view json);

  // Replaces each {name} in the template. Values are never searched for further names.
  core::Result<std::string> fill(const std::string& language, const std::string& name,
                                 const std::map<std::string, std::string>& values) const;

 private:
  std::map<std::string, std::map<std::string, std::string>> texts_;
};

}  // namespace executors
