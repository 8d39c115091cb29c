// Calls to the outside, over HTTP and SMTP. Each is made at most once, and says on failure whether
// it may have arrived. No proxy is used and no redirect followed. Safe to call from any thread.
#pragma once

#include <expected>
#include <stop_token>
#include <string>
#include <vector>

#include "core/base/clock.hpp"
#include "core/http/http.hpp"

namespace core {

struct Upload {
  std::string name;
  std::string content;
  // Both or neither.
  std::string file_name{};
  std::string content_type{};
};

struct Call {
  std::string url;
  Fields headers{};
  // With a body or a multipart form it is a POST, and otherwise a GET.
  std::string body{};
  std::vector<Upload> form{};
  Duration timeout = std::chrono::seconds(30);
  std::size_t reply_bytes_max = std::size_t{16} << 20;
  // Unless the URL is trusted, only public addresses are connected to, whatever its host resolves
  // to.
  bool is_trusted = false;
  std::stop_token stop{};
  // In place of GET or POST.
  std::string method{};
  // Keeps the connection for this thread's next such call. A call on a kept connection may be
  // repeated without our knowing, so it must be harmless to repeat.
  bool keeps_connection = false;
  // Signs it for S3 in that region, with "KEY:SECRET".
  std::string s3_region{};
  std::string s3_credentials{};
};

struct Reply {
  int status = 0;
  std::string body{};
  // Zero if the reply names no wait.
  Duration retry_after{};
  // Where a redirect leads, as an absolute URL.
  std::string location{};
  // By lower-case name.
  Fields headers{};
};

struct CallFailure {
  enum class Kind {
    not_sent,   // nothing was taken, so trying again is safe
    in_doubt,   // the other side may have acted on it
    too_large,  // the reply is over the limit
    forbidden,  // the address is not public
    rejected,   // the mail server said no for good
    bad_login,  // the mail server refused the password
  };

  Kind kind;
  // Never holds the URL, which may hold a token.
  std::string problem;
};

std::expected<Reply, CallFailure> make_call(const Call& call);

struct Mail {
  // smtps://, or smtp://, which must offer STARTTLS unless it is trusted.
  std::string url;
  std::string user;
  std::string password;
  std::string from;
  std::string to;
  // The whole message, as in RFC 5322.
  std::string message;
  Duration timeout = std::chrono::seconds(30);
  bool is_trusted = false;
};

std::expected<void, CallFailure> send_mail(const Mail& mail);

}  // namespace core
