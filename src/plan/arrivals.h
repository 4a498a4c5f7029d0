#pragma once

// A section that moves is new text at the end of its page. The last step compares each file with
// what it was, and so cannot see what other rules did to that text.

#include "plan/planned_tree.h"
#include "rewright/plan/planner.h"

namespace rewright::plan {

/// The file at `path` has taken text from `source`. Only pages are remembered.
void note_arrival(PlannedTree& tree, const std::string& path, const std::string& source);

/// Where the sections start that `edits` add to a page of that size; SIZE_MAX if it took none.
size_t start_of_arrivals(const Item& page, const EditSet& edits, size_t size);

/// Reports the links in such sections that lead nowhere, unless they did so at the start.
void check_arrived_links(PlannedTree& tree, const spec::Program& program, const Options& options);

}  // namespace rewright::plan
