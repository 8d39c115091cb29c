// Tells open pages, by server-sent events, that what they show may have changed.
#include "app/api/api.hpp"

namespace app {
namespace {

constexpr std::chrono::milliseconds look_period(500);
// Keeps a proxy from closing a quiet stream.
constexpr int looks_between_signs_of_life = 40;

// Every commit, on any node, changes the database's snapshot. So nothing that writes has to know of
// this, and nothing can forget to tell it.
class Audience {
 public:
  explicit Audience(core::Database& db)
      : db_(db), thread_([this](const std::stop_token& stop) { watch(stop); }) {}

  void join(const std::shared_ptr<Line>& line) {
    line->send({200, "text/event-stream", "retry: 2000\n\n", {{"X-Accel-Buffering", "no"}}});
    const std::scoped_lock lock(mutex_);
    lines_.push_back(line);
  }

 private:
  void watch(const std::stop_token& stop) {
    core::Bell silent;
    std::string seen;
    for (std::uint64_t heard = 0, looks = 1; !stop.stop_requested(); ++looks) {
      silent.wait(heard, look_period, stop);
      const auto lines = present();
      if (lines.empty()) continue;
      const auto now = snapshot();
      const bool has_changed = std::exchange(seen, now) != now;
      if (!has_changed && looks % looks_between_signs_of_life != 0) continue;
      for (const auto& line : lines)
        line->send({.body = has_changed ? "event: changed\ndata: {}\n\n" : ":\n\n"});
    }
  }

  std::vector<std::shared_ptr<Line>> present() {
    const std::scoped_lock lock(mutex_);
    std::erase_if(lines_, [](const auto& line) { return line->is_gone(); });
    return lines_;
  }

  // Losing the database is a change too, which the page's own calls will explain.
  std::string snapshot() {
    try {
      return db_.query("SELECT pg_current_snapshot()").front().text(0);
    } catch (const std::exception&) {
      return "";
    }
  }

  core::Database& db_;
  std::mutex mutex_;
  std::vector<std::shared_ptr<Line>> lines_;
  std::jthread thread_;
};

}  // namespace

void add_live_routes(Routes& routes, Services& services) {
  const auto audience = std::make_shared<Audience>(services.db);
  routes.push_back({.method = "GET",
                    .pattern = "/api/v1/live",
                    .handler = {},
                    .later = [audience](const core::Request&, const std::shared_ptr<Line>& line) {
                      audience->join(line);
                    }});
}

}  // namespace app
