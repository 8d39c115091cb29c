#pragma once

#include "app/commands/commands.hpp"
#include "executors/executor.hpp"

namespace app {

// The whole server, for a program that adds code tasks of its own.
int serve_with(const ServeOptions& options, executors::Executors own_tasks);

}  // namespace app
