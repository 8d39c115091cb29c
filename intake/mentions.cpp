#include "intake/mentions.hpp"

#include <algorithm>

#include <re2/re2.h>

#include "core/records/container_number.hpp"
#include "intake/codes.hpp"
#include "intake/references.hpp"
#include "intake/values.hpp"

namespace intake {
namespace {

// What may stand between a label and its number.
constexpr std::string_view fillers =
    " SO NO NR NUMBER MA LA IS MOI NEW NAY HANG TAU MAERSK MSC CMA COSCO OOCL EVERGREEN ONE HAPAG "
    "HMM ";
// What follows these is neither booking nor seal.
constexpr std::string_view other_labels =
    " XE BKS MOOC SDT DT TEL PHI GIA TIEN TK TARE VGM PO MST STK ";

// As in "seal A11111 chứ ko phải A11112", or "bk A11111, A22222".
bool are_alike(const std::string& number, const std::string& earlier) {
  const auto same_class = [](char a, char b) { return (a <= '9') == (b <= '9'); };
  return std::ranges::equal(number, earlier, same_class) && number[0] == earlier[0];
}

class Finder {
 public:
  explicit Finder(const Words& words) : words_(words) {}

  std::vector<Mention> find() {
    for (std::size_t at = 0; at < words_.size();) {
      auto end = take_booking(at);
      if (end == at) end = take_seals(at);
      if (end == at) end = take_container(at);
      if (end == at) end = take_value(at);
      if (end != at) taken_ = end;
      at = end == at ? take_other(at) : end;
    }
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

  // As "nhập" in "lô nhập 227605555".
  bool is_word_before_booking(std::size_t at) const {
    const auto& word = words_[at];
    const auto& next = words_[at + 1];
    return word.key.size() > 1 && word.typed != word.key && !word.has_digit() && !is_label(word) &&
           !word.is_in(other_labels) && !is_carriers_prefix(word.key) && next.gap == " " &&
           next.is_digits() && next.key.size() > 8 && looks_like_booking(next.key);
  }

  // As in "bill 1.200.000". Plain digits after a label are what the label says.
  bool is_measure(std::size_t at) const {
    const auto value = words_[at].has_digit() ? value_at(words_, at) : std::nullopt;
    return value && value->end > at + 1 &&
           (value->kind == Kind::amount || value->kind == Kind::weight);
  }

  // Whether the code at `at` is, or after a stray word goes on as, an amount, a date or the like.
  bool is_value(std::size_t at, const Code& code) const {
    return value_at(words_, at) || (code.end > at + 1 && !words_[at].has_digit() &&
                                    words_[at + 1].gap == " " && value_at(words_, at + 1));
  }

  // Some seals have eight digits too, and a customs seal has a slash.
  bool is_rather_a_booking(std::size_t at, const Code& code) const {
    return looks_like_booking(code.number) && code.number.size() > 8 &&
           !looks_like_seal(code.number) && !words_.text(at, code.end).contains('/');
  }

  // Where the label of the number at `at` starts, as in "cont số X", or `at` if it has none.
  std::size_t label_start(std::size_t at, std::string_view labels) const {
    const auto label = at - (words_[at - 1].is_in(" SO NO ") ? 2 : 1);
    return words_[label].is_in(labels) && label >= taken_ ? label : at;
  }

  // Each take_ returns where it stopped: `at` if there is no such thing there.

  std::size_t take_booking(std::size_t at) {
    const auto& label = words_[at];
    const bool b_l = label.key == "L" && label.gap == "/" && words_[at - 1].key == "B";
    if (!label.is_in(booking_labels) && !b_l) return at;
    auto start = past_fillers(at + 1);
    if (is_word_before_booking(start)) ++start;
    const auto& first = words_[start];
    if (is_label(first) && words_[start + 1].gap != "-") return at;
    TypedBooking booking{spellings_from(start)};
    if (booking.spellings.empty()) return at;
    // In "bk 274218096 0903123456" the booking ends where a carrier's would.
    const auto usual = std::ranges::find_if(booking.spellings, looks_like_booking);
    if (usual != booking.spellings.end()) std::rotate(booking.spellings.begin(), usual, usual + 1);
    last_booking_ = booking.spellings.front();
    // The label may be part of the number.
    const auto whole = label.key + booking.spellings.front();
    booking.spellings.insert(first.gap == "-" ? booking.spellings.begin() : booking.spellings.end(),
                             whole);
    const auto code = is_measure(start) ? std::nullopt : code_at(words_, start);
    const bool in_capitals =
        first.key.size() >= 4 && first.typed == first.key && label.typed != label.key;
    booking.sure = (code || in_capitals) &&
                   (label.key != "LO" ||
                    (code && code->number.size() >= 6 && !is_phone_or_plate(code->number)));
    const auto end = code ? code->end : at;
    found_.push_back({.kind = booking.sure ? Kind::booking : Kind::doubtful_booking,
                      .first = at,
                      .end = end,
                      .spellings = std::move(booking.spellings)});
    return end;
  }

  // With no diacritics, "chi" is also "you" and "to spend".
  bool is_seal_label(std::size_t at) const {
    static const RE2 marked("(?i)chì");
    if (words_[at].key == "PHONG") return words_[at - 1].key == "NIEM";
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
    for (; !code && start < at + 6 && !is_label(words_[start]) &&
           (!words_[start].has_digit() || words_[start + 1].gap.contains(':'));
         code = seal_at(++start)) {
      if (words_[start].is_in(other_labels) || container_at(words_, start)) return at;
    }
    if (!code) return at;
    const bool plainly = follows_plainly(at, start);
    if (!plainly && (code->number.size() < 6 || is_phone_or_plate(code->number) ||
                     is_value(start, *code) || is_rather_a_booking(start, *code)))
      return at;
    static const RE2 certain_label("(?i)chì|[^c].*");
    const bool named =
        plainly &&
        (RE2::FullMatch(words_[at].typed, certain_label) ||
         (words_[at].is_ascii() && (!words_[start].is_digits() || at != last_container_end_)));
    // "seal A, B" lists two.
    while (true) {
      add_seal(start, *code, named);
      const auto next_at = code->end + (words_[code->end].is_in(" VA AND ") ? 1 : 0);
      auto next = words_[next_at].gap.contains('\n') ? std::nullopt : seal_at(next_at);
      if (!next || next->number.size() != code->number.size() || is_phone_or_plate(next->number))
        return code->end;
      code = std::move(next);
      start = next_at;
    }
  }

  std::optional<Code> seal_at(std::size_t at) const {
    const auto container = container_at(words_, at);
    if (words_[at].is_in(other_labels) ||
        (container && core::is_container_number(container->number)))
      return std::nullopt;
    return code_at(words_, at);
  }

  void add_seal(std::size_t at, const Code& code, bool named) {
    // A round amount; a word run on, as in "123456nha"; or digits that were left out.
    static const RE2 suspect(
        R"([1-9]\d{1,3}000|.*\d{5}[a-z]{2,}|.*[xX]{2}|.*\d{5}(?:NHA|NHE|ROI|OK))");
    const auto& next = words_[code.end];
    const bool runs_on = next.gap.starts_with('?') || next.gap.starts_with('*') ||
                         next.gap.starts_with("..") || (next.gap == " " && next.is_digits());
    const bool sure = named && code.plain && !runs_on && code.number.size() >= 5 &&
                      !is_phone_or_plate(code.number) &&
                      !RE2::FullMatch(words_[code.end - 1].typed, suspect);
    found_.push_back({Kind::seal, label_start(at, seal_labels), code.end, code.number, sure});
    last_seal_ = code.number;
  }

  // The last mention's words may also be a number that nothing names.
  void add_second_reading(const std::string& number) {
    const auto at = found_.back().first;
    found_.push_back({Kind::other, at, at, number});
  }

  // A mistyped or partial number is kept, so that it is questioned rather than overlooked.
  std::optional<Code> broken_container(std::size_t at) const {
    static const RE2 unlabelled(R"([A-Z]{3}U\d{5,8})");
    static const RE2 labelled(R"([A-Z]{3,4}[A-Z\d]{0,3}\d{3}[A-Z\d]{1,5}|\d{3,7})");
    const bool is_labelled =
        words_[at - (words_[at - 1].key == "DUOI" ? 2 : 1)].is_in(container_labels);
    const auto code = words_[at].key == "DUOI" ? std::nullopt : code_at(words_, at);
    if (!code || !RE2::FullMatch(code->number, is_labelled ? labelled : unlabelled))
      return std::nullopt;
    // "cont 1.200.000", or "phí lưu 850000".
    return is_value(at, *code) ? std::nullopt : code;
  }

  std::size_t take_container(std::size_t at) {
    auto code = container_at(words_, at);
    if (!code) code = broken_container(at);
    if (!code) return at;
    found_.push_back({Kind::container, label_start(at, container_labels), code->end, code->number});
    last_container_end_ = code->end;
    // A number straight after it may be its seal, and is for certain under a heading such as "c/s".
    const auto seal = words_[code->end].has_digit() || words_[code->end + 1].gap == "-"
                          ? seal_at(code->end)
                          : std::nullopt;
    if (!seal || seal->number.size() < 6 || is_phone_or_plate(seal->number)) return code->end;
    const bool is_something_else =
        is_value(code->end, *seal) || is_rather_a_booking(code->end, *seal);
    if (is_something_else && !has_cont_seal_heading_) return code->end;
    add_seal(code->end, *seal, has_cont_seal_heading_ && !words_[code->end].gap.contains('\n'));
    if (!has_cont_seal_heading_) add_second_reading(seal->number);
    return seal->end;
  }

  std::size_t take_value(std::size_t at) {
    auto value = value_at(words_, at);
    if (!value) return at;
    found_.push_back(std::move(*value));
    return found_.back().end;
  }

  // Each guess_ takes a number that nothing names plainly, if its form or its place gives a hint.

  bool guess_seal(std::size_t at, const Code& code) {
    static const RE2 run_together(R"(SEAL(\w*\d{5}\w*))");
    static const RE2 no_amount(R"((?:[A-Z]+|0)\d{5,}[A-Z]?|\d{5,7}[1-9])");
    const auto& before = words_[at - 1];
    const bool is_contrasted = before.is_in(" PHAI NOT SANG THANH ") && !found_.empty() &&
                               found_.back().kind == Kind::seal;
    const bool is_in_place = is_contrasted || (before.key == "CHI" && before.is_ascii()) ||
                             (at - 1 == last_container_end_ && size_type_in(before.key));
    auto seal = code.number;
    if (!RE2::FullMatch(code.number, run_together, &seal) && !looks_like_seal(seal) &&
        !are_alike(seal, last_seal_) &&
        (!is_in_place || !RE2::FullMatch(seal, no_amount) || looks_like_booking(seal)))
      return false;
    add_seal(at, {seal, code.end}, false);
    add_second_reading(code.number);
    return true;
  }

  bool guess_booking(std::size_t at, const Code& code, bool is_split) {
    static const RE2 glued_label(R"((?:BKG?|BOOK(?:ING)?|BILL|BL)(\w+))");
    if (is_split && !is_carriers_prefix(words_[at].key)) return false;
    auto booking = code.number;
    RE2::FullMatch(code.number, glued_label, &booking);
    if (!looks_like_booking(booking) &&
        (booking != code.number || !are_alike(booking, last_booking_)))
      return false;
    found_.push_back({Kind::likely_booking, at, code.end, booking});
    add_second_reading(is_split ? words_[code.end - 1].key : code.number);
    return true;
  }

  std::size_t take_other(std::size_t at) {
    const auto& word = words_[at];
    has_cont_seal_heading_ |=
        word.is_in(" S SEAL CHI ") && word.gap.contains('/') && words_[at - 1].is_in(" C CONT ");
    const auto code = code_at(words_, at);
    if (!code || word.is_in(other_labels) || is_value(at, *code)) return at + 1;
    if (words_[at - 1].is_in(other_labels)) return code->end;
    const auto& number = code->number;
    // The word before a space may have been no prefix.
    const bool is_split = words_[code->end - 1].gap == " " && code->end > at + 1;
    if (number.size() >= 5 && !is_phone_or_plate(number)) {
      if (guess_seal(at, *code) || guess_booking(at, *code, is_split)) return code->end;
      found_.push_back({Kind::other, at, is_split ? at : code->end, number});
    }
    return is_split ? at + 1 : code->end;
  }

  const Words& words_;
  std::vector<Mention> found_;
  // No word before this can be the label of a later number.
  std::size_t taken_ = 0;
  std::string last_booking_;
  std::string last_seal_;
  std::size_t last_container_end_ = std::string::npos;
  bool has_cont_seal_heading_ = false;
};

}  // namespace

std::vector<Mention> find_mentions(const Words& words) { return Finder(words).find(); }

}  // namespace intake
