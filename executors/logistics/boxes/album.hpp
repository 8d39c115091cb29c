// Puts a caption, its photos and the sheet together into boxes. It decides nothing about trust:
// each value keeps every source that speaks for it or against it, for the validators to weigh.
#pragma once

#include "core/records/cases.hpp"
#include "executors/logistics/report.hpp"
#include "executors/proposal.hpp"
#include "executors/readings.hpp"

namespace executors {

// A box with no container holds a seal that could not be paired. One whose container has no
// sources is already on the case, and the message only adds its seal.
struct Box {
  ProposedFact container{};
  ProposedFact seal{};
  ProposedFact size_type{};
};
QUAYSIDE_JSON(Box, container, seal, size_type)

// How many characters must be changed, added or dropped to turn one number into the other.
std::size_t edit_distance(std::string_view a, std::string_view b);

// Close enough to be a misreading or a mistyping of the same number.
inline bool is_near(std::string_view a, std::string_view b) { return edit_distance(a, b) <= 3; }

// A box for each container that is typed or seen, with its size. Views of one box are merged.
std::vector<Box> find_boxes(const Report& report, const std::vector<ReadPhoto>& photos);

// Where the reader could not choose, and one of its candidates is already on the case, takes that.
void break_ties(std::vector<Box>& boxes, const core::Case& record);

// Gives each box its seal, only on evidence: the caption, the same frame, or its being the only
// box in question. `sheet` has the seals in the sheet, by container.
void pair_seals(std::vector<Box>& boxes, const Report& report, const std::vector<ReadPhoto>& photos,
                const std::map<std::string, std::string>& sheet, const core::Case& record,
                const std::vector<Box>& in_review);

// Adds what the case's open reviews say for sure of the same box, so that repeating a message
// cannot get a disputed number past them, and a typed seal can confirm an earlier photo.
void join_reviews(std::vector<Box>& boxes, const std::vector<Box>& in_review);

// The box's container, with its size and driver unless the case has those already.
ProposedMove propose_box(const Box& box, const Report& report, const core::Case& record);

// Whether the case now has all that a review's draft asks about, and nothing sure in the draft
// speaks against it. `before` is the case without its latest commit.
bool is_overtaken(const std::vector<Box>& draft, const Report& report, const core::Case& before,
                  const core::Case& after);

// A photo's reading of a container or a seal, as a source.
template <class Reading>
Source photo_source(const Report& report, const ReadPhoto& photo, const Reading& reading,
                    bool sure) {
  Source source{Source::Kind::photo, reading.number,    sure, report.message, photo.hash,
                reading.region,      reading.confidence};
  for (const auto& other : reading.runners_up) source.runners_up.push_back(other.number);
  return source;
}

}  // namespace executors
