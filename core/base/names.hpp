// Names of people and firms. Letter case and spacing never tell two apart, but diacritics do where
// both have them: Hùng is not Hưng, though Hung may be either.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace core {

// Equal for two spellings of one name. It is fold(name), and then any diacritics of each word.
std::string name_key(std::string_view name);

// Whether they could be the same name.
bool may_be_same_name(std::string_view a, std::string_view b);

// The place of the one that is meant: the same spelling, or else the only one that could be.
std::optional<std::size_t> pick_name(const std::vector<std::string>& names,
                                     std::string_view wanted);

}  // namespace core
