#include "core/base/log.hpp"

#include <cstdio>

#include "core/base/clock.hpp"
#include "core/base/json.hpp"

namespace core {

void log(std::string_view part, std::string_view message, const LogSubject& subject) {
  nlohmann::ordered_json line = {
      {"time", iso(Clock().now())}, {"part", part}, {"message", message}};
  if (subject.tenant != 0) line["tenant"] = subject.tenant;
  if (subject.case_id != 0) line["case_id"] = subject.case_id;
  if (subject.correlation != 0) line["correlation_id"] = subject.correlation;
  std::fputs((line.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n").c_str(), stderr);
}

}  // namespace core
