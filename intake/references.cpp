#include "intake/references.hpp"

#include <algorithm>

#include <re2/re2.h>

#include "core/base/text.hpp"
#include "core/records/container_number.hpp"
#include "intake/codes.hpp"

namespace intake {
namespace {

// What may stand between a label and its number.
constexpr std::string_view fillers =
    " SO NO NR NUMBER MA LA IS MOI NEW NAY HANG TAU MAERSK MSC CMA COSCO OOCL EVERGREEN ONE HAPAG "
    "HMM ";
// What follows these is neither booking nor seal.
constexpr std::string_view other_labels =
    " XE BKS MOOC SDT DT TEL PHI GIA TIEN TK TARE VGM PO MST STK ";

template <class T>
void add_once(std::vector<T>& list, T value) {
  if (std::ranges::count(list, value) == 0) list.push_back(std::move(value));
}

bool reads_as_doubt(std::string_view text) {
  static const RE2 marked(R"((?i)(?:^|\PL)(?:lộn|hủy|huỷ|đổi|thay|thủng|hỏng)(?:\PL|$))");
  static const RE2 folded(
      R"(\?|\b(?:nham|dut|(?:ko?|khong|kg) (?:phai|dung)|dung (?:la|ko?|khong)|moi dung|bi sai|huy (?:cont|seal|chi)|)"
      R"(doi (?:vo|cont|seal|chi)|cont nao|wrong|cancel\w*|not|should|correct\w*|instead|broken)\b|)"
      R"(\bsai\b(?:$|[^ ]| [^g])|\b(?:chua|ko|khong)(?: (?:a|e|anh|em|chi|vay|mn))*\W*$)");
  return RE2::PartialMatch(core::compose(text), marked) ||
         RE2::PartialMatch(core::fold(text), folded);
}

class Finder {
 public:
  explicit Finder(std::string_view text) : words_(text) { found_.questions = reads_as_doubt(text); }

  References find() {
    for (std::size_t at = 0; at < words_.size();) {
      auto end = take_booking(at);
      found_.only_names_booking = at == 0 && end == words_.size();
      if (end == at) end = take_seals(at);
      if (end == at) end = take_container(at);
      at = end == at ? take_other(at) : end;
    }
    pair_seals();
    return std::move(found_);
  }

 private:
  std::size_t past_fillers(std::size_t at) const {
    while (words_[at].is_in(fillers) && words_[at + 1].gap != "-") ++at;
    return at;
  }

  // A booking can have any shape, so these are all the places where it could end, the last first.
  std::vector<std::string> spellings_from(std::size_t start) const {
    std::vector<std::string> spellings;
    std::string number;
    for (auto at = start; at < std::min(start + 6, words_.size()); ++at) {
      number += words_[at].key;
      const auto& next = words_[at + 1];
      const bool apart = next.gap.find_first_of(" \n,;:") != std::string::npos;
      const bool over = next.key.empty() || (is_label(next) && words_[at + 2].gap != "-") ||
                        size_type_in(next.key) || container_at(words_, at + 1);
      if (apart || over) spellings.insert(spellings.begin(), number);
      if (over || (apart && (next.gap != " " || !next.is_digits() || next.key.size() < 3))) break;
    }
    return spellings;
  }

  // Each take_ returns where it stopped: `at` if there is no such thing there.

  std::size_t take_booking(std::size_t at) {
    const auto& label = words_[at];
    const bool b_l = label.key == "L" && label.gap == "/" && words_[at - 1].key == "B";
    if (!label.is_in(booking_labels) && !b_l) return at;
    const auto start = past_fillers(at + 1);
    const auto& first = words_[start];
    if (is_label(first) && words_[start + 1].gap != "-") return at;
    TypedBooking booking{spellings_from(start)};
    if (booking.spellings.empty()) return at;
    // The label may be part of the number.
    const auto whole = label.key + booking.spellings.front();
    booking.spellings.insert(first.gap == "-" ? booking.spellings.begin() : booking.spellings.end(),
                             whole);
    const auto code = code_at(words_, start);
    const bool in_capitals =
        first.key.size() >= 4 && first.typed == first.key && label.typed != label.key;
    booking.sure = (code || in_capitals) &&
                   (label.key != "LO" ||
                    (code && code->number.size() >= 6 && !is_phone_or_plate(code->number)));
    found_.bookings.push_back(std::move(booking));
    return code ? code->end : at;
  }

  // With no diacritics, "chi" is also "you" and "to spend".
  bool is_seal_label(std::size_t at) const {
    static const RE2 marked("(?i)chì");
    if (words_[at].key != "CHI") return words_[at].is_in(seal_labels);
    return RE2::FullMatch(words_[at].typed, marked) || at == last_container_end_ ||
           (words_[at].is_ascii() && words_[at - 1].is_in(" SO BAM KEP MA "));
  }

  // Whether the number at `start` follows its label with nothing between that could change the
  // sense.
  bool follows_plainly(std::size_t label, std::size_t start) const {
    static const RE2 gap(R"([ \t:#=-]*)");
    static const RE2 after_filler(R"(\.?[ \t:#=-]*)");
    for (auto at = label + 1; at <= start; ++at) {
      if (!RE2::FullMatch(words_[at].gap, at == label + 1 ? gap : after_filler)) return false;
    }
    return start == past_fillers(label + 1);
  }

