#pragma once

// Docs generators. Each is one file in src/links/sites/, and is listed in generators.cpp there.
//
// A *URL* here is decoded, and starts at the site's address: `guide/setup/`, `a.html`, or empty for
// the home page. That of a folder's index ends in `/`.

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "rewright/finder/tree_rule.h"
#include "rewright/links/links.h"
#include "rewright/links/slugs.h"
#include "rewright/text/edit.h"
#include "rewright/text/glob.h"
#include "rewright/text/path.h"

namespace rewright::links {

class Generator;
class LinkTree;

/// A folder whose files a site publishes.
struct Mount {
  enum class Kind : uint8_t {
    docs,
    posts,  ///< A blog.
    pages,  ///< Those that stand alone.
    files,  ///< Copied as they are.
  };

  std::string folder;
  std::string route;  ///< The URL of the folder.
  Kind kind = Kind::docs;
  /// The key that would name the folder, if the configuration leaves it to its default.
  std::string_view implied_by;
  std::string list;  ///< The file that lists its pages, if that is not the configuration.
};

/// A folder of pages, known by its configuration file.
struct Site {
  const Generator* generator = nullptr;
  std::string config;
  std::string home;  ///< The folder that the generator runs in.
  std::string root;  ///< That of the first mount.
  std::vector<Mount> mounts;
  std::vector<std::string> search_path;    ///< Where its snippets and imports start.
  std::vector<std::string> theme_folders;  ///< Of templates and code that may name pages.
  std::vector<std::string> named_lists;    ///< Lists that only the configuration makes known.
  std::string address;                     ///< Where it says that it is published, or empty.
  std::string base_path = "/";             ///< What its absolute links start with.
  std::string redirect_file;               ///< Holds the generator's own redirects, or is empty.
  std::string host_redirect_file;          ///< A `_redirects` file, or empty.
  SlugStyle slugs = SlugStyle::github;     ///< Of its Markdown headings.
  bool labels_titles = false;              ///< `:ref:` can name any title.
  bool lists_pages = false;                ///< A page that nothing lists is lost to readers.
  bool builds_only_listed = false;         ///< And then it is not even built.
  /// A README is built as its folder's index, and only a link to `index.md` follows it there.
  bool renames_readme = false;
  bool labels_terms = false;         ///< The terms of a definition list get anchors.
  bool labels_top_headings = true;   ///< Those of the first level get anchors too.
  bool has_text_directives = false;  ///< `:word` is one, and no part of a heading's anchor.
  bool has_outside_labels = false;   ///< `:ref:` can name some that no page shows.
  bool has_outside_targets = false;  ///< Every page gets some from the configuration.
  bool has_exact_urls = false;  ///< What it does not take as a path leads only where its URL does.
  bool paths_start_at_root = false;  ///< A path that is not beside its page may start at the mount.
  bool adds_base_path = false;       ///< To an absolute link that lacks it.
  /// Its own code may rewrite links and add anchors. Hugo's may take a link for a page's name.
  bool has_hooks = false;
  GlobList unpublished;                                     ///< From the mount.
  bool ignores_case = false;                                ///< In links to pages.
  std::map<std::string, std::string, std::less<>> options;  ///< The generator's own.
  std::optional<size_t> error;  ///< Where the configuration stops making sense.

  /// The innermost one that holds a path, or null.
  const Mount* mount_of(std::string_view path) const;
  const Mount* mount_listed_by(std::string_view list) const;
  bool has(std::string_view option) const { return options.contains(option); }
};

/// How a site publishes a file.
struct Publication {
  std::optional<std::string> url;  ///< Nothing for a file that has none, or one that is not known.
  bool is_page = false;
  std::vector<std::string> aliases;  ///< URLs that the page itself has redirected to it.
  bool hides_pages_below = false;    ///< Of a folder's index.
};

/// A page whose URL changes. Its names are paths from the site's root.
struct PageMove {
  std::string old_name;
  std::string new_name;
  std::string old_url;
  std::string new_url;
};

struct Redirect {
  std::string url;  ///< The one that is redirected.
  Span source;      ///< Where that is written.
  Span removal;     ///< What must go to remove the redirect.
};

/// A kind of place where redirects are kept. Their targets are among a file's links.
class RedirectStore {
 public:
  virtual ~RedirectStore() = default;

