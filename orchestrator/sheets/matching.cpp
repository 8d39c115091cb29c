// The Hungarian method: each item in turn takes the shortest path to a free place, along which the
// others move up. The potentials keep every step of a path from being negative.
#include "orchestrator/sheets/matching.hpp"

#include <limits>

namespace orchestrator {
namespace {

class Matcher {
 public:
  Matcher(std::size_t items, std::size_t places, const MatchingCost& cost)
      : cost_(cost),
        start_(places),
        item_potential_(items),
        place_potential_(places + 1),
        holder_(places + 1, nobody) {}

  void add(std::size_t item) {
    holder_[start_] = item;
    distance_.assign(start_, far);
    is_reached_.assign(start_ + 1, false);
    previous_.assign(start_, start_);
    auto place = start_;
    while (holder_[place] != nobody) place = reach_on_from(place);
    for (; place != start_; place = previous_[place]) holder_[place] = holder_[previous_[place]];
  }

  std::vector<std::size_t> places() const {
    std::vector<std::size_t> found(item_potential_.size());
    for (std::size_t place = 0; place < start_; ++place) {
      if (holder_[place] != nobody) found[holder_[place]] = place;
    }
    return found;
  }

 private:
  static constexpr auto nobody = std::numeric_limits<std::size_t>::max();
  static constexpr auto far = std::numeric_limits<std::int64_t>::max();

  // Returns the nearest place that has not been reached.
  std::size_t reach_on_from(std::size_t from) {
    is_reached_[from] = true;
    const auto item = holder_[from];
    auto nearest = nobody;
    for (std::size_t place = 0; place < start_; ++place) {
      if (is_reached_[place]) continue;
      const auto length = cost_(item, place) - item_potential_[item] - place_potential_[place];
      if (length < distance_[place]) {
        distance_[place] = length;
        previous_[place] = from;
      }
      if (nearest == nobody || distance_[place] < distance_[nearest]) nearest = place;
    }
    const auto step = distance_[nearest];
    for (std::size_t place = 0; place <= start_; ++place) {
      if (is_reached_[place]) {
        item_potential_[holder_[place]] += step;
        place_potential_[place] -= step;
      } else {
        distance_[place] -= step;
      }
    }
    return nearest;
  }

  const MatchingCost& cost_;
  // A place past the real ones, where the newest item stands.
  std::size_t start_;
  std::vector<std::int64_t> item_potential_;
  std::vector<std::int64_t> place_potential_;
  std::vector<std::size_t> holder_;
  // Of the search in hand, by place.
  std::vector<std::int64_t> distance_;
  std::vector<bool> is_reached_;
  std::vector<std::size_t> previous_;
};

}  // namespace

std::vector<std::size_t> cheapest_matching(std::size_t items, std::size_t places,
                                           const MatchingCost& cost) {
  Matcher matcher(items, places, cost);
  for (std::size_t item = 0; item < items; ++item) matcher.add(item);
  return matcher.places();
}

}  // namespace orchestrator
