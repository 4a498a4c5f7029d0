#pragma once

#include <optional>
#include <string_view>

#include "links/scanners.h"

// What reStructuredText and MyST have in common: the meaning of directives and roles.
namespace rewright::links {

/// The kind of link that a role makes, if it makes one.
std::optional<Link::Kind> role_kind(std::string_view name);
/// The target of `title <target>`, or else all of `content`.
Span titled_target(std::string_view text, Span content);

/// True for a directive whose argument is a file.
bool takes_file(std::string_view directive);

/// Reads one directive: first its argument, then the lines below it.
class DirectiveReader {
 public:
  DirectiveReader(std::string_view text, std::string_view name, Span argument, Links& found);
  /// Returns false once no later line can hold a link.
  bool read_line(Span line);

 private:
  void read_option(Span line, Span name);
  void read_toctree_entry(Span line);

  std::string_view text_;
  Links& found_;
  bool is_toctree_;
  bool awaits_file_ = false;  ///< The argument may stand on the next line.
  bool globs_ = false;
  bool in_front_matter_ = false;
};

}  // namespace rewright::links
