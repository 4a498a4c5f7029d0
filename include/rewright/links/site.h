#pragma once

// Docs generators. Each is one file in src/links/sites/, and is listed in generators.cpp there.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rewright/links/links.h"
#include "rewright/links/slugs.h"

namespace rewright::links {

class Generator;

/// A folder of pages, known by its configuration file.
struct Site {
  const Generator* generator = nullptr;
  std::string config;
  std::string root;
  SlugStyle slugs = SlugStyle::github;  ///< Of its Markdown headings.
  bool has_directory_urls = false;      ///< `a.md` is served as `a/`.
  bool labels_titles = false;           ///< `:ref:` can name any title.
  bool is_root_implied = false;         ///< The configuration leaves the root to its default.
  std::optional<size_t> error;          ///< Where the configuration stops making sense.
};

class Generator {
 public:
  virtual ~Generator() = default;

  virtual bool is_config(std::string_view path) const = 0;
  virtual Site read_site(const syntax::Document& config) const = 0;
  /// Adds the pages and folders that a configuration names.
  virtual void add_config_links(const syntax::Document& config, std::vector<Link>& found) const = 0;
};

const Generator& mkdocs();
const Generator& sphinx();

/// Null for a file that is no generator's configuration.
const Generator* generator_configured_by(std::string_view path);

}  // namespace rewright::links
