// Each review leaves a label: a fact with its approver, whose sources keep what the reader saw.
#include <fmt/core.h>

#include "app/commands/commands.hpp"
#include "app/hosting/storage.hpp"
#include "core/base/json.hpp"
#include "core/records/tenants.hpp"

namespace app {

int print_accuracy(const StorageOptions& options, const std::string& tenant, bool json) {
  Storage storage(options, Storage::Use::command);
  const auto id = core::find_tenant(*storage.db().borrow(), tenant);
  if (id == 0) throw std::runtime_error("There is no tenant " + tenant + ".");
  // A photo counts once for each kind of number, by the last word that a person had on it.
  const auto rows = storage.db().query(R"(
    SELECT name, count(*), count(*) FILTER (WHERE agrees),
           count(*) FILTER (WHERE NOT agrees AND offered),
           count(*) FILTER (WHERE sure), count(*) FILTER (WHERE sure AND NOT agrees)
    FROM (
      SELECT DISTINCT ON (name, source ->> 'photo') name, source ->> 'value' = value AS agrees,
             source -> 'runners_up' ? value AS offered, source -> 'sure' = 'true' AS sure
      FROM facts, jsonb_array_elements(sources) AS seen (source)
      WHERE tenant_id = $1 AND approver IS NOT NULL AND name IN ('container', 'seal') AND value <> ''
        AND source ->> 'kind' = 'photo'
      ORDER BY name, source ->> 'photo', id DESC) AS labels
    GROUP BY name ORDER BY name)",
                                       {id});
  auto report = core::Json::object();
  for (const auto& row : rows) {
    report[row.text(0)] = {{"reviewed", row.integer(1)},
                           {"agreed", row.integer(2)},
                           {"runner_up", row.integer(3)},
                           {"sure", row.integer(4)},
                           {"sure_but_corrected", row.integer(5)}};
    if (json) continue;
    fmt::print(
        "{}: the reader agreed with the reviewer on {} of {} photos, and had {} more as a "
        "runner-up. "
        "It was sure of {}, and {} of those were corrected.\n",
        row.view(0), row.integer(2), row.integer(1), row.integer(3), row.integer(4),
        row.integer(5));
  }
  if (json) fmt::print("{}\n", report.dump());
  if (!json && rows.empty()) fmt::print("No photo has been reviewed yet.\n");
  return 0;
}

}  // namespace app
