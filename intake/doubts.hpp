// What the words around a text's numbers say against them.
#pragma once

#include <span>
#include <string_view>

#include "intake/mentions.hpp"

namespace intake {

// Whether it reads like a question, a denial or a correction. It errs towards yes.
bool reads_as_doubt(std::string_view text);

// Marks the containers, seals and quantities that the words plainly take back. It errs towards no.
void mark_withdrawn(const Words& words, std::span<Mention> mentions);

}  // namespace intake
