// What could not be taken in, told to those who can do something about it. Each is harmless to
// repeat.
#pragma once

#include "gateway/inbound/parts.hpp"
#include "gateway/shared.hpp"

namespace gateway {

// `group` is "" if the event names none.
void note_not_understood(core::Connection& db, const Session& session, const std::string& group,
                         const NotUnderstood& event, core::Time now);

// Lists the loss, and asks the sender for the file again.
void note_lost_file(Shared& shared, core::Connection& db, const Place& place,
                    const std::string& message, std::string_view problem);

}  // namespace gateway
