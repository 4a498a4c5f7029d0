#pragma once

#include "rules/move/link_repair.h"

// The links that do not lead to a file by its path. Arguments are as for repair_link().
namespace rewright::rules::move {

/// For one that leads there by the URL that a site gives the file.
Repair repair_url(const links::Link& link, const std::string& way, const LinkingFile& file,
                  std::string_view new_target);
/// For one that names a page: Hugo's `ref`, Docusaurus' ids and wiki links.
Repair repair_name(const links::Link& link, const std::string& name, const LinkingFile& file,
                   std::string_view new_target);

/// For a link that climbs out of its site, to whatever is published beside that.
Repair repair_way_out(const links::Link& link, const std::string& way, const LinkingFile& file);

}  // namespace rewright::rules::move
