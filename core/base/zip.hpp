#pragma once

#include <map>
#include <string>

namespace core {

// A zip of these files, by path. They are stored as they are, since photos do not shrink.
std::string write_zip(const std::map<std::string, std::string>& files);

}  // namespace core
