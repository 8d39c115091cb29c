// The commands that work on BPMN files, with no server.
#include "app/models.hpp"

#include <fmt/format.h>

#include "app/commands/commands.hpp"
#include "app/hosting/home.hpp"
#include "core/base/files.hpp"
#include "workflow_runtime/dry_run/dry_run.hpp"
#include "workflow_runtime/model/reader.hpp"

namespace app {
namespace {

namespace runtime = workflow_runtime;

void print_findings(std::FILE* out, const std::filesystem::path& file,
                    const runtime::Model& model) {
  for (const auto& finding : model.findings) {
    fmt::print(out, "{}:{}: {}: {}\n", file.string(), finding.line,
               finding.is_error() ? "error" : "warning", finding.text());
  }
}

// A file's processes and, once one is called that it lacks, those of the files beside it.
class Folder {
 public:
  explicit Folder(const std::filesystem::path& file) : folder_(absolute(file).parent_path()) {
    auto model = read(file);
    if (!model.runnable()) {
      print_findings(stderr, file, model);
      throw std::runtime_error("The file cannot run.");
    }
    first_ = model.processes.front().id;
    keep(std::move(model));
  }

  const std::string& first() const { return first_; }

  const runtime::Definition* find(const std::string& id) {
    if (!definitions_.contains(id) && !std::exchange(has_looked_around_, true)) {
      for (const auto& entry : std::filesystem::directory_iterator(folder_)) {
        if (entry.path().extension() == ".bpmn") keep(read(entry));
      }
    }
    const auto found = definitions_.find(id);
    return found == definitions_.end() ? nullptr : &found->second;
  }

 private:
  // Nobody does the work, so any role will do.
  static runtime::Model read(const std::filesystem::path& file) {
    return runtime::read_bpmn(or_throw(core::read_file(file)), "anyone");
  }

  void keep(runtime::Model&& model) {
    if (!model.runnable()) return;
    for (auto& definition : model.processes)
      definitions_.try_emplace(definition.id, std::move(definition));
  }

  std::filesystem::path folder_;
  std::string first_;
  std::map<std::string, runtime::Definition> definitions_;
  bool has_looked_around_ = false;
};

void print_trace(const runtime::Trace& trace) {
  using enum runtime::Record::What;
  for (const auto& [at, record] : trace.lines) {
    if (record.what == unsubscribed || record.what == subscribed || record.what == ended ||
        record.is_auxiliary)
      continue;
    const std::chrono::hh_mm_ss clock(at);
    fmt::print("{:3}:{:02}:{:02}  {:17} {}{}\n", clock.hours().count(), clock.minutes().count(),
               clock.seconds().count(), name_of(record.what), record.element->id,
               record.detail.is_null() ? "" : "  " + record.detail.dump());
  }
  fmt::print("{}{}{}\nvariables {}\n", trace.status, trace.waiting.empty() ? "" : " in ",
             fmt::join(trace.waiting, ", "), trace.variables.dump());
}

}  // namespace

int check_files(const std::vector<std::filesystem::path>& files, const std::string& role) {
  int code = 0;
  for (const auto& file : files) {
    const auto model = runtime::read_bpmn(or_throw(core::read_file(file)), role);
    print_findings(stdout, file, model);
    if (!model.runnable()) {
      code = 1;
      continue;
    }
    for (const auto& process : model.processes)
      fmt::print("{}: {} can run\n", file.string(), process.id);
  }
  return code;
}

int simulate(const SimulateOptions& options) {
  Folder folder(options.file);
  const auto text = options.scenario.starts_with('{') ? options.scenario
                                                      : or_throw(core::read_file(options.scenario));
  auto scenario = or_throw(runtime::Scenario::parse(text, core::Clock().now()));
  if (scenario.process.empty()) scenario.process = folder.first();
  const auto trace =
      or_throw(runtime::dry_run([&](const std::string& id) { return folder.find(id); }, scenario));
  options.json ? fmt::print("{}\n", trace_json(trace).dump()) : print_trace(trace);
  return trace.status == "incident" || trace.status == "endless" ? 1 : 0;
}

}  // namespace app
