#include <algorithm>

#include "core/records/container_number.hpp"
#include "core/records/fleet.hpp"
#include "core/records/size_type.hpp"
#include "executors/logistics/boxes/album.hpp"
#include "executors/validation/validators.hpp"

namespace executors {
namespace {

struct Sighting {
  Source source;
  std::optional<std::string> size_type;
};

// The sure ones first, then by confidence.
std::vector<Sighting> sightings_in(const Report& report, const std::vector<ReadPhoto>& photos) {
  std::vector<Sighting> sightings;
  for (const auto& photo : photos) {
    const auto& seen = photo.reading.containers;
    // With two boxes in one frame, it is not sure that the photo is of either.
    const bool alone = std::ranges::count(seen, true, &ContainerReading::accepted) <= 1;
    for (const auto& reading : seen) {
      const bool typed = std::ranges::count(report.containers, reading.number) != 0;
      if (reading.neighbour && !typed) continue;
      auto source = photo_source(report, photo, reading, reading.accepted && (alone || typed));
      // The reader's confidence is in the number, not in which box is meant.
      if (reading.accepted && !source.sure) source.confidence = reading.confidence / 2;
      sightings.push_back({std::move(source), reading.size_type});
    }
  }
  std::ranges::stable_sort(sightings, std::greater(), [](const Sighting& sighting) {
    return std::pair(sighting.source.sure, sighting.source.confidence);
  });
  return sightings;
}

bool is_seen(const Box& box) {
  return std::ranges::count(box.container.sources, Source::Kind::photo, &Source::kind) != 0;
}

// The box that a sighting is a view of, or null if it is another box.
Box* box_for(std::vector<Box>& boxes, const Source& sighting, const std::vector<Sighting>& all) {
  const auto nearest = std::ranges::min_element(boxes, {}, [&](const Box& box) {
    return edit_distance(box.container.value, sighting.value);
  });
  if (nearest == boxes.end()) return nullptr;
  const auto& number = nearest->container.value;
  // Two sure readings that are this close are more likely one box misread than two boxes.
  const bool same =
      sighting.sure ? edit_distance(number, sighting.value) <= 1 : is_near(number, sighting.value);
  if (same) return &*nearest;
  if (!sighting.sure) return nullptr;
  // A typed number that no photo shows, beside a sure one that was not typed, is a disagreement.
  const auto unseen = std::ranges::find_if(boxes, [&](const Box& box) {
    return !is_seen(box) && std::ranges::none_of(all, [&](const Sighting& other) {
      return other.source.value == box.container.value;
    });
  });
  return unseen == boxes.end() ? nullptr : &*unseen;
}

void add_source(ProposedFact& fact, const Source& source) {
  if (fact.sources.empty()) fact.value = source.value;
  fact.sources.push_back(source);
}

}  // namespace

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  for (std::size_t i = 0; i < row.size(); ++i) row[i] = i;
  for (const char letter : a) {
    auto diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const auto changed = diagonal + (letter == b[i - 1] ? 0 : 1);
      diagonal = row[i];
      row[i] = std::min({changed, row[i] + 1, row[i - 1] + 1});
    }
  }
  return row.back();
}

std::vector<Box> find_boxes(const Report& report, const std::vector<ReadPhoto>& photos) {
  const auto caption = [&](const std::string& value) {
    return Source{Source::Kind::caption, value, true, report.message};
  };
  std::vector<Box> boxes;
  for (const auto& typed : report.containers)
    add_source(boxes.emplace_back().container, caption(typed));

  const auto sightings = sightings_in(report, photos);
  for (const auto& [source, size_type] : sightings) {
    auto* box = box_for(boxes, source, sightings);
    if (box == nullptr) box = &boxes.emplace_back();
    add_source(box->container, source);
    if (size_type) {
      add_source(box->size_type,
                 {Source::Kind::photo, *size_type, true, report.message, source.photo});
    }
  }
  // A typed size may describe the whole booking, so it only stands in for one that is not seen.
  if (boxes.size() == 1 && report.size_types.size() == 1 && boxes.front().size_type.value.empty()) {
    add_source(boxes.front().size_type, caption(report.size_types.front()));
  }
  return boxes;
}