  std::size_t take_seals(std::size_t at) {
    if (!is_seal_label(at) || words_[at - 1].is_in(" PHI TIEN GIA ")) return at;
    // A few words may come between, as in "seal đúng là X". Then a person decides.
    auto start = past_fillers(at + 1);
    auto code = seal_at(start);
    for (; !code && start < at + 6 && !is_label(words_[start]) && !words_[start].has_digit();
         code = seal_at(++start)) {
      if (words_[start].is_in(other_labels) || container_at(words_, start)) return at;
    }
    if (!code) return at;
    const bool plainly = follows_plainly(at, start);
    if (!plainly && (code->number.size() < 6 || is_phone_or_plate(code->number))) return at;
    static const RE2 certain_label("(?i)chì|[^c].*");
    const bool named =
        plainly &&
        (RE2::FullMatch(words_[at].typed, certain_label) ||
         (words_[at].is_ascii() && (!words_[start].is_digits() || at != last_container_end_)));
    // "seal A, B" lists two.
    while (true) {
      add_seal(*code, named);
      const auto next_at = code->end + (words_[code->end].is_in(" VA AND ") ? 1 : 0);
      auto next = words_[next_at].gap.contains('\n') ? std::nullopt : seal_at(next_at);
      if (!next || next->number.size() != code->number.size() || is_phone_or_plate(next->number))
        return code->end;
      code = std::move(next);
    }
  }

  std::optional<Code> seal_at(std::size_t at) const {
    const auto container = container_at(words_, at);
    if (words_[at].is_in(other_labels) ||
        (container && core::is_container_number(container->number)))
      return std::nullopt;
    return code_at(words_, at);
  }

  void add_seal(const Code& code, bool named) {
    // A round amount; a word run on, as in "123456nha"; or digits that were left out.
    static const RE2 suspect(
        R"([1-9]\d{1,3}000|.*\d{5}[a-z]{2,}|.*[xX]{2}|.*\d{5}(?:NHA|NHE|ROI|OK))");
    const auto& next = words_[code.end];
    const bool runs_on = next.gap.starts_with('?') || next.gap.starts_with('*') ||
                         next.gap.starts_with("..") || (next.gap == " " && next.is_digits());
    const bool sure = named && code.plain && !runs_on && code.number.size() >= 5 &&
                      !is_phone_or_plate(code.number) &&
                      !RE2::FullMatch(words_[code.end - 1].typed, suspect);
    if (std::ranges::count(found_.seals, code.number, &TypedSeal::number) != 0) return;
    found_.seals.push_back({code.number, "", sure});
    order_ += 's';
  }

  // A mistyped or partial number is kept, so that it is questioned rather than overlooked.
  std::optional<Code> broken_container(std::size_t at) const {
    static const RE2 unlabelled(R"([A-Z]{3}U\d{5,8})");
    static const RE2 labelled(R"([A-Z]{3,4}[A-Z\d]{0,3}\d{3}[A-Z\d]{1,5}|\d{3,7})");
    const bool is_labelled =
        words_[at - (words_[at - 1].key == "DUOI" ? 2 : 1)].is_in(container_labels);
    const auto code = words_[at].key == "DUOI" ? std::nullopt : code_at(words_, at);
    return code && RE2::FullMatch(code->number, is_labelled ? labelled : unlabelled) ? code
                                                                                     : std::nullopt;
  }

  std::size_t take_container(std::size_t at) {
    auto code = container_at(words_, at);
    if (!code) code = broken_container(at);
    if (!code) return at;
    if (std::ranges::count(found_.containers, code->number) == 0) {
      found_.containers.push_back(code->number);
      order_ += 'c';
    }
    last_container_end_ = code->end;
    // A number straight after it may be its seal, and is for certain under a heading such as "c/s".
    const auto seal = words_[code->end].has_digit() || words_[code->end + 1].gap == "-"
                          ? seal_at(code->end)
                          : std::nullopt;
    if (!seal || seal->number.size() < 6 || is_phone_or_plate(seal->number)) return code->end;
    add_seal(*seal, has_cont_seal_heading_ && !words_[code->end].gap.contains('\n'));
    if (!has_cont_seal_heading_) add_once(found_.others, seal->number);
    return seal->end;
  }

  std::size_t take_other(std::size_t at) {
    const auto& word = words_[at];
    has_cont_seal_heading_ |=
        word.is_in(" S SEAL CHI ") && word.gap.contains('/') && words_[at - 1].is_in(" C CONT ");
    for (const auto& key : {word.key, word.key + words_[at + 1].key}) {
      if (const auto size = size_type_in(key)) add_once(found_.size_types, *size);
    }
    const auto code = code_at(words_, at);
    if (!code) return at + 1;
    if (word.is_in(other_labels) || words_[at - 1].is_in(other_labels)) return code->end;
    static const RE2 run_together(R"(SEAL(\w*\d{5}\w*))");
    if (std::string seal; RE2::FullMatch(code->number, run_together, &seal))
      add_seal({seal, code->end}, false);
    if (code->number.size() >= 5 && !is_phone_or_plate(code->number))
      add_once(found_.others, code->number);
    // The word before a space may have been no prefix.
    return words_[code->end - 1].gap == " " && code->end > at + 1 ? at + 1 : code->end;
  }

  // Only an order that leaves no doubt pairs them: each seal straight after its own container, or
  // each straight before.
  void pair_seals() {
    static const RE2 after("(cs)+c*");
    static const RE2 before("(sc)+");
    const bool one = found_.containers.size() == 1;
    if (!one && !RE2::FullMatch(order_, after) && !RE2::FullMatch(order_, before)) return;
    for (std::size_t i = 0; i < found_.seals.size(); ++i)
      found_.seals[i].container = found_.containers[one ? 0 : i];
  }

  Words words_;
  References found_;
  // A "c" for each container and an "s" for each seal, as typed.
  std::string order_;
  std::size_t last_container_end_ = std::string::npos;
  bool has_cont_seal_heading_ = false;
};

}  // namespace

References find_references(std::string_view text) { return Finder(text).find(); }

}  // namespace intake
