#include <functional>
#include <iostream>

#include <CLI/CLI.hpp>

#include "app/commands/commands.hpp"
#include "app/commands/read.hpp"
#include "app/hosting/home.hpp"

namespace {

void add_storage_options(CLI::App& command, app::StorageOptions& options) {
  command.add_option("--data", options.data, "The data folder")->capture_default_str();
  command
      .add_option("--database-url", options.database_url,
                  "An outside PostgreSQL, in place of the private one in the data folder")
      ->envname("QUAYSIDE_DATABASE_URL");
}

void add_models_option(CLI::App& command, std::filesystem::path& models) {
  command.add_option("--models", models, "A folder with the OCR models")
      ->envname("QUAYSIDE_MODELS");
}

int run(int count, char** arguments) {
  CLI::App program("Quayside reads container photos from chat groups and runs each shipment.");
  program.name("quayside")->require_subcommand(1)->failure_message(CLI::FailureMessage::simple);
  program.set_version_flag("--version", QUAYSIDE_VERSION);
  app::ServeOptions options{.storage = {}, .models = app::shipped("models")};

  auto& serve = *program.add_subcommand("serve", "Run the server");
  add_storage_options(serve, options.storage);
  add_models_option(serve, options.models);
  serve.add_option("--listen", options.listen, "HOST:PORT")->capture_default_str();
  serve.add_option("--settings", options.settings, "A JSON file, if not DATA/settings.json");
  serve.add_flag("--demo", options.demo, "Add the demo's groups, bookings and sample albums");

  std::string tenant;
  auto& link = *program.add_subcommand("login-link", "Print a new one-time login link");
  add_storage_options(link, options.storage);
  link.add_option("--tenant", tenant, "Whose link, if not the first tenant's");

  auto& tenants = *program.add_subcommand("tenant", "Manage tenants")->require_subcommand(1);
  auto& add = *tenants.add_subcommand("add", "Add a tenant, and print its token and login link");
  add_storage_options(add, options.storage);
  add.add_option("name", tenant, "Its name");

  app::ReadOptions reading;
  auto& read = *program.add_subcommand("read", "Read container and seal numbers from photos");
  add_models_option(read, options.models);
  read.add_option("photos", reading.paths, "Files or folders")->required();
  read.add_flag("--json", reading.json, "Print a line of JSON for each photo");
  read.add_option("--threads", reading.threads, "Photos to read at once")
      ->check(CLI::Range(1, 256));
  read.add_option("--annotate", reading.annotate, "A folder for copies with the readings marked");

  auto& accuracy =
      *program.add_subcommand("accuracy", "Report how often the reader agreed with reviewers");
  add_storage_options(accuracy, options.storage);
  accuracy.add_option("--tenant", tenant, "Whose reviews, if not the first tenant's");
  accuracy.add_flag("--json", reading.json, "Print JSON");

  app::RouteOptions routing;
  auto& route = *program.add_subcommand("route", "Show what a chat message would start, and why");
  route.add_option("text", routing.text, "The message");
  route.add_option("--rules", routing.rules, "Routing rules, in place of the shipped ones");
  route.add_flag("--json", routing.json,
                 "Print JSON; with no text, for each input line {id, text}");

  std::vector<std::filesystem::path> files;
  auto& check = *program.add_subcommand("check", "Check that BPMN files can run");
  check.add_option("files", files, "BPMN files")->required();
  std::string role;
  check.add_option("--role", role, "The role that would own a workflow which names none");

  app::SimulateOptions simulation;
  auto& simulate = *program.add_subcommand("simulate", "Dry-run a BPMN file on a virtual clock");
  simulate.add_option("file", simulation.file, "A BPMN file")->required();
  simulate.add_option("--scenario", simulation.scenario,
                      "Variables, task results and events: JSON, or a file of it");
  simulate.add_flag("--json", simulation.json, "Print the whole trace as JSON");

  CLI11_PARSE(program, count, arguments);
  if (serve) return app::serve(options);
  if (add) return app::add_tenant(options.storage, tenant);
  if (tenant.empty()) tenant = app::first_tenant;
  if (link) return app::print_login_link(options.storage, tenant);
  if (accuracy) return app::print_accuracy(options.storage, tenant, reading.json);
  if (read) return app::read_photos(reading, {options.models, app::home()});
  if (route) return app::print_routes(routing);
  if (simulate) return app::simulate(simulation);
  return app::check_files(files, role);
}

}  // namespace

int main(int count, char** arguments) {
  try {
    return run(count, arguments);
  } catch (const std::exception& failure) {
    std::cerr << "quayside: " << failure.what() << '\n';
    return 1;
  }
}
