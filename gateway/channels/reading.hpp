// For reading a channel's JSON. What is missing or wrong throws, and `read_event` catches it.
#pragma once

#include <functional>

#include "core/base/result.hpp"
#include "gateway/event.hpp"

namespace gateway {

// As core::parse_json_object, but a NUL becomes U+FFFD: a caption with one must not cost its photo.
core::Result<core::Json> read_json(std::string text);

// Adds the event that `read` fills in. If that throws, or gives more than we store, adds a
// NotUnderstood instead, under the chat if `read` got as far as that.
void read_event(Events& events, const core::Json& raw, const std::function<void(Event&)>& read);

// A member, or null.
const core::Json& member(const core::Json& object, const char* name);

// A string, or an integer's digits. "" for null.
std::string text_of(const core::Json& value);

// The same for an id, which must be there and of a sane length.
std::string id_at(const core::Json& object, const char* name);

// An integer, also from a string of digits. 0 for null.
std::int64_t integer_of(const core::Json& value);

// A member that counts `unit`s since 1970.
core::Time time_at(const core::Json& object, const char* name, core::Duration unit);

}  // namespace gateway
