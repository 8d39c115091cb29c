// What the logistics tasks share. These throw Refusal where they cannot go on.
#pragma once

#include "executors/executor.hpp"
#include "executors/logistics/report.hpp"

namespace executors {

[[noreturn]] void refuse(std::string cause);

// An empty one if a clock started the workflow, and no message.
Report report_of(const Call& call);

// The case's moves that the input's `moves` lists.
std::vector<const core::Move*> listed_moves(const Call& call);

// The case's move that has this container, however it is typed.
const core::Move& move_of(const Call& call, std::string_view container);

// The move that a report is about if it names no container: the one that its driver has on the
// road, is about to fetch, or has just finished; or the case's only one. Null if that is not plain.
const core::Move* move_implied(const Call& call, const Report& report, bool may_be_waiting);

// The moves whose numbers a correction has put in doubt, and that no person has settled yet.
std::set<core::Id> contested_moves(const Call& call, const core::Case& record);

// A value on the word of whoever answers the task, or else of the report's sender.
ProposedFact vouched(const Call& call, const std::string& value);

// A text of the answer, trimmed; "" if it is absent.
std::string answered(const Call& call, const char* name);

// A typed time as a fact's value, read in the tenant's zone; "" for "".
std::string time_in(const Call& call, const std::string& text, const char* name);
inline std::string answered_time(const Call& call, const char* name) {
  return time_in(call, answered(call, name), name);
}

// Fills the templates in one language.
class Speaker {
 public:
  using Values = std::map<std::string, std::string>;

  Speaker(const Call& call, std::string language)
      : templates_(call.tools.pinned<Templates>()),
        zone_(call.tools.pinned<Settings>().zone()),
        language_(std::move(language)) {}

  std::string say(const std::string& name, const Values& values = {}) const {
    return or_refuse(templates_.fill(language_, name, values));
  }
  std::string show(core::Time time) const { return zone_.show(time); }

 private:
  const Templates& templates_;
  core::Zone zone_;
  std::string language_;
};

// Adds an answer that quotes the message, and returns true; unless its group is gone.
bool add_reply(Proposal& proposal, const Call& call, const Origin& origin, const std::string& key,
               const std::function<std::string(const Speaker&)>& compose);

// As in 2027-03-20, in the tenant's zone.
std::string day_text(const Call& call, core::Time time);

// Has a record made in an ERP, or brought up to date: see adapters/connectors/erp.hpp.
core::Effect erp_write(const Call& call, const std::string& link, std::string key,
                       const char* record, core::Json values);

// Has the orchestrator do what lies outside the task's own case: see orchestrator/errands.hpp.
core::Effect errand(const Call& call, const std::string& what, core::Id subject,
                    core::Json details = core::Json::object());

}  // namespace executors
