// Each returns the program's exit code, or throws with a message for the user.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "app/hosting/storage_options.hpp"

namespace app {

// The tenant that a first start makes.
inline constexpr const char* first_tenant = "default";

struct ServeOptions {
  StorageOptions storage;
  std::string listen = "127.0.0.1:8080";
  std::filesystem::path models;
  bool demo = false;
  std::filesystem::path settings{};
};

// serve.cpp
int serve(const ServeOptions& options);

// tenants.cpp
int print_login_link(const StorageOptions& options, const std::string& tenant);
int add_tenant(const StorageOptions& options, std::string name);

// accuracy.cpp
int print_accuracy(const StorageOptions& options, const std::string& tenant, bool json);

struct RouteOptions {
  // With none, lines of JSON are read from standard input.
  std::optional<std::string> text;
  // Empty for the shipped rules.
  std::filesystem::path rules;
  bool json = false;
};

// route.cpp
int print_routes(const RouteOptions& options);

struct SimulateOptions {
  std::filesystem::path file;
  // JSON, or the name of a file that holds it.
  std::string scenario = "{}";
  bool json = false;
};

// models.cpp
int check_files(const std::vector<std::filesystem::path>& files, const std::string& role);
int simulate(const SimulateOptions& options);

}  // namespace app
