#include "core/http/client.hpp"

#include <algorithm>
#include <array>
#include <memory>

#include <curl/curl.h>
#include <fmt/core.h>
#include <netdb.h>

#include "core/http/addresses.hpp"

namespace core {
namespace {

// One use of one connection. Connections are not kept unasked: when a kept one turns out to be
// closed, libcurl repeats the request by itself, and a message could go twice.
class Transfer {
 public:
  Transfer(const std::string& url, const char* protocols, Duration timeout, bool is_trusted) {
    set(CURLOPT_URL, url.c_str());
    set(CURLOPT_PROTOCOLS_STR, protocols);
    set(CURLOPT_PROXY, "");
    set(CURLOPT_NOSIGNAL, 1L);
    set(CURLOPT_TIMEOUT_MS, static_cast<long>(timeout.count()));
    set(CURLOPT_CONNECTTIMEOUT, 10L);
    if (is_trusted) return;
    set(CURLOPT_OPENSOCKETFUNCTION, open_public_socket);
    set(CURLOPT_OPENSOCKETDATA, this);
  }

  template <class Value>
  void set(CURLoption option, Value value) {
    curl_easy_setopt(handle(), option, value);
  }

  template <class Value>
  Value get(CURLINFO what) const {
    Value value{};
    curl_easy_getinfo(handle(), what, &value);
    return value;
  }

  // A transfer has one list: its headers, or its recipients.
  void set_list(CURLoption option, const std::vector<std::string>& lines) {
    for (const auto& line : lines) list_.reset(curl_slist_append(list_.release(), line.c_str()));
    set(option, list_.get());
  }

  CURL* handle() const { return handle_.get(); }

  CallFailure failure(CURLcode code, bool was_written) const {
    if (code == CURLE_COULDNT_CONNECT && met_private_address_) {
      return {CallFailure::Kind::forbidden,
              "The host is not on the internet, and not in the server's private_hosts."};
    }
    return {was_written ? CallFailure::Kind::in_doubt : CallFailure::Kind::not_sent,
            fmt::format("{}.", curl_easy_strerror(code))};
  }

 private:
  static curl_socket_t open_public_socket(void* self, curlsocktype, curl_sockaddr* to) {
    std::array<char, NI_MAXHOST> address{};
    getnameinfo(&to->addr, to->addrlen, address.data(), address.size(), nullptr, 0, NI_NUMERICHOST);
    if (is_public_address(address.data())) {
      return socket(to->family, to->socktype | SOCK_CLOEXEC, to->protocol);
    }
    static_cast<Transfer*>(self)->met_private_address_ = true;
    return CURL_SOCKET_BAD;
  }

