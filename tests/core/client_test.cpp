#include "core/http/client.hpp"

#include <array>
#include <thread>

#include <fmt/core.h>
#include <gtest/gtest.h>
#include <netinet/in.h>
#include <unistd.h>

#include "core/base/files.hpp"

namespace core {
namespace {

// A loopback port of our own, which refuses connections until told otherwise.
class ClientTest : public testing::Test {
 protected:
  ClientTest() {
    sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {}};
    socklen_t size = sizeof address;
    check_call(bind(socket_, reinterpret_cast<sockaddr*>(&address), size), "bind");
    getsockname(socket_, reinterpret_cast<sockaddr*>(&address), &size);
    call.url = fmt::format("http://127.0.0.1:{}/secret-token", ntohs(address.sin_port));
  }
  ~ClientTest() override { close(socket_); }

  void stall() const { listen(socket_, 1); }

  std::expected<Reply, CallFailure> call_answered_with(std::string_view answer) const {
    stall();
    const std::jthread server([&] {
      const int peer = accept(socket_, nullptr, nullptr);
      std::array<char, 4096> request{};
      EXPECT_GT(read(peer, request.data(), request.size()), 0);
      EXPECT_EQ(write(peer, answer.data(), answer.size()), answer.size());
      close(peer);
    });
    return make_call(call);
  }

  Call call{.url = "", .is_trusted = true};

 private:
  int socket_ = socket(AF_INET, SOCK_STREAM, 0);
};

TEST_F(ClientTest, ARefusedConnectionSentNothingAndDoesNotShowTheUrl) {
  const auto failure = make_call(call).error();
  EXPECT_EQ(failure.kind, CallFailure::Kind::not_sent);
  EXPECT_FALSE(failure.problem.contains("secret-token"));
}

TEST_F(ClientTest, ADroppedOrStalledCallIsInDoubt) {
  EXPECT_EQ(call_answered_with("").error().kind, CallFailure::Kind::in_doubt);
  call.timeout = Duration(500);
  EXPECT_EQ(make_call(call).error().kind, CallFailure::Kind::in_doubt);
}

TEST_F(ClientTest, AnUntrustedUrlDoesNotReachLoopback) {
  stall();
  call.is_trusted = false;
  EXPECT_EQ(make_call(call).error().kind, CallFailure::Kind::forbidden);
}

TEST_F(ClientTest, GivesTheWaitAndTheRedirectWithoutFollowingIt) {
  const auto reply =
      call_answered_with("HTTP/1.1 307 x\r\nRetry-After: 17\r\nLocation: /next\r\n\r\nbody")
          .value();
  EXPECT_EQ(reply.status, 307);
  EXPECT_EQ(reply.body, "body");
  EXPECT_EQ(reply.retry_after, std::chrono::seconds(17));
  EXPECT_TRUE(reply.location.starts_with("http://127.0.0.1:") && reply.location.ends_with("/next"));
}

TEST_F(ClientTest, StopsAtTheLimit) {
  call.reply_bytes_max = 3;
  EXPECT_EQ(call_answered_with("HTTP/1.1 200 x\r\n\r\nbody").error().kind,
            CallFailure::Kind::too_large);
}

}  // namespace
}  // namespace core
