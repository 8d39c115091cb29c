// What in a message reports containers and seals.
#pragma once

#include "executors/logistics/report.hpp"
#include "orchestrator/correlation.hpp"

namespace orchestrator {

// A container number that only says which job is meant is no report of that box.
bool is_report(const Context& context);

// The message itself or, for a text with a booking on each line, each line as a message.
std::vector<Context> parts_of_report(const Context& context);

// Whether it is the container of a seal that its sender has just posted.
bool brings_earlier_seal(const Context& context);

// A driver is asked only once, so the question about the booking also shows a seal that will need
// their word. Empty unless the photos have one clear container and one clear seal.
std::map<std::string, std::string> shown_to_driver(const Content& content);

// Adds the message's numbers, and how far they can be taken at their word.
executors::Report with_numbers(executors::Report report, const Context& context,
                               const Match& match);

}  // namespace orchestrator