  std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> list_{nullptr, curl_slist_free_all};
  std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> handle_{curl_easy_init(), curl_easy_cleanup};
  bool met_private_address_ = false;
};

// What libcurl's callbacks share during an HTTP call.
struct Exchange {
  const Call& call;
  std::string received{};
  bool is_connected = false;
};

int note_connection(void* exchange, char*, char*, int, int) {
  static_cast<Exchange*>(exchange)->is_connected = true;
  return CURL_PREREQFUNC_OK;
}

std::size_t keep_reply(char* bytes, std::size_t, std::size_t size, void* shared) {
  auto& exchange = *static_cast<Exchange*>(shared);
  if (exchange.received.size() + size > exchange.call.reply_bytes_max) return 0;
  exchange.received.append(bytes, size);
  return size;
}

int check_stop(void* exchange, curl_off_t, curl_off_t, curl_off_t, curl_off_t) {
  return static_cast<Exchange*>(exchange)->call.stop.stop_requested() ? 1 : 0;
}

void fill_form(curl_mime* form, const std::vector<Upload>& uploads) {
  for (const auto& upload : uploads) {
    auto* part = curl_mime_addpart(form);
    curl_mime_name(part, upload.name.c_str());
    curl_mime_data(part, upload.content.data(), upload.content.size());
    if (upload.file_name.empty()) continue;
    curl_mime_filename(part, upload.file_name.c_str());
    curl_mime_type(part, upload.content_type.c_str());
  }
}

CURLSH* kept_connections() {
  thread_local const std::unique_ptr<CURLSH, decltype(&curl_share_cleanup)> share = [] {
    auto* made = curl_share_init();
    curl_share_setopt(made, CURLSHOPT_SHARE, CURL_LOCK_DATA_CONNECT);
    return decltype(share)(made, curl_share_cleanup);
  }();
  return share.get();
}

Fields reply_headers(CURL* handle) {
  Fields headers;
  for (curl_header* one = nullptr; (one = curl_easy_nextheader(handle, CURLH_HEADER, -1, one));) {
    std::string name = one->name;
    for (char& c : name) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    headers[name] = one->value;
  }
  return headers;
}

std::size_t give_message(char* buffer, std::size_t, std::size_t room, void* shared) {
  auto& rest = *static_cast<std::string_view*>(shared);
  const auto size = rest.copy(buffer, room);
  rest.remove_prefix(size);
  return size;
}

}  // namespace

std::expected<Reply, CallFailure> make_call(const Call& call) {
  Exchange exchange{call};
  Transfer transfer(call.url, "http,https", call.timeout, call.is_trusted);
  transfer.set(CURLOPT_HTTP_VERSION, static_cast<long>(CURL_HTTP_VERSION_1_1));
  transfer.set(CURLOPT_USERAGENT, "Quayside");
  transfer.set(CURLOPT_PREREQFUNCTION, note_connection);
  transfer.set(CURLOPT_WRITEFUNCTION, keep_reply);
  transfer.set(CURLOPT_XFERINFOFUNCTION, check_stop);
  transfer.set(CURLOPT_NOPROGRESS, 0L);
  for (const auto option : {CURLOPT_PREREQDATA, CURLOPT_WRITEDATA, CURLOPT_XFERINFODATA}) {
    transfer.set(option, &exchange);
  }

  if (!call.method.empty()) transfer.set(CURLOPT_CUSTOMREQUEST, call.method.c_str());
  if (call.keeps_connection) transfer.set(CURLOPT_SHARE, kept_connections());
  std::vector<std::string> headers;
  if (call.s3_region.empty()) {
    // libcurl 7.88 would sign this empty header.
    headers.emplace_back("Expect:");
  } else {
    transfer.set(CURLOPT_AWS_SIGV4, fmt::format("aws:amz:{}:s3", call.s3_region).c_str());
    transfer.set(CURLOPT_USERPWD, call.s3_credentials.c_str());
  }
  for (const auto& [name, value] : call.headers) {
    headers.push_back(fmt::format("{}: {}", name, value));
    if (headers.back().find_first_of("\r\n") != std::string::npos) {
      return std::unexpected(
          CallFailure{CallFailure::Kind::not_sent, "A header holds a line break."});
    }
  }
  transfer.set_list(CURLOPT_HTTPHEADER, headers);
  const std::unique_ptr<curl_mime, decltype(&curl_mime_free)> form(
      curl_mime_init(transfer.handle()), curl_mime_free);
  if (!call.form.empty()) {
    fill_form(form.get(), call.form);
    transfer.set(CURLOPT_MIMEPOST, form.get());
  } else if (!call.body.empty()) {
    transfer.set(CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(call.body.size()));
    transfer.set(CURLOPT_POSTFIELDS, call.body.data());
  }

  const auto code = curl_easy_perform(transfer.handle());
  if (code == CURLE_WRITE_ERROR) {
    return std::unexpected(
        CallFailure{CallFailure::Kind::too_large,
                    fmt::format("It is over {} MB.", call.reply_bytes_max >> 20)});
  }
  if (code != CURLE_OK) return std::unexpected(transfer.failure(code, exchange.is_connected));
  const auto* location = transfer.get<const char*>(CURLINFO_REDIRECT_URL);
  const auto wait_s =
      std::clamp<curl_off_t>(transfer.get<curl_off_t>(CURLINFO_RETRY_AFTER), 0, 86'400);
  return Reply{static_cast<int>(transfer.get<long>(CURLINFO_RESPONSE_CODE)),
               std::move(exchange.received), std::chrono::seconds(wait_s),
               location == nullptr ? "" : location, reply_headers(transfer.handle())};
}

std::expected<void, CallFailure> send_mail(const Mail& mail) {
  std::string_view rest = mail.message;
  Transfer transfer(mail.url, "smtp,smtps", mail.timeout, mail.is_trusted);
  transfer.set(CURLOPT_USE_SSL,
               static_cast<long>(mail.is_trusted ? CURLUSESSL_TRY : CURLUSESSL_ALL));
  if (!mail.user.empty()) {
    transfer.set(CURLOPT_USERNAME, mail.user.c_str());
    transfer.set(CURLOPT_PASSWORD, mail.password.c_str());
  }
  transfer.set(CURLOPT_MAIL_FROM, mail.from.c_str());
  transfer.set_list(CURLOPT_MAIL_RCPT, {mail.to});
  transfer.set(CURLOPT_UPLOAD, 1L);
  transfer.set(CURLOPT_READFUNCTION, give_message);
  transfer.set(CURLOPT_READDATA, &rest);

  const auto code = curl_easy_perform(transfer.handle());
  if (code == CURLE_OK) return {};
  auto failure = transfer.failure(code, rest.empty());
  if (const auto status = transfer.get<long>(CURLINFO_RESPONSE_CODE); status >= 400) {
    const auto for_good =
        code == CURLE_LOGIN_DENIED ? CallFailure::Kind::bad_login : CallFailure::Kind::rejected;
    failure = {status < 500 ? CallFailure::Kind::not_sent : for_good,
               fmt::format("The mail server answered {}.", status)};
  }
  return std::unexpected(failure);
}

}  // namespace core
