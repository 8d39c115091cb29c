#include "intake/references.hpp"

#include <algorithm>
#include <optional>

#include <re2/re2.h>

#include "core/records/container_number.hpp"
#include "core/records/size_type.hpp"
#include "intake/words.hpp"

namespace intake {
namespace {

constexpr std::string_view booking_labels = " BK BKG BOOK BOOKING BILL BL LO ";
constexpr std::string_view container_labels = " CONT CONTAINER CNTR CONG C ";
constexpr std::string_view seal_labels = " SEAL SEALS SIL CHI ";
// What may stand between a label and its number.
constexpr std::string_view fillers = " SO NO NR NUMBER MA LA IS MOI NEW NAY ";

template <class T>
void add_once(std::vector<T>& list, T value) {
  if (std::ranges::count(list, value) == 0) list.push_back(std::move(value));
}

bool is_amount_or_time(const std::string& key) {
  static const RE2 pattern(R"(\d{1,4}(H|G|K|TR|CU|KG|T)\d{0,3}|\d+(D|VND))");
  return RE2::FullMatch(key, pattern);
}

// Words read as one number, up to but not including word `end`.
struct Code {
  std::string number;
  std::size_t end;
  // The same without a prefix that a space sets apart, if it has one.
  std::string bare{};
  bool plain = true;
};

class Finder {
 public:
  explicit Finder(std::string_view text) : words_(split_words(text)) {}

  References find() {
    for (std::size_t at = 0; at < words_.size();) {
      auto end = take_booking(at);
      if (end == at) end = take_seals(at);
      if (end == at) end = take_container(at);
      at = end == at ? take_other(at) : end;
    }
    pair_seals();
    return std::move(found_);
  }

 private:
  // An empty word for a place before the first or after the last.
  const Word& word(std::size_t at) const {
    static const Word none;
    return at < words_.size() ? words_[at] : none;
  }

  std::size_t past_fillers(std::size_t at) const {
    while (word(at).is_in(fillers) && word(at + 1).gap != "-") ++at;
    return at;
  }

  bool is_label(std::size_t at) const {
    return word(at).is_in(booking_labels) || word(at).is_in(seal_labels) ||
           (word(at).is_in(container_labels) && word(at).key != "C");
  }

  // A number of the right shape in up to four words, as in "seku 349170-3".
  std::optional<Code> whole_container(std::size_t at) const {
    static const RE2 joint("[ .-]{1,3}");
    std::string number = word(at).key;
    for (std::size_t end = at + 1; end <= at + 4 && word(at).key.size() >= 3; ++end) {
      if (core::has_container_shape(number)) return Code{number, end};
      if (!RE2::FullMatch(word(end).gap, joint)) break;
      number += word(end).key;
    }
    return std::nullopt;
  }

  // Words joined by any of `joints`, with no space.
  Code joined(std::size_t at, std::string_view joints) const {
    Code code{word(at).key, at + 1};
    while (word(code.end).gap.size() == 1 && joints.contains(word(code.end).gap) &&
           !is_label(code.end) && !whole_container(code.end)) {
      code.plain = code.plain && !(word(code.end).is_digits() && word(code.end - 1).is_digits());
      code.number += word(code.end++).key;
    }
    return code;
  }

  // A booking or seal number, perhaps with its letters set apart, as in "ML-VN 0123456".
  std::optional<Code> code_at(std::size_t at, std::string_view joints) const {
    static const RE2 letters("[A-Z]{1,6}");
    static const RE2 shape(R"([A-Z]*\d[A-Z\d]*)");
    if (!word(at).is_ascii() || (is_label(at) && word(at + 1).gap != "-")) return std::nullopt;
    auto code = joined(at, joints);
    if (RE2::FullMatch(code.number, letters) && word(code.end).gap == " " &&
        word(code.end).has_digit() && !whole_container(code.end)) {
      // Letters in lower case could be any word of the sentence.
      const bool prefix = code.end > at + 1 || (word(at).typed == word(at).key &&
                                                word(at - 1).typed != word(at - 1).key);
      const auto digits = joined(code.end, joints);
      code = {code.number + digits.number, digits.end, digits.number, prefix && digits.plain};
    }
    const auto& tail = code.bare.empty() ? code.number : code.bare;
    if (!RE2::FullMatch(code.number, shape) || tail.size() < 3 || code.number.size() > 40 ||
        core::parse_size_type(tail) || is_amount_or_time(tail)) {
      return std::nullopt;
    }
    return code;
  }

  // Each take_ returns where it stopped: `at` if there is no such thing there.

  std::size_t take_booking(std::size_t at) {
    const bool b_l = word(at).key == "L" && word(at).gap == "/" && word(at - 1).key == "B";
    if (!word(at).is_in(booking_labels) && !b_l) return at;
    const auto start = past_fillers(at + 1);
    const auto code = code_at(start, "-_./");
    if (!code) return at;
    // The label may be part of the number.
    std::vector<std::string> spellings = {code->number, word(at).key + code->number};
    if (word(at + 1).gap == "-") std::ranges::reverse(spellings);
    if (!code->bare.empty()) add_once(spellings, code->bare);
    add_once(found_.bookings, std::move(spellings));
    return code->end;
  }

