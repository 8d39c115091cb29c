// For calling a channel's service. What goes wrong is thrown as Trouble.
#pragma once

#include "core/http/client.hpp"
#include "gateway/channel.hpp"
#include "gateway/settings.hpp"

namespace gateway {

// Patterns for Channel::Field.
inline constexpr const char* digits = R"(\d+)";
inline constexpr const char* one_word = "[!-~]+";

// A call to a URL of the server's own settings. With a body, it is a POST of that JSON.
core::Call call_to(const Settings& settings, std::string url, const core::Json& body = {});

core::Upload photo_upload(const char* field, const std::string& jpeg);

struct Answer {
  int status;
  // Null unless the body is a JSON object.
  core::Json body;
  core::Duration retry_after;
};

Answer ask(const core::Call& call);

Trouble trouble_of(const core::CallFailure& failure);

// What a status other than success means, where the service has no code of its own for it.
Trouble::Kind kind_of_status(int status);

// Runs a step that shows nothing in any chat, and so is never in doubt: it can be tried again.
void prepare(const std::function<void()>& step);

// Downloads a file from the call's URL, which like each redirect must lie within `hosts`.
std::string download(const Settings& settings, core::Call call,
                     const std::vector<std::string>& hosts);

}  // namespace gateway
