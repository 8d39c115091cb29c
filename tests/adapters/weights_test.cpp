#include "adapters/photo_reader/markings/weights.hpp"

#include <gmock/gmock.h>

namespace adapters::photo {
namespace {

// Tare and gross, with 0 for one that is not given.
std::pair<int, int> weights_from(std::initializer_list<int> values) {
  std::vector<Figure> figures;
  for (const int value : values) figures.push_back({value});
  const auto [tare, gross] = cross_check(figures);
  return {tare ? tare->kg : 0, gross ? gross->kg : 0};
}

TEST(Weights, FiguresAreFoundWhateverTheirPunctuation) {
  EXPECT_THAT(figures_in("MAX.GROSS 32.500 KG 71,650 LB"), testing::ElementsAre(32500, 71650));
  EXPECT_THAT(figures_in("375OK68270L8"), testing::ElementsAre(3750, 8270));
  EXPECT_THAT(figures_in("76.4 CU.M 4829138"), testing::IsEmpty());
}

TEST(Weights, AWholePanelGivesBoth) {
  EXPECT_EQ(weights_from({32500, 71650, 3750, 8270, 28750, 63380, 2700}), std::pair(3750, 32500));
}

TEST(Weights, AMisreadTareIsNotGiven) {
  EXPECT_EQ(weights_from({32500, 71650, 3150, 8270, 28750, 63380}).first, 0);
}

TEST(Weights, APayloadIsNotTakenForTheGross) {
  EXPECT_EQ(weights_from({4520, 9960, 30480, 67200}), std::pair(4520, 0));
}

TEST(Weights, TwoTaresThatBothFitGiveNone) {
  EXPECT_EQ(weights_from({3750, 8270, 2180, 4810}), std::pair(0, 0));
}

}  // namespace
}  // namespace adapters::photo
