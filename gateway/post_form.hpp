#pragma once

#include "gateway/built_in_chat.hpp"

namespace gateway {

// Reads the fields id, sender, text, quoted and photo. Any other is refused, since it could be a
// photo that would otherwise be dropped unseen.
core::Result<Post> read_post_form(std::string_view content_type, std::string_view body);

}  // namespace gateway
