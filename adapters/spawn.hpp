#pragma once

#include <string>
#include <vector>

#include <sys/types.h>

namespace adapters {

// Starts a program in a process group of its own, with that environment and none of our open files
// but these two. Returns 0 or an error number.
int spawn(pid_t& child, std::vector<std::string> command, std::vector<std::string> environment,
          int input, int output);

}  // namespace adapters
