#include "core/records/like_names.hpp"

#include <vector>

#include <re2/re2.h>

#include "core/base/text.hpp"

namespace core {
namespace {

// Shorter names differ by one letter all the time.
constexpr std::size_t telling_letters_min = 6;
constexpr std::size_t telling_letters_max = 40;

struct NameKeys {
  std::string whole;
  // Its first words, longest first.
  std::vector<std::string> starts{};
  std::vector<std::string> all_but_one{};
};

NameKeys keys_of(const std::string& name) {
  static const RE2 legal_form(
      R"(\b(?:cong ty|c\.?ty|tnhh|co phan|ctcp|cp|mtv|mot thanh vien|dntn|tap doan|thuong mai|tm|)"
      R"(dich vu|dv|tmdv|san xuat|sx|xuat nhap khau|xnk|viet ?nam|vn|co|ltd|limited|company|jsc|)"
      R"(corp|corporation|inc|llc|group)\b)");
  auto words = fold(name);
  RE2::GlobalReplace(&words, legal_form, "");
  words.resize(std::min(words.size(), words.find(' ', telling_letters_max)));
  NameKeys keys{compact(words)};
  for (auto end = words.rfind(' '); end != std::string::npos; end = words.rfind(' ')) {
    words.resize(end);
    if (auto start = compact(words); start.size() >= telling_letters_min)
      keys.starts.push_back(start);
  }
  const auto size = keys.whole.size();
  for (std::size_t i = 0; size >= telling_letters_min && i < std::min(size, telling_letters_max);
       ++i) {
    // "Kho 1" is not "Kho 2".
    if (keys.whole[i] > '9') keys.all_but_one.push_back(std::string(keys.whole).erase(i, 1));
  }
  return keys;
}

}  // namespace

void LikeNames::add(const std::string& name) {
  const auto keys = keys_of(name);
  if (!keys.whole.empty()) by_whole_.emplace(keys.whole, name);
  for (const auto& key : keys.starts) by_start_.emplace(key, name);
  for (const auto& key : keys.all_but_one) by_all_but_one_.emplace(key, name);
}

std::string LikeNames::find(const std::string& name) const {
  const auto keys = keys_of(name);
  const std::vector whole = {keys.whole};
  for (const auto& [index, wanted] : {std::pair(&by_whole_, &whole),
                                      {&by_whole_, &keys.all_but_one},
                                      {&by_all_but_one_, &whole},
                                      {&by_all_but_one_, &keys.all_but_one},
                                      {&by_whole_, &keys.starts},
                                      {&by_start_, &whole}}) {
    for (const auto& key : *wanted) {
      if (const auto found = index->find(key); found != index->end()) return found->second;
    }
  }
  return "";
}

LikeNames customer_names(Connection& db, Id tenant) {
  LikeNames names;
  for (const auto& row :
       db.query("SELECT name FROM customers WHERE tenant_id = $1 AND same_as IS NULL ORDER BY id",
                {tenant})) {
    names.add(row.text(0));
  }
  return names;
}

}  // namespace core
