#pragma once

#include "adapters/connectors/caller.hpp"
#include "adapters/connectors/model_dialects.hpp"
#include "core/ports/evidence_store.hpp"
#include "executors/ports/photo_reader.hpp"

namespace adapters {

// A tenant's AI profiles. A prompt goes to the first, by priority, that is meant for its purpose,
// can see its files and has budget left; and on to the next if that one fails.
class Models : public core::Model {
 public:
  // Fails unless the answer fits the schema.
  using Check =
      std::function<core::Result<void>(const core::Json& schema, const core::Json& answer)>;

  Models(const Outside& outside, const core::EvidenceStore& evidence,
         const executors::PhotoReader& reader, Check check)
      : outside_(outside), evidence_(evidence), reader_(reader), check_(std::move(check)) {}

  core::Result<void> check(const core::Link& profile) const;
  core::Result<std::string> test(const core::Link& profile) const;

  core::Result<core::Json> ask(const core::Requester& requester,
                               const core::Prompt& prompt) override;

 private:
  std::vector<ShownFile> files_for(core::Id tenant, const core::Prompt& prompt) const;
  core::Result<core::Json> ask_one(const core::Link& profile, const core::Requester& requester,
                                   const core::Prompt& prompt,
                                   const std::vector<ShownFile>& files) const;
  bool is_over_budget(const core::Link& profile) const;

  const Outside& outside_;
  const core::EvidenceStore& evidence_;
  const executors::PhotoReader& reader_;
  Check check_;
};

}  // namespace adapters
