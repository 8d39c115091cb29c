#include "gateway/post_form.hpp"

#include <fmt/core.h>

#include "core/base/text.hpp"
#include "core/http/multipart.hpp"
#include "gateway/text.hpp"

namespace gateway {
namespace {

core::Result<void> take_field(const core::FormPart& part, std::string& field, std::size_t limit) {
  const auto refuse = [&](core::Fault fault, std::string_view why) {
    return core::fail(fault, fmt::format("The field \"{}\" {}.", part.name, why));
  };
  if (!field.empty()) return refuse(core::Fault::invalid, "is given twice");
  if (!core::is_text(part.content)) return refuse(core::Fault::invalid, "is not UTF-8 text");
  if (core::count_letters(part.content) > limit) {
    return refuse(core::Fault::too_large, fmt::format("is over {} characters long", limit));
  }
  field = core::trim(part.content);
  return {};
}

core::Result<void> take_photo(const core::FormPart& part, Post& post) {
  auto name = part.file_name.value_or("");
  // What a browser sends for a file input that was left empty.
  if (name.empty() && part.content.empty()) return {};
  if (post.photos.size() == photos_max) {
    return core::fail(core::Fault::too_large,
                      fmt::format("An album has at most {} photos.", photos_max));
  }
  // A photo is worth more than its name.
  if (!core::is_text(name) || core::count_letters(name) > name_letters_max) name.clear();
  post.photos.push_back({std::move(name), part.content});
  return {};
}

core::Result<void> take_part(const core::FormPart& part, Post& post) {
  if (part.name == "id") return take_field(part, post.id, name_letters_max);
  if (part.name == "sender") return take_field(part, post.sender, name_letters_max);
  if (part.name == "text") return take_field(part, post.text, text_letters_max);
  if (part.name == "quoted") return take_field(part, post.quoted, text_letters_max);
  if (part.name == "photo") return take_photo(part, post);
  return core::fail(
      core::Fault::invalid,
      fmt::format("The field \"{:.50}\" is not id, sender, text, quoted or photo.", part.name));
}

}  // namespace

core::Result<Post> read_post_form(std::string_view content_type, std::string_view body) {
  const auto parts = core::read_multipart(content_type, body);
  if (!parts) return std::unexpected(parts.error());
  Post post;
  for (const auto& part : *parts) {
    if (const auto taken = take_part(part, post); !taken) return std::unexpected(taken.error());
  }
  if (post.id.empty()) return core::fail(core::Fault::invalid, "The field \"id\" is missing.");
  if (post.sender.empty())
    return core::fail(core::Fault::invalid, "The field \"sender\" is missing.");
  if (post.text.empty() && post.photos.empty()) {
    return core::fail(core::Fault::invalid, "The message has neither text nor a photo.");
  }
  return post;
}

}  // namespace gateway