void break_ties(std::vector<Box>& boxes, const core::Case& record) {
  for (auto& [container, seal, size_type] : boxes) {
    if (std::ranges::any_of(container.sources, &Source::sure) ||
        record.move_with(core::fact::container, container.value) != nullptr) {
      continue;
    }
    for (const auto& other : container.sources.front().runners_up) {
      if (record.move_with(core::fact::container, other) != nullptr) container.value = other;
    }
  }
}

void join_reviews(std::vector<Box>& boxes, const std::vector<Box>& in_review) {
  const auto add_sure = [](ProposedFact& fact, const ProposedFact& earlier) {
    for (const auto& source : earlier.sources) {
      if (source.sure) add_source(fact, source);
    }
  };
  for (auto& box : boxes) {
    for (const auto& earlier : in_review) {
      const auto& number = box.container.value;
      const bool was_seen =
          std::ranges::count(earlier.container.sources, number, &Source::value) != 0;
      if (number.empty() || (!was_seen && earlier.container.value != number)) continue;
      if (!box.container.sources.empty()) add_sure(box.container, earlier.container);
      if (!box.seal.sources.empty()) add_sure(box.seal, earlier.seal);
      add_sure(box.size_type, earlier.size_type);
    }
  }
}

ProposedMove propose_box(const Box& box, const Report& report, const core::Case& record) {
  ProposedMove proposed;
  proposed.facts[core::fact::container] = box.container;
  const auto* move = record.move_with(core::fact::container, box.container.value);
  if (move == nullptr || move->fact(core::fact::size_type).empty()) {
    proposed.facts[core::fact::size_type] = box.size_type;
  }
  if (move != nullptr || report.driver.empty()) return proposed;
  const auto say = [&](const char* name, const std::string& value) {
    add_source(proposed.facts[name], {Source::Kind::caption, value, true, report.message});
  };
  say(core::fact::driver, report.driver);
  say(core::fact::reported_in,
      core::Json{{"message", report.message}, {"origin", report.origin}}.dump());
  // A dispatcher who assigned this driver knows today's truck better.
  proposed.truck = report.truck;
  if (!report.truck.empty() && std::ranges::none_of(record.moves, [&](const core::Move& one) {
        return one.is_free() && core::is_assigned_to(one, {report.driver, report.truck});
      })) {
    say(core::fact::plate, report.truck);
  }
  return proposed;
}

bool is_overtaken(const std::vector<Box>& draft, const Report& report, const core::Case& before,
                  const core::Case& after) {
  const auto settles = [&](const core::Move& move, const Box& box) {
    const auto container = move.fact(core::fact::container);
    const auto objects = [&](const Source& source) {
      return source.sure && source.value != container && core::is_container_number(source.value);
    };
    // A better photo from the same driver stands in for a reading that was not sure.
    const bool is_retaken = before.move_with(core::fact::container, container) == nullptr &&
                            core::is_assigned_to(move, {report.driver}) &&
                            is_near(container, box.container.value);
    const auto seal_objects = [&](const Source& source) {
      return source.sure && !same_seal(source.value, move.fact(core::fact::seal));
    };
    return !move.is_free() &&
           (box.container.value.empty() || box.container.value == container || is_retaken) &&
           (box.size_type.value.empty() ||
            core::same_size_type(box.size_type.value, move.size_type())) &&
           (box.seal.value.empty() || same_seal(box.seal.value, move.fact(core::fact::seal))) &&
           std::ranges::none_of(box.container.sources, objects) &&
           std::ranges::none_of(box.seal.sources, seal_objects);
  };
  return !draft.empty() && !report.corrects && std::ranges::all_of(draft, [&](const Box& box) {
    return std::ranges::any_of(after.moves,
                               [&](const core::Move& move) { return settles(move, box); });
  });
}

}  // namespace executors
