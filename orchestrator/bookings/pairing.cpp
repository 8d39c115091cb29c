#include "orchestrator/bookings/pairing.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/records/size_type.hpp"
#include "executors/cases/standing.hpp"

namespace orchestrator {
namespace {

// What tells one box of a booking from another.
struct BoxMarks {
  std::string container{};
  std::string driver{};
  std::string plate{};

  bool operator==(const BoxMarks&) const = default;
  bool any() const { return *this != BoxMarks(); }
  bool has_box_of(const BoxMarks& other) const {
    return !container.empty() && container == other.container;
  }
  bool has_truck_of(const BoxMarks& other) const {
    if (!driver.empty() && !other.driver.empty()) return driver == other.driver;
    return !plate.empty() && other.plate.ends_with(plate);
  }
};

BoxMarks marks_of(const auto& values, const CellValues& drivers) {
  const auto driver = value_in(values, core::fact::driver);
  return {value_in(values, core::fact::container),
          core::fold(drivers.contains(driver) ? drivers.at(driver) : driver),
          value_in(values, core::fact::plate)};
}

struct PairingCandidate {
  Pairing pairing;
  BoxMarks now{};
  BoxMarks before{};
  bool is_under_way = false;
  bool is_taken = false;
};

class Pairer {
 public:
  Pairer(const std::vector<BookedBox>& boxes, const core::Case& record,
         const RememberedBooking& last, const CellValues& drivers)
      : boxes_(boxes), found_(boxes.size()), shrinks_(boxes.size() < record.moves.size()) {
    for (const auto& box : boxes) marks_.push_back(marks_of(box.values, drivers));
    for (const auto& was : last.boxes) candidates_.push_back({{record.move(was.move), &was}});
    for (const auto& move : record.moves) {
      if (std::ranges::count(last.boxes, move.id, &RememberedBox::move) == 0)
        candidates_.push_back({{&move}});
    }
    for (auto& one : candidates_) {
      const auto [move, was] = one.pairing;
      if (was != nullptr) one.before = marks_of(was->values, drivers);
      if (move != nullptr) one.now = marks_of(move->facts, {});
      one.is_under_way = move != nullptr && is_under_way(record, *move);
    }
  }

  // From the surest ground to the weakest.
  std::vector<Pairing> pair() && {
    pair_known_rows();
    pair_marked_rows();
    pair_blank_rows();
    std::vector<Pairing> pairings;
    pairings.reserve(found_.size());
    for (const auto* one : found_) pairings.push_back(one == nullptr ? Pairing() : one->pairing);
    return pairings;
  }

 private:
  using Index = std::size_t;

  bool is_as_before(Index box, const PairingCandidate& one) const {
    return one.pairing.was != nullptr && one.pairing.was->type == boxes_[box].type &&
           marks_[box] == one.before;
  }

  bool has_same_values(Index box, const PairingCandidate& one) const {
    return is_as_before(box, one) &&
           std::ranges::includes(one.pairing.was->values, boxes_[box].values);
  }

  void pair_known_rows() {
    take([&](Index box, const PairingCandidate& one) {
      return one.pairing.move != nullptr && one.pairing.move->id == boxes_[box].move;
    });
    take([&](Index box, const PairingCandidate& one) { return marks_[box].has_box_of(one.now); });
    take([&](Index box, const PairingCandidate& one) {
      return marks_[box].any() && has_same_values(box, one);
    });
    take([&](Index box, const PairingCandidate& one) {
      return marks_[box].any() && is_as_before(box, one);
    });
    take_move(
        [&](Index box, const PairingCandidate& one) { return marks_[box].has_box_of(one.before); });
  }

  void pair_marked_rows() {
    const auto has_room = [&](Index box, const PairingCandidate& one) {
      return marks_[box].container.empty() || one.now.container.empty();
    };
    const auto take_marked = [&](const auto& fits) {
      take_move([&](Index box, const PairingCandidate& one) {
        return marks_[box].any() && fits(box, one);
      });
    };
    take_marked([&](Index box, const PairingCandidate& one) {
      return marks_[box].has_truck_of(one.now) && has_room(box, one);
    });
    take_marked([&](Index box, const PairingCandidate& one) {
      return marks_[box].has_truck_of(one.before) && has_room(box, one);
    });
    take_marked(
        [&](Index box, const PairingCandidate& one) { return marks_[box].has_truck_of(one.now); });
    // A row that was edited where it stands.
    take_marked([&](Index box, const PairingCandidate& one) {
      return &one == candidates_.data() + box && one.before.any();
    });
    take_marked([&](Index box, const PairingCandidate& one) {
      return !one.is_under_way && one.now.driver.empty() && one.now.plate.empty() &&
             has_room(box, one);
    });
    take_marked([&](Index box, const PairingCandidate& one) {
      return !one.is_under_way && has_room(box, one);
    });
    take_marked([](Index, const PairingCandidate&) { return true; });
  }

  // What is left over will be removed, so it should be a move that nobody has worked on.
  void pair_blank_rows() {
    if (shrinks_) {
      take_move([](Index, const PairingCandidate& one) {
        return one.is_under_way || !one.now.container.empty();
      });
      take_move([](Index, const PairingCandidate& one) { return one.now != one.before; });
    }
    take_move([&](Index box, const PairingCandidate& one) { return has_same_values(box, one); });
    take_move([](Index, const PairingCandidate&) { return true; });
  }

  void take_move(const auto& fits) {
    take([&](Index box, const PairingCandidate& one) {
      return one.pairing.move != nullptr && fits(box, one) &&
             types_agree(boxes_[box].type, one.pairing.move->booked_type);
    });
  }

  // Of those that fit, a row prefers the one that had its place last time.
  void take(const auto& fits) {
    const auto offer = [&](Index box, PairingCandidate& one) {
      if (found_[box] != nullptr || one.is_taken || !fits(box, one)) return;
      found_[box] = &one;
      one.is_taken = true;
    };
    for (Index box = 0; box < std::min(found_.size(), candidates_.size()); ++box)
      offer(box, candidates_[box]);
    for (Index box = 0; box < found_.size(); ++box) {
      for (auto one = candidates_.begin(); found_[box] == nullptr && one != candidates_.end();
           ++one)
        offer(box, *one);
    }
  }

  const std::vector<BookedBox>& boxes_;
  std::vector<BoxMarks> marks_;
  std::vector<PairingCandidate> candidates_;
  std::vector<const PairingCandidate*> found_;
  bool shrinks_;
};

}  // namespace

bool types_agree(const std::string& one, const std::string& other) {
  return one.empty() || other.empty() || core::same_size_type(one, other);
}

bool is_under_way(const core::Case& record, const core::Move& move) {
  return !executors::lacks(record, move, core::fact::picked_up);
}

std::vector<Pairing> pair_boxes(const std::vector<BookedBox>& boxes, const core::Case& record,
                                const RememberedBooking& last, const CellValues& drivers) {
  return Pairer(boxes, record, last, drivers).pair();
}

}  // namespace orchestrator
