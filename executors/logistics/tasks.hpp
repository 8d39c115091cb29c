// The executors of the tasks in processes/catalog.json.
#pragma once

#include "executors/executor.hpp"

namespace executors {

Executors logistics_tasks();

// cont_seal.cpp
core::Result<Proposal> read_photos(const Call& call);
core::Result<Proposal> record_container(const Call& call);
core::Result<Proposal> record_seal(const Call& call);

// review.cpp
core::Result<Proposal> review_cont_seal(const Call& call);

// sheet.cpp
core::Result<Proposal> look_up_sheet(const Call& call);
core::Result<Proposal> write_sheet_rows(const Call& call);

// customer.cpp
core::Result<Proposal> tell_customer(const Call& call);

// The case's moves that the input's `moves` lists.
std::vector<const core::Move*> listed_moves(const Call& call);

}  // namespace executors
