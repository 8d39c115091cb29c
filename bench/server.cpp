// The real server with one more code task, `step`, which adds 1 to `steps`.
#include <iostream>

#include <CLI/CLI.hpp>

#include "app/commands/serve.hpp"

namespace {

core::Result<executors::Proposal> count_step(const executors::Call& call) {
  return executors::Proposal{{{"steps", call.input.at("steps").get<int>() + 1}}};
}

int run(int count, char** arguments) {
  CLI::App program;
  app::ServeOptions options;
  program.add_option("--data", options.storage.data)->required();
  program.add_option("--database-url", options.storage.database_url);
  program.add_option("--listen", options.listen);
  program.add_option("--settings", options.settings);
  CLI11_PARSE(program, count, arguments);
  return app::serve_with(options, {{"step", count_step}});
}

}  // namespace

int main(int count, char** arguments) {
  try {
    return run(count, arguments);
  } catch (const std::exception& failure) {
    std::cerr << "bench_server: " << failure.what() << '\n';
    return 1;
  }
}
