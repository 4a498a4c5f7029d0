#pragma once

// `[[page#Heading|label]]`, as wikis and note-taking programs write a link.

#include <vector>

#include "rewright/links/links.h"

namespace rewright::links {

/// Turns the references of a Markdown page that stand in double brackets into wiki links.
void read_wiki_links(std::string_view text, std::vector<Link>& found);

}  // namespace rewright::links
