#include "adapters/photo_reader/markings/number_evidence.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <iterator>
#include <ranges>
#include <stdexcept>

#include "adapters/photo_reader/markings/number_places.hpp"
#include "core/records/container_number.hpp"

namespace adapters::photo {
namespace {

constexpr std::size_t serial_length = 6;
// On held-back photos, sharp and degraded, no wrong number that passed its check came above 0.84.
constexpr double number_sure_min = 0.9;

// Prior weights, against 1 for a number that passes its check and has a known owner.
constexpr double unknown_owner_prior = 0.02;
constexpr double mispainted_prior = 0.003;
constexpr double incomplete_prior = 0.01;
// How many readings that nobody proposed stand behind each part.
constexpr double unseen_rivals = 2;

struct Part {
  std::string text;
  double weight = 0;
};

// The likeliest values of a part. Their weights add up to less than 1, leaving room for the unseen.
template <class Weigh>
std::vector<Part> likeliest(const Tally& tally, Weigh weigh, double unseen) {
  std::vector<executors::Candidate> ranked;
  for (const auto& value : tally.values()) {
    if (const double weight = weigh(value); weight > 0) ranked.push_back({value, weight});
  }
  rank(ranked, unseen);
  std::vector<Part> parts;
  for (const auto& [value, chance] : ranked | std::views::take(10))
    parts.push_back({value, chance});
  return parts;
}

double total_weight(const std::vector<Part>& parts) {
  double total = 0;
  for (const Part& part : parts) total += part.weight;
  return total;
}

// The edge of a check digit's box can pass for a 1, which makes up the count when a digit is lost.
// The hole gives it away, anywhere but in the middle, where owners leave a space.
bool hides_a_lost_digit(const Match& serial) {
  if (serial.text.size() != serial_pattern.size() || !serial.text.ends_with('1')) return false;
  const auto step = [&](std::size_t i) {
    return distance(serial.glyphs[i].at, serial.glyphs[i + 1].at);
  };
  std::array steps{step(0), step(1), step(3), step(4)};
  std::ranges::sort(steps);
  return steps[3] > 1.7F * steps[2];
}

double number_prior(const std::string& number) {
  if (core::is_container_number(number)) return 1;
  return core::has_container_shape(number) ? mispainted_prior : incomplete_prior;
}

}  // namespace

Owners load_owners(const std::filesystem::path& file) {
  std::ifstream words(file);
  if (!words) throw std::runtime_error("the list " + file.string() + " is missing");
  return {std::istream_iterator<std::string>(words), {}};
}

void NumberEvidence::add_owner(Witness witness, const Frames& owner) {
  owner_.add(witness, match(owner, owner_pattern, owner_pattern.size()));
}

void NumberEvidence::add_serial(Witness witness, const Frames& serial) {
  auto serials = match(serial, serial_pattern, 3);
  // "None seen" must stay on the list even if nobody says so.
  std::vector<Match> check_digits{{"", 1e-9}};
  for (Match& found : serials) {
    // Glyphs are lost far more often than they are made up.
    found.chance *= std::pow(0.2, serial_pattern.size() - found.text.size());
    if (hides_a_lost_digit(found)) found.chance *= 1e-4;
    check_digits.push_back(
        {found.text.substr(std::min(serial_length, found.text.size())), found.chance});
    found.text.resize(std::min(serial_length, found.text.size()));
  }
  serial_.add(witness, serials);
  check_digit_.add(witness, check_digits);
}

// The general recogniser often skips a boxed digit, so its silence says little against one.
double NumberEvidence::check_digit_support(const std::string& digit) const {
  // Of ten faint guesses one always fits, and to pick it would be to compute the digit.
  if (!digit.empty() && check_digit_.best_share(digit) < 0.3) return 0;
  // The general recogniser sees digits in rust, which the stencil model has been taught not to.
  if (check_digit_.share(Witness::stencil, "") > 0.7 &&
      check_digit_.share(Witness::stencil, digit) < 0.02)
    return 0;
  const double silence = digit.empty() ? 0 : 0.1 * check_digit_.share(Witness::general, "");
  return check_digit_.support(digit) + silence * check_digit_.share(Witness::stencil, digit);
}

Verdict NumberEvidence::weigh(const Owners& owners) const {
  constexpr double unseen = unseen_rivals * Tally::oversight * Tally::oversight;
  const auto codes = likeliest(
      owner_,
      [&](const auto& code) {
        return owner_.support(code) * (owners.contains(code) ? 1 : unknown_owner_prior);
      },
      unseen * unknown_owner_prior);
  const auto serials =
      likeliest(serial_, [&](const auto& serial) { return serial_.support(serial); }, unseen);
  const auto checks =
      likeliest(check_digit_, [&](const auto& digit) { return check_digit_support(digit); }, 0);

  Verdict verdict;
  for (const Part& code : codes) {
    for (const Part& serial : serials) {
      for (const Part& check : checks) {
        if (serial.text.size() < serial_length && !check.text.empty()) continue;
        const auto number = code.text + serial.text + check.text;
        verdict.candidates.push_back(
            {number, code.weight * serial.weight * check.weight * number_prior(number)});
      }
    }
  }
  if (verdict.candidates.empty()) return verdict;
  // One in eleven of the readings that are not listed would pass the check.
  rank(verdict.candidates, (1 - total_weight(codes) * total_weight(serials)) / 11);

  const auto& [number, chance] = verdict.candidates.front();
  const bool check_was_read = check_digit_.best_share({number.back()}) > 0.5;
  const auto owner = number.substr(0, owner_pattern.size());
  verdict.agreement =
      std::min(owner_.share(Witness::stencil, owner), owner_.share(Witness::general, owner));
  verdict.sure = core::is_container_number(number) && check_was_read && verdict.agreement > 0.005 &&
                 chance >= number_sure_min;
  return verdict;
}

}  // namespace adapters::photo
