#pragma once

#include <expected>
#include <string>
#include <utility>

namespace core {

// What kind of thing went wrong, which tells the caller what it can do about it.
enum class Fault {
  invalid,      // the input is wrong, and would be wrong again
  too_large,    // the input is past a stated limit
  not_found,    // the thing named does not exist
  conflict,     // someone else got there first
  forbidden,    // the caller may not do this
  unavailable,  // a part that we depend on is away; trying later may work
  internal,     // a fault of our own
};

// A failure that a caller can act on. `message` names the cause, in words fit to show a user.
struct Error {
  Fault fault;
  std::string message;
};

template <class T>
using Result = std::expected<T, Error>;

inline std::unexpected<Error> fail(Fault fault, std::string message) {
  return std::unexpected(Error{fault, std::move(message)});
}

}  // namespace core
