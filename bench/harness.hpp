#pragma once

#include <cmath>
#include <cstdlib>
#include <functional>
#include <iostream>

#include <fmt/core.h>

#include "app/documents.hpp"
#include "app/hosting/home.hpp"
#include "app/hosting/storage.hpp"
#include "core/base/crypto.hpp"
#include "core/base/json.hpp"
#include "core/records/documents.hpp"
#include "core/records/tenants.hpp"

namespace bench {

using Report = nlohmann::ordered_json;

inline double rounded(double value) { return std::round(value * 100) / 100; }

// Gives `measure` a new database with the processes of bench/WORKLOAD, and prints its report.
inline int run(const std::string& workload,
               const std::function<Report(core::Database&, core::Pin)>& measure) {
  double load = 0;
  getloadavg(&load, 1);
  int code = 0;
  std::filesystem::path data;
  try {
    // Beside the program, since /tmp may be in memory, where fsync costs nothing.
    data = app::home() / (workload + "-" + core::new_secret());
    app::Storage storage({data}, app::Storage::Use::server);
    const auto db = storage.db().borrow();
    const auto tenant = core::add_tenant(*db, "bench");
    db->transaction(
        [&] { app::install_processes(*db, tenant, QUAYSIDE_BENCH_DIR "/" + workload); });
    Report report = {
        {"peer", "quayside"},
        {"workload", workload},
        {"config", {{"driver", "in-process"}, {"fsync", db->query("SHOW fsync").front().text(0)}}},
        {"load_before", rounded(load)}};
    report.update(measure(storage.db(), core::current_pin(*db, tenant)));
    fmt::print("{}\n", report.dump());
  } catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    code = 1;
  }
  std::error_code ignored;
  remove_all(data, ignored);
  return code;
}

}  // namespace bench