  // With no diacritics, "chi" is also "you" and "to spend".
  bool is_seal_label(std::size_t at, const std::string& number) const {
    static const RE2 marked("(?i)chì");
    static const RE2 phone_or_amount(R"(0\d{9}|\d+000)");
    if (word(at).key != "CHI") return word(at).is_in(seal_labels);
    if (!word(at).is_ascii()) return RE2::FullMatch(word(at).typed, marked);
    return (at == last_container_end_ || word(at - 1).is_in(" SO BAM KEP MA ")) &&
           !RE2::FullMatch(number, phone_or_amount);
  }

  std::size_t take_seals(std::size_t at) {
    if (!word(at).is_in(seal_labels)) return at;
    const auto start = past_fillers(at + 1);
    auto code = seal_at(start);
    if (!code || !is_seal_label(at, code->number)) return at;
    // "seal A, B" lists two.
    while (true) {
      add_seal(*code, true);
      const auto next_at = code->end + (word(code->end).is_in(" VA AND ") ? 1 : 0);
      auto next = word(next_at).gap.contains('\n') ? std::nullopt : seal_at(next_at);
      if (!next || next->number.size() != code->number.size()) return code->end;
      code = std::move(next);
    }
  }

  std::optional<Code> seal_at(std::size_t at) const {
    const auto container = whole_container(at);
    if (container && core::is_container_number(container->number)) return std::nullopt;
    return code_at(at, "-.");
  }

  void add_seal(const Code& code, bool named) {
    const bool runs_on = word(code.end).gap == " " && word(code.end).is_digits();
    const bool sure = named && code.plain && !runs_on && code.number.size() >= 5;
    if (std::ranges::count(found_.seals, code.number, &TypedSeal::number) != 0) return;
    found_.seals.push_back({code.number, "", sure});
    order_ += 's';
  }

  std::size_t take_container(std::size_t at) {
    // A mistyped number is kept, so that it is questioned rather than overlooked.
    static const RE2 mistyped(R"([A-Z]{3}U\d{5,8})");
    static const RE2 mistyped_after_label(R"([A-Z]{3,4}[A-Z\d]{0,3}\d{3}[A-Z\d]{1,5})");
    auto code = whole_container(at);
    if (!code) {
      const bool labelled = word(at - 1).is_in(container_labels);
      code = code_at(at, "-");
      if (!code || !RE2::FullMatch(code->number, labelled ? mistyped_after_label : mistyped))
        return at;
    }
    if (std::ranges::count(found_.containers, code->number) == 0) {
      found_.containers.push_back(code->number);
      order_ += 'c';
    }
    last_container_end_ = code->end;
    // "ABCU1234567 / X" is a seal for certain only under a heading such as "c/s".
    const auto seal = word(code->end).gap.contains('/') ? seal_at(code->end) : std::nullopt;
    if (!seal) return code->end;
    add_seal(*seal, has_cont_seal_heading_);
    if (!has_cont_seal_heading_) add_once(found_.others, seal->number);
    return seal->end;
  }

  std::size_t take_other(std::size_t at) {
    static const RE2 size(R"((?:\d+X)?([24][05][A-Z]{2}|[24L][25][A-Z]\d))");
    has_cont_seal_heading_ |= word(at).is_in(" S SEAL CHI ") && word(at).gap.contains('/') &&
                              word(at - 1).is_in(container_labels);
    std::string name;
    const auto with_next = word(at).key + word(at + 1).key;
    if (RE2::FullMatch(word(at).key, size, &name) || RE2::FullMatch(with_next, size, &name)) {
      if (const auto code = core::parse_size_type(name)) add_once(found_.size_types, *code);
    }
    const auto code = code_at(at, "-_./");
    if (code && code->number.size() >= 5) add_once(found_.others, code->number);
    // A part of a longer number is not a number of its own, but the word before a space may be.
    return code && code->bare.empty() ? code->end : at + 1;
  }

  // Only an order that leaves no doubt pairs them: each seal straight after its own container, or
  // each straight before.
  void pair_seals() {
    static const RE2 after("(cs)+c*");
    static const RE2 before("(sc)+");
    const bool one = found_.containers.size() == 1;
    if (!one && !RE2::FullMatch(order_, after) && !RE2::FullMatch(order_, before)) return;
    for (std::size_t i = 0; i < found_.seals.size(); ++i) {
      found_.seals[i].container = found_.containers[one ? 0 : i];
    }
  }

  std::vector<Word> words_;
  References found_;
  // A "c" for each container and an "s" for each seal, as typed.
  std::string order_;
  std::size_t last_container_end_ = std::string::npos;
  bool has_cont_seal_heading_ = false;
};

}  // namespace

References find_references(std::string_view text) { return Finder(text).find(); }

}  // namespace intake
