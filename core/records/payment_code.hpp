// The memo that ties a bank transfer to a debit note. Banks drop punctuation and add words of their
// own, so it has a fixed length; and people mistype, so it ends in two check digits.
#pragma once

#include <set>
#include <string>

#include "core/base/id.hpp"

namespace core {

std::string payment_code(Id debit_note);

// The debit notes whose codes stand anywhere in the text.
std::set<Id> debit_notes_named(std::string_view memo);

}  // namespace core
