#pragma once

#include <set>
#include <string>

#include "rewright/links/pages.h"
#include "rules/move/link_repair.h"

namespace rewright::rules::move {

/// The links of a Markdown file that a page includes start at that page, its host.
class IncludedFiles {
 public:
  /// `relocation` outlives this.
  explicit IncludedFiles(const Relocation& relocation);

  bool has_moving_host(std::string_view path) const { return with_moving_host_.contains(path); }
  /// What a link needs, in its own file and in each host.
  Repair repair_link(const links::Link& link, const LinkingFile& file) const;

 private:
  links::Pages pages_;
  std::set<std::string, std::less<>> with_moving_host_;
};

}  // namespace rewright::rules::move
