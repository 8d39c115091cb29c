#include "core/records/payment_code.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include "core/base/text.hpp"

namespace core {

// ISO 7064, as in an IBAN.
std::string payment_code(Id debit_note) {
  return fmt::format("QS{:09}{:02}", debit_note, 98 - debit_note * 100 % 97);
}

std::set<Id> debit_notes_named(std::string_view memo) {
  static const RE2 shape(R"((QS(\d{9})\d\d))");
  const auto text = compact(memo);
  re2::StringPiece rest(text);
  std::set<Id> notes;
  std::string code;
  for (Id id = 0; RE2::FindAndConsume(&rest, shape, &code, &id);) {
    if (code == payment_code(id)) notes.insert(id);
  }
  return notes;
}

}  // namespace core
