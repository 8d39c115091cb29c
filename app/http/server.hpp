#pragma once

#include <memory>
#include <string>

#include "app/http/router.hpp"

namespace app {

// HTTP/1.1. One thread moves the bytes, and handlers run on a pool, where they may block.
class Server {
 public:
  // Binds HOST:PORT, where port 0 takes any free one. Throws if it cannot.
  explicit Server(const std::string& address);
  ~Server();

  // As in http://127.0.0.1:8080.
  std::string url() const;

  // Connections wait until this is called. The router must live until `stop` returns.
  void start(const Router& router);

  // Waits for the handlers that are running.
  void stop();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace app