  /// In order.
  virtual std::vector<Redirect> redirects_in(const Site& /*site*/,
                                             const syntax::Document& /*file*/) const {
    return {};
  }
  /// Nothing when the file has no place that could take them.
  virtual std::optional<Edit> add_redirects(const Site& /*site*/, const syntax::Document& /*file*/,
                                            std::span<const PageMove> /*moves*/) const {
    return std::nullopt;
  }
};

/// A page to list after another.
struct NavigationEntry {
  Link after;        ///< A link to the other page.
  std::string name;  ///< What that link would say if it led to the new page, as it is written.
  std::string title;
};

/// The anchors that a page may get as it is built, beyond those of its text and what it includes.
enum class AddedAnchors : uint8_t { none, of_other_pages, any };

class Generator : public RedirectStore {
 public:
  using PathMap = std::function<std::string(std::string_view path)>;

  virtual std::string_view title() const = 0;
  /// For messages: where it keeps redirects.
  virtual std::string_view redirect_advice() const { return "a _redirects file"; }

  /// These go by the name alone.
  bool is_config(std::string_view path) const { return is_config_name(file_name(path)); }
  virtual bool is_config_name(std::string_view name) const = 0;
  /// Another file of settings that names pages, such as a list of sidebars.
  virtual bool is_list(std::string_view /*path*/) const { return false; }
  /// Nothing when the file turns out to be no site's.
  virtual std::optional<Site> read_site(const std::string& config,
                                        const finder::TreeView& tree) const = 0;
  /// Adds the links that only this generator sees, in a file of any kind.
  virtual void add_links(const syntax::Document& document, std::vector<Link>& found) const = 0;

  /// The same for a list, whatever its name is.
  virtual void add_list_links(const syntax::Document& /*list*/,
                              std::vector<Link>& /*found*/) const {}

  virtual Publication publish(const LinkTree& tree, const Site& site, const Mount& mount,
                              std::string_view path) const = 0;
  /// Whether it takes a page's link for a path in the sources, and not for a URL. An empty way
  /// asks which of the two a new link should be.
  virtual bool takes_as_path(const Link& /*link*/, std::string_view /*way*/) const { return true; }
  /// Whether it may make something at this URL that has no file.
  virtual bool may_generate(const Site& /*site*/, std::string_view /*url*/) const { return false; }
  virtual AddedAnchors added_anchors(const finder::TreeView& /*tree*/, const Site& /*site*/,
                                     const syntax::Document& /*page*/) const {
    return AddedAnchors::none;
  }

  // For a generator that has names of its own for pages.
  /// Empty for a file that has none.
  virtual std::string id_of(const LinkTree& /*tree*/, const Site& /*site*/, const Mount& /*mount*/,
                            std::string_view /*path*/) const {
    return {};
  }
  /// The file that a name means in the file `from`.
  virtual std::optional<std::string> find_page(const LinkTree& /*tree*/, const Site& /*site*/,
                                               std::string_view /*from*/,
                                               std::string_view /*name*/) const {
    return std::nullopt;
  }
  /// Names that may mean `page` there, those most like `old_name` first.
  virtual std::vector<std::string> names_for(const LinkTree& /*tree*/, const Site& /*site*/,
                                             std::string_view /*from*/, std::string_view /*page*/,
                                             std::string_view /*old_name*/) const {
    return {};
  }

  /// Whether a page's redirects are kept in the page itself.
  virtual bool keeps_redirects_in_pages() const { return false; }
  /// What a new page with that title must start with, if `model` does.
  virtual std::string open_page(const syntax::Document& /*model*/,
                                std::string_view /*title*/) const {
    return {};
  }
  /// Nothing when that link is no entry of the navigation.
  virtual std::optional<Edit> add_to_navigation(const syntax::Document& /*file*/,
                                                const NavigationEntry& /*entry*/) const {
    return std::nullopt;
  }
  /// Tells the configuration where an implied mount now is, from the site's home.
  virtual std::optional<Edit> name_mount(const syntax::Document& /*config*/,
                                         std::string_view /*way*/) const {
    return std::nullopt;
  }
  /// What moves do to the files that it looks for by name.
  virtual std::vector<finder::PathFinding> check_moves(const LinkTree& /*tree*/,
                                                       const Site& /*site*/,
                                                       const PathMap& /*after*/) const {
    return {};
  }
};

const Generator& docusaurus();
const Generator& hugo();
const Generator& mdbook();
const Generator& mkdocs();
const Generator& sphinx();
/// For a folder that is published without a generator that is known here.
const Generator& plain_folder();
/// The `_redirects` file that several hosts read.
const RedirectStore& host_redirects();

/// All but plain_folder().
std::span<const Generator* const> generators();
/// Whether a link is the argument of a Hugo site's own `include` shortcode, which many have.
bool is_hugo_include(const Link& link, std::string_view text);
/// Whether a file of this name is some site's configuration or list.
bool is_site_settings(std::string_view path);
/// Where the configuration or a list of one of the tree's sites stops making sense.
std::optional<size_t> settings_error(const LinkTree& tree, const syntax::Document& file);

}  // namespace rewright::links
