#include <algorithm>

#include "core/records/fleet.hpp"
#include "executors/logistics/boxes/album.hpp"
#include "executors/validation/validators.hpp"

namespace executors {
namespace {

// What counts of a photo's seal readings. A seal carries other print too, so a reading that agrees
// with a typed seal hides the rest; and an unclear one counts only in a close-up.
std::vector<SealReading> seals_in(const ReadPhoto& photo, const std::vector<std::string>& typed) {
  const auto& all = photo.reading.seals;
  std::vector<SealReading> kept;
  std::ranges::copy_if(all, std::back_inserter(kept), [&](const SealReading& seal) {
    return std::ranges::any_of(typed,
                               [&](const auto& other) { return same_seal(other, seal.number); });
  });
  if (kept.empty()) std::ranges::copy_if(all, std::back_inserter(kept), &SealReading::clear);
  if (kept.empty() && !all.empty() && photo.reading.containers.empty()) kept.push_back(all.front());
  return kept;
}

// The container of the case that a seal sent by itself belongs to, or "" if that is not certain.
std::string container_in_question(const std::string& seal, const Report& report,
                                  const core::Case& record, const std::vector<Box>& in_review) {
  std::vector<const core::Move*> unsealed;
  for (const auto& move : record.moves) {
    if (same_seal(move.fact(core::fact::seal), seal) ||
        same_seal(move.fact(core::fact::bill_seal), seal)) {
      // The seal of another box than the one just shown proves nothing of that one.
      if (move.has(core::fact::seal) || report.follows.empty())
        return move.fact(core::fact::container);
    }
    if (move.fact(core::fact::seal).empty()) unsealed.push_back(&move);
  }
  const auto is_on_case = [&](const std::string& container) {
    return record.move_with(core::fact::container, container) != nullptr;
  };
  if (!report.follows.empty()) {
    return report.follows.size() == 1 && is_on_case(*report.follows.begin())
               ? *report.follows.begin()
               : "";
  }
  // It could be for a box that is still in review, or for a free move's, which has not been
  // reported.
  if (!std::ranges::all_of(in_review,
                           [&](const Box& box) { return is_on_case(box.container.value); }))
    return "";
  if (unsealed.size() == 1) {
    const auto& move = *unsealed.front();
    const bool is_anothers = !report.driver.empty() && move.has(core::fact::driver) &&
                             !core::is_assigned_to(move, {report.driver});
    return is_anothers ? "" : move.fact(core::fact::container);
  }
  return record.moves.size() == 1 ? record.moves.front().fact(core::fact::container) : "";
}

class Pairing {
 public:
  Pairing(std::vector<Box>& boxes, const Report& report, const core::Case& record,
          const std::vector<Box>& in_review)
      : boxes_(boxes),
        report_(report),
        record_(record),
        in_review_(in_review),
        reported_(boxes.size()) {}

  // `container` is what the seal was typed with or seen with, or "".
  void add(const Source& source, const std::string& container) {
    box_for(source.value, container).seal.sources.push_back(source);
  }

 private:
  template <class Test>
  Box* find(Test test) {
    const auto found = std::ranges::find_if(boxes_, test);
    return found == boxes_.end() ? nullptr : &*found;
  }

  Box& box_for(const std::string& seal, std::string container) {
    if (reported_ == 1) return boxes_.front();
    if (reported_ == 0) container = container_in_question(seal, report_, record_, in_review_);
    auto* box = find([&](const Box& other) {
      if (!container.empty()) return other.container.value == container;
      return std::ranges::any_of(
          other.seal.sources, [&](const Source& source) { return same_seal(source.value, seal); });
    });
    if (box != nullptr) return *box;
    return boxes_.emplace_back(ProposedFact{reported_ == 0 ? container : ""});
  }

  std::vector<Box>& boxes_;
  const Report& report_;
  const core::Case& record_;
  const std::vector<Box>& in_review_;
  std::size_t reported_;
};

void settle_seal(Box& box, const Report& report, const std::map<std::string, std::string>& sheet,
                 const core::Case& record) {
  auto& [value, sources] = box.seal;
  if (sources.empty()) return;
  const auto* move = record.move_with(core::fact::container, box.container.value);
  const auto current = move == nullptr ? "" : move->fact(core::fact::seal);
  // A cell that holds the move's own seal is our write coming back, and no second source.
  const auto cell = sheet.find(box.container.value);
  if (cell != sheet.end() && cell->second != current) {
    sources.push_back({Source::Kind::sheet, cell->second, true, report.message});
  }
  // The B/L vouches for a seal that agrees with it. One that does not is for a validator to catch.
  const auto on_bill = move == nullptr ? "" : move->fact(core::fact::bill_seal);
  if (std::ranges::any_of(sources,
                          [&](const Source& one) { return same_seal(one.value, on_bill); })) {
    sources.push_back({Source::Kind::bill, on_bill, true, report.message});
  }
  // What a person typed for certain comes first, then what the reader is surest of.
  value = std::ranges::max(sources, {}, [](const Source& source) {
            return std::tuple(source.sure, source.kind != Source::Kind::photo, source.confidence);
          }).value;
  if (same_seal(value, current)) value = current;
}

}  // namespace

void pair_seals(std::vector<Box>& boxes, const Report& report, const std::vector<ReadPhoto>& photos,
                const std::map<std::string, std::string>& sheet, const core::Case& record,
                const std::vector<Box>& in_review) {
  Pairing pairing(boxes, report, record, in_review);
  std::vector<std::string> typed;
  for (const auto& seal : report.seals) {
    pairing.add({Source::Kind::caption, seal.number, seal.sure, report.message}, seal.container);
    typed.push_back(seal.number);
  }
  for (const auto& [container, seal] : sheet) typed.push_back(seal);
  for (const auto& move : record.moves) typed.push_back(move.fact(core::fact::bill_seal));
  for (const auto& photo : photos) {
    const auto& seen = photo.reading.containers;
    const auto in_frame = seen.size() == 1 ? seen.front().number : "";
    for (const auto& seal : seals_in(photo, typed)) {
      pairing.add(photo_source(report, photo, seal, seal.clear), in_frame);
    }
  }
  for (auto& box : boxes) settle_seal(box, report, sheet, record);
}

}  // namespace executors
