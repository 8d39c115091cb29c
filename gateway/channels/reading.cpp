#include "gateway/channels/reading.hpp"

#include <stdexcept>

#include <fmt/core.h>

#include "core/base/text.hpp"
#include "gateway/text.hpp"

namespace gateway {
namespace {

void require(bool holds, const char* otherwise) {
  if (!holds) throw std::invalid_argument(otherwise);
}

void fit_message(Message& message, bool is_edit) {
  require(is_edit || !core::trim(message.text).empty() || !message.files.empty(),
          "It is neither a text, a photo nor a file.");
  require(core::count_letters(message.text) <= text_letters_max, "Its text is too long.");
  require(message.files.size() <= photos_max, "It has too many files.");
  require(core::count_letters(message.album) <= name_letters_max, "Its album's id is too long.");
  if (message.album_size < 0 || message.album_size > 1000) message.album_size = 0;
  message.sender_name = storable(core::trim(message.sender_name), name_letters_max);
  message.quoted = storable(message.quoted, name_letters_max);
  for (auto& file : message.files) {
    file.name = storable(file.name, name_letters_max);
    if (file.source.empty() && !file.bytes && file.lost.empty()) {
      file.lost = "The channel gave no address for it.";
    }
  }
}

}  // namespace

core::Result<core::Json> read_json(std::string text) {
  for (auto at = text.find('\\'); at != std::string::npos; at = text.find('\\', at + 2)) {
    if (text.compare(at + 1, 5, "u0000") == 0) text.replace(at + 2, 4, "fffd");
  }
  return core::parse_json_object(text);
}

void read_event(Events& events, const core::Json& raw, const std::function<void(Event&)>& read) {
  Event event;
  try {
    read(event);
    if (auto* message = std::get_if<Message>(&event.what)) fit_message(*message, false);
    if (auto* edit = std::get_if<Edit>(&event.what)) fit_message(edit->message, true);
  } catch (const std::exception& failure) {
    event.what = NotUnderstood{failure.what(), raw.dump()};
  }
  events.push_back(std::move(event));
}

const core::Json& member(const core::Json& object, const char* name) {
  static const core::Json null;
  const auto found = object.find(name);
  return found == object.end() ? null : *found;
}

std::string text_of(const core::Json& value) {
  if (value.is_null()) return "";
  if (value.is_number_integer()) return value.dump();
  require(value.is_string(), "A member that should be a string is not.");
  return value;
}

std::string id_at(const core::Json& object, const char* name) {
  auto id = text_of(member(object, name));
  if (!id.empty() && id.size() <= name_letters_max) return id;
  throw std::invalid_argument(fmt::format("\"{}\" is missing or too long.", name));
}

std::int64_t integer_of(const core::Json& value) {
  const auto number = value.is_null() ? 0 : core::parse_integer(text_of(value));
  require(number.has_value(), "A member that should be a number is not.");
  return *number;
}

core::Time time_at(const core::Json& object, const char* name, core::Duration unit) {
  constexpr std::int64_t year_2001_ms = 978'307'200'000;
  constexpr std::int64_t year_2200_ms = 7'258'118'400'000;
  const auto count = integer_of(member(object, name));
  if (count >= year_2001_ms / unit.count() && count < year_2200_ms / unit.count()) {
    return core::Time(count * unit);
  }
  throw std::invalid_argument(fmt::format("\"{}\" is missing or no time.", name));
}

}  // namespace gateway
