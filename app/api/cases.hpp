// What the routes about cases share.
#pragma once

#include "app/api/api.hpp"

namespace app {

// cases.cpp: the route's case with its facts, messages, tasks, sends and ledger, as JSON.
core::Result<std::string> case_detail(Services& services, const core::Request& request);

struct CaseSearch {
  core::Id tenant = 0;
  std::string_view text;
  bool only_open = false;
  // Only cases with a lower id count.
  core::Id before = 0;
  std::int64_t count = 0;
};

// case_search.cpp: the newest cases that have the text in a booking, container, seal or plate
// number, past ones too, or in a name of their customer.
std::vector<core::Id> search_cases(core::Database& db, const CaseSearch& search);

struct OpenCase {
  // With its moves and current facts, but no ledger.
  core::Case record;
  // Those that it started with.
  const executors::Settings* settings = nullptr;

  // Whether the firm has no more to do on the road for this move.
  bool is_done(const core::Move& move) const {
    return settings->has("transport") ? move.is_finished() : !move.is_free();
  }
};

// open_cases.cpp: all of them, oldest first, in two queries.
std::vector<OpenCase> load_open_cases(Services& services, core::Id tenant);

}  // namespace app
