#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace intake {

// A run of letters and digits.
struct Word {
  // What stands between it and the word before, with any spaces.
  std::string gap{};
  std::string typed{};
  // Upper case, with no diacritics.
  std::string key{};
  // Its diacritics as a set, so that "hủy" and "huỷ" are one spelling. 0 if it has none.
  std::uint64_t marks = 0;
  // Where it starts in Words::text().
  std::size_t offset = 0;

  bool has_digit() const { return key.find_first_of("0123456789") != std::string::npos; }
  bool is_digits() const {
    return !key.empty() && key.find_first_not_of("0123456789") == std::string::npos;
  }
  bool is_ascii() const { return typed.size() == key.size(); }
  // `list` holds keys, each with a space on both sides.
  bool is_in(std::string_view list) const { return !key.empty() && list.contains(" " + key + " "); }
};

class Words {
 public:
  explicit Words(std::string_view text);

  std::size_t size() const { return words_.size(); }
  // Before the first and after the last is an empty word, whose gap is what ends the text.
  const Word& operator[](std::size_t at) const { return at < size() ? words_[at] : after_; }

  // The text, composed. The views below are parts of it.
  std::string_view text() const { return text_; }
  // Words `first` up to but not including `end`, with the gaps among them.
  std::string_view text(std::size_t first, std::size_t end) const;
  // The same, with the gaps on both sides too.
  std::string_view text_around(std::size_t first, std::size_t end) const;

 private:
  std::string text_;
  std::vector<Word> words_;
  Word after_;
};

}  // namespace intake
