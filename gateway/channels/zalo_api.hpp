#pragma once

#include "gateway/channels/calling.hpp"

namespace gateway {

// Calls Zalo's Open API as an Official Account, and keeps its access token fresh.
class ZaloApi {
 public:
  ZaloApi(const Settings& settings, Sessions& sessions, const core::Clock& clock)
      : settings_(settings), sessions_(sessions), clock_(clock) {}

  // Returns the answer's data. The call's URL is a path. Throws Trouble.
  core::Json call(const Session& session, core::Call call) const;

 private:
  std::string access_token(const Session& session, const std::string& rejected) const;
  core::Json refresh(const Session& session) const;

  const Settings& settings_;
  Sessions& sessions_;
  const core::Clock& clock_;
};

}  // namespace gateway
