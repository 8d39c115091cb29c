#include "adapters/photo_reader/local_reader.hpp"

#include <fstream>
#include <future>
#include <sstream>

#include <gmock/gmock.h>

namespace adapters {
namespace {

class LocalReaderTest : public testing::Test {
 protected:
  static const executors::PhotoReader& reader() {
    static const auto shared =
        open_local_reader({QUAYSIDE_SOURCE_DIR "/build/deps/models", QUAYSIDE_BINARY_DIR, 2});
    return *shared.value();
  }

  static std::string sample(const std::string& name) {
    std::ostringstream content;
    content << std::ifstream(QUAYSIDE_SOURCE_DIR "/samples/" + name + ".jpg").rdbuf();
    return content.str();
  }
};

TEST_F(LocalReaderTest, MoreCallersThanThreadsEachGetTheirOwnAnswer) {
  const std::array<std::pair<std::string, std::string>, 2> doors{
      {{"clean-door", "QSDU4829138"}, {"unmatched-door", "QSDU2658714"}}};
  std::vector<std::future<core::Result<executors::PhotoReading>>> calls(6);
  for (std::size_t i = 0; i < calls.size(); ++i) {
    calls[i] = std::async(std::launch::async,
                          [&, i] { return reader().read(sample(doors[i % 2].first)); });
  }
  for (std::size_t i = 0; i < calls.size(); ++i) {
    EXPECT_EQ(calls[i].get().value().containers.at(0).number, doors[i % 2].second);
  }
}

TEST_F(LocalReaderTest, BadFilesFailWithAFaultThatIsNotRetried) {
  EXPECT_EQ(reader().read("").error().fault, core::Fault::invalid);
  EXPECT_EQ(reader().preview("not a photo", 100).error().fault, core::Fault::invalid);
  EXPECT_EQ(reader().read(std::string(executors::photo_bytes_max + 1, 'x')).error().fault,
            core::Fault::too_large);
}

TEST_F(LocalReaderTest, AMissingModelIsNamed) {
  const auto opened = open_local_reader({QUAYSIDE_SOURCE_DIR "/samples", QUAYSIDE_BINARY_DIR});
  EXPECT_THAT(opened.error().message, testing::HasSubstr("samples/det.onnx is missing"));
}

}  // namespace
}  // namespace adapters
