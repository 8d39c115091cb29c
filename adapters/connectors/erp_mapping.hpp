// An ERP's calls as data. docs/connectors.md gives the format.
#pragma once

#include "core/base/json.hpp"
#include "core/http/client.hpp"

namespace adapters {

// Makes one of a mapping's requests, filling each {name} from `values`. A string that is one name
// alone takes that value's own type.
// {"each": LIST, "as": ITEM} gives an ITEM for each of a list's objects, whose members it can name.
// Values are never searched for further names.
core::Result<core::Call> mapped_call(const core::Json& mapping, const core::Json& request,
                                     const core::Json& values);

// Fails, naming the place, unless it has all that the connector will look for.
core::Result<void> check_mapping(const core::Json& mapping);

}  // namespace adapters
