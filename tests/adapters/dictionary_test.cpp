#include "adapters/photo_reader/vision/dictionary.hpp"

#include <gmock/gmock.h>

namespace adapters::photo {
namespace {

TEST(Dictionary, BothSourcesGiveTheSameClasses) {
  const std::vector<TextClass> expected{{0, 0},   {1, '!'}, {2, '\''}, {3, '-'},
                                        {4, '0'}, {6, 'A'}, {8, ' '}};
  EXPECT_EQ(classes_from_lines("!\n'\n-\n0\n箱\nA\n\u3000\n"), expected);
  EXPECT_EQ(classes_from_yaml(R"(PostProcess:
  name: CTCLabelDecode
  character_dict:
  - '!'
  - ''''
  - '-'
  - '0'
  - 箱
  - A
  - "\u3000"
PreProcess:
  transform_ops:
  - B
)"),
            expected);
}

TEST(Dictionary, TextWithNoDictionaryGivesNoClasses) {
  EXPECT_THAT(classes_from_lines(""), testing::IsEmpty());
  EXPECT_THAT(classes_from_yaml("Global:\n  model_name: x\n"), testing::IsEmpty());
}

}  // namespace
}  // namespace adapters::photo
