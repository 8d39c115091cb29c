#include "gateway/post_form.hpp"

#include <gmock/gmock.h>

namespace gateway {
namespace {

using testing::HasSubstr;

constexpr const char* form_type = "multipart/form-data; boundary=\"b\"";

std::string part(const std::string& options, const std::string& content) {
  return "--b\r\nContent-Disposition: form-data; " + options + "\r\n\r\n" + content + "\r\n";
}

const std::string id_and_sender = part("name=\"id\"", "1") + part("name=sender", "Tài");

std::string refusal(const std::string& body, const char* type = form_type) {
  const auto post = read_post_form(type, body);
  return post ? "" : post.error().message;
}

TEST(PostForm, KeepsAPhotosBytesExactly) {
  const std::string bytes("\r\n\0--a\r\n\r\n\xff", 11);
  const auto body = id_and_sender + part(R"(filename="cửa.jpg"; name="photo")", bytes) +
                    part(R"(name="photo"; filename="empty.jpg")", "") +
                    part(R"(name="photo"; filename="")", "") + "--b--";
  const auto post = read_post_form(form_type, body).value();
  EXPECT_EQ(post.sender, "Tài");
  ASSERT_EQ(post.photos.size(), 2);
  EXPECT_EQ(post.photos[0].name, "cửa.jpg");
  EXPECT_EQ(post.photos[0].bytes, bytes);
}

TEST(PostForm, NamesWhatIsWrong) {
  EXPECT_THAT(refusal("{}", "application/json"), HasSubstr("must be multipart/form-data"));
  EXPECT_THAT(refusal(part("name=text", "hi") + "--b--"), HasSubstr("\"id\" is missing"));
  EXPECT_THAT(refusal(id_and_sender + "--b--"), HasSubstr("neither text nor a photo"));
  EXPECT_THAT(refusal(id_and_sender + part("name=photos", "x") + "--b--"),
              HasSubstr("\"photos\" is not"));
  EXPECT_THAT(refusal(id_and_sender + part("name=text", "\xff") + "--b--"), HasSubstr("not UTF-8"));
  EXPECT_THAT(refusal(id_and_sender + id_and_sender + "--b--"), HasSubstr("given twice"));
}

TEST(PostForm, RefusesABodyCutAtAnyPoint) {
  const auto body = id_and_sender + part("name=photo; filename=a", "bytes") + "--b--";
  ASSERT_EQ(refusal(body), "");
  for (std::size_t size = 0; size < body.size(); ++size) {
    EXPECT_NE(refusal(body.substr(0, size)), "") << size;
  }
}

}  // namespace
}  // namespace gateway
