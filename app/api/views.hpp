// The API's objects, as SQL. This is the one place that joins across the modules' tables.
#pragma once

#include "app/api/listing.hpp"

namespace app::views {

// The aliases are for conditions.
extern const View chat_message;     // chat
extern const View message;          // message
extern const View business_case;    // c
extern const View fact;             // fact
extern const View task;             // task
extern const View entry;            // entry
extern const View not_told;         // untold
extern const View operation;        // operation
extern const View customer;         // customer
extern const View driver;           // driver
extern const View truck;            // truck
extern const View sender;           // sender
extern const View send;             // send
extern const View incident;         // incident
extern const View sheet_row;        // sheet
extern const View process_version;  // version
extern const View instance;         // unit
extern const View commit;           // past

}  // namespace app::views
