#pragma once

// A configuration as one tree with positions, whichever language it is written in. Scripts
// are parsed and never run, so only their literals are known.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rewright/finder/tree_rule.h"
#include "rewright/links/links.h"

namespace rewright::links {

struct Setting {
  /// `code` is an expression of a script. Its items are the lists, maps and keyed values in it.
  enum class Kind : uint8_t { missing, scalar, list, map, code };
  struct Text {
    std::string value;
    Span span;  ///< Without its quotes, anchor or tag; of a YAML block scalar, its lines.
    Link::Quoting quoting = Link::Quoting::yaml_plain;
  };

  Kind kind = Kind::missing;
  Text key;
  Text text;   ///< Of a scalar. Of a list or a map, only its span, with any brackets.
  Span entry;  ///< From the key to the end of the value, with their quotes.
  bool is_bracketed = false;
  std::vector<Setting> items;

  explicit operator bool() const { return kind != Kind::missing; }
  /// The last item with that key in any case, or a missing one.
  const Setting& operator[](std::string_view name) const;
  std::string_view value_or(std::string_view fallback) const;
  bool is_on(bool fallback) const;

  /// These two look at any depth, this one included.
  std::vector<const Setting*> scalars() const;
  /// `names` has single spaces between them.
  std::vector<const Setting*> with_key(std::string_view names) const;
};

struct Config {
  Setting root;
  /// Where the text stops making sense. What stands before that may be read.
  std::optional<size_t> error;
};

/// Deeper settings are an error, which bounds the recursion.
constexpr size_t deepest_setting = 200;

/// Each reads a stretch of `text`. JSON is read as the YAML that it is.
Config read_yaml(std::string_view text, Span span);
Config read_toml(std::string_view text, Span span);
/// Python or JavaScript. An assignment is an item of the root, with its target for a key.
Config read_script(const syntax::Document& script);

Config front_matter_in(std::string_view page);

/// By the file's extension. Of a Markdown page, its front matter.
Config read_config(const syntax::Document& document);
/// Missing for a file that is not there.
Config read_config(const finder::TreeView& tree, std::string_view path);

/// Adds a link for each scalar in a setting, but for URLs. A page's name may have a fragment.
void add_setting_links(std::string_view text, const Setting& setting, Link::Kind kind,
                       std::vector<Link>& found);

}  // namespace rewright::links
