#include "rewright/links/broken_links.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "rewright/links/sections.h"
#include "rewright/text/ascii.h"
#include "rewright/text/escape.h"
#include "rewright/text/nearest.h"
#include "rewright/text/path.h"
#include "rewright/text/span_list.h"
#include "rewright/text/word_list.h"

namespace rewright::links {
namespace {

using Kind = Link::Kind;

/// How many names on each side of a missing one are compared with it, which keeps a check linear.
constexpr ptrdiff_t nearby_names = 60;

bool is_computed(std::string_view way) {
  return way.find_first_of("{}$<>|`\\%") != way.npos || way.starts_with('@') ||
         way.starts_with('~');
}

/// Those that a browser, a forge or a page's script understands, and those of footnotes and tabs.
bool is_implied_fragment(std::string_view name) {
  const auto is_numbered = [&](std::string_view start) {
    return name.starts_with(start) && is_digit(byte_at(name, start.size()));
  };
  return is_among(name, "top readme") || name.find_first_of("/=!") != name.npos ||
         name.starts_with("user-content-") || name.starts_with("fn:") ||
         name.starts_with("footnote-") || name.starts_with("__tabbed_") || is_numbered("L") ||
         is_numbered("id") || is_numbered("fn") || is_computed(name);
}

std::string with_nearest(std::string message, std::string_view name) {
  return name.empty() ? message : message.append("; did you mean " + in_quotes(name) + '?');
}

template <typename Sorted, typename Iterator, typename NameOf>
std::vector<std::string_view> names_around(const Sorted& all, Iterator place, NameOf name_of) {
  for (ptrdiff_t steps = 0; steps < nearby_names && place != all.begin(); ++steps) --place;
  std::vector<std::string_view> names;
  for (; place != all.end() && std::ssize(names) < 2 * nearby_names; ++place) {
    names.emplace_back(name_of(*place));
  }
  return names;
}

/// The path among `paths` that lies in the same folder as `wanted`, and has the nearest name.
std::string nearest_beside(std::string_view wanted, const std::vector<std::string_view>& paths) {
  std::vector<std::string_view> names;
  for (std::string_view path : paths) {
    if (path.ends_with('/')) path.remove_suffix(1);
    if (parent_path(path) != parent_path(wanted)) continue;
    if (extension(wanted).empty()) path = without_extension(path);
    names.push_back(file_name(path));
  }
  const std::string_view name = nearest(file_name(wanted), names);
  return name.empty() || name == file_name(wanted) ? "" : std::string(name);
}

class LinkAudit {
 public:
  LinkAudit(const Pages& pages, const syntax::Document& file, const std::vector<Link>& links)
      : pages_(pages),
        tree_(pages.tree),
        file_(file),
        links_(links),
        path_(file.path()),
        text_(file.text()),
        resolver_(tree_, path_),
        site_(tree_.site_of(path_)) {}

  std::vector<BrokenLink> run() && {
    for (const Link& link : links_) {
      if (!is_checked(link)) continue;
      if (link.kind == Kind::sphinx_label) {
        check_label(link);
      } else if (const auto page = resolver_.file_of(link, text_, Resolver::Reading::exact)) {
        if (!link.anchor.empty()) check_anchor(link, *page);
        check_readme(link, *page);
      } else if (!may_lead_somewhere(link, way_of(link, text_))) {
        report_file(link, way_of(link, text_));
      }
    }
    if (!found_.empty() && file_.format() == syntax::Format::markdown) drop_unused_definitions();
    return std::move(found_);
  }

 private:
  /// `[name]: url` makes no link until something uses the name. Of two, the first counts.
  void drop_unused_definitions() {
    std::set<std::string> used;
    for (const Link& link : links_) used.insert(definition_key(link, text_));
    std::vector<Span> unused;
    for (const Definition& definition : definitions_in(file_)) {
      if (used.erase(definition.key) == 0) unused.push_back(definition.span);
    }
    const auto is_unused = [&](const BrokenLink& link) { return any_overlaps(unused, link.span); };
    if (std::ranges::any_of(found_, is_unused) && hosts().empty()) std::erase_if(found_, is_unused);
  }

  bool is_checked(const Link& link) const {
    switch (link.kind) {
      case Kind::url:
        return !is_template(file_) && !is_in_theme() && !is_computed(way_of(link, text_));
      case Kind::reference:
        // In Markdown, words in brackets that nothing defines are just that.
        return file_.format() == syntax::Format::rst &&
               (site_ == nullptr || !site_->has_outside_targets);
      case Kind::sphinx_label:
        return resolver_.sphinx_site() != nullptr && !has_role(link, text_, "term");
      case Kind::sphinx_page:
      case Kind::sphinx_file:
        return (resolver_.sphinx_site() != nullptr || link.kind == Kind::sphinx_file) &&
               !is_computed(link.path.of(text_)) && !is_one_of(':', link.path.of(text_));
      case Kind::published:
        return resolver_.missing_option(link, text_).empty();
      case Kind::wiki:
        return true;
      case Kind::config_page:
      case Kind::route:
      case Kind::book_include:
      case Kind::snippet:
      case Kind::site_import:
      case Kind::doc_id:
      case Kind::hugo_ref:
        return resolver_.site_for(link.kind) != nullptr && !is_computed(link.path.of(text_)) &&
               !is_hugo_include(link, text_);
      default:
        return false;
    }
  }

  bool is_in_theme() const {
    const Site* site = tree_.site_around(path_);
    if (site == nullptr || (site == site_ && file_.format() == syntax::Format::markdown))
      return false;
    return std::ranges::any_of(site->theme_folders,
                               [&](const std::string& folder) { return is_within(path_, folder); });
  }

  void check_readme(const Link& link, const std::string& page) {
    if (link.kind == Kind::url && resolver_.links_readme_as_index() &&
        tree_.site_of(page) == site_ &&
        is_among(file_name(link.path.of(text_)), "README.md README.html"))
      found_.push_back({link.path, fmt::format("{} builds {} as index.html; link to index.md",
                                               site_->generator->title(), page)});
  }

  void check_label(const Link& link) {
    const std::string name = anchor_in(link, text_);
    if (is_computed(name) || is_among(name, "genindex modindex py-modindex search") ||
        pages_.find_label(name, resolver_.sphinx_site())) {
      return;
    }
    const std::vector<std::string_view>& all = pages_.labels();
    const std::string key = anchor_key(PageAnchor::Space::label, name);
    const auto names = names_around(all, std::ranges::lower_bound(all, key), std::identity());
    const std::string_view near = nearest(key, names);
    // Where labels also come from elsewhere, only a slip of the pen is sure enough.
    if (resolver_.sphinx_site()->has_outside_labels &&
        (near.empty() || near == key || slip_distance(key, near) > 1))
      return;
    found_.push_back({link.anchor, with_nearest("no page has the label " + in_quotes(name),
                                                near == key ? "" : near)});
  }

  void check_anchor(const Link& link, const std::string& page) {
    const std::string name = anchor_in(link, text_);
    const Site* site = tree_.site_of(page);
    if (pages_.find(page, link.kind, name, site)) return;
    if (link.kind == Kind::reference && is_in_signature(link)) return;
    // No heading gives such a name.
    if (site != nullptr && site->has_hooks && name.find_first_of(".:+") != name.npos) return;
    if (is_implied_fragment(name) || !pages_.is_page(page) || extension(page) == ".svg" ||
        is_among(extension(page), ".txt .xml") ||
        (link.kind != Kind::reference && pages_.may_get_anchor(page, name)) ||
        is_found_elsewhere(link, page, name)) {
      return;
    }
    std::vector<std::string_view> names;
    if (const Anchors* anchors = pages_.anchors_of(page, site)) {
      const bool is_reference = link.kind == Kind::reference;
      for (const PageAnchor& anchor : anchors->all()) {
        const bool fits = is_reference ? anchor.space == PageAnchor::Space::reference
                                       : anchor.space <= PageAnchor::Space::id;
        if (fits && std::ssize(names) < 4 * nearby_names) names.emplace_back(anchor.spelling);
      }
    }
    const std::string message =
        fmt::format("{} has no {} {}", page == path_ ? "this page" : page,
                    link.kind == Kind::reference ? "target" : "anchor", in_quotes(name));
    found_.push_back({link.anchor, with_nearest(message, nearest(name, names))});
  }

  /// As `in_` is in `.. autofunction:: in_`.
  bool is_in_signature(const Link& link) const {
    const syntax::Directive* directive =
        find_overlapping(file_.markup().directives, link.anchor, &syntax::Directive::argument);
    return directive != nullptr && syntax::describes_object(directive->name.of(text_));
  }

  bool is_found_elsewhere(const Link& link, const std::string& page,
                          const std::string& name) const {
    // A file that no site publishes is read on a forge, and so are the pages that it links to.
    if (site_ == nullptr && link.kind == Kind::url && pages_.find(page, link.kind, name, nullptr)) {
      return true;
    }
    if (link.path.empty() && is_myst_label(link, name)) return true;
    return page == path_ && std::ranges::any_of(hosts(), [&](const std::string& host) {
             return pages_.find(host, link.kind, name, tree_.site_of(host)) ||
                    pages_.may_get_anchor(host, name);
           });
  }

  /// MyST takes a Markdown link that leads to no file for a reference to anything in the site.
  bool is_myst_label(const Link& link, const std::string& name) const {
    const Site* site = resolver_.sphinx_site();
    if (site == nullptr || link.kind != Kind::url || link.quoting == Link::Quoting::url)
      return false;
    return pages_.find_label(name, site) ||
           (site->has_outside_labels && !is_one_of('/', name) && sphinx_page_name(name).empty());
  }

  /// The pages that show this file, by an include or a symlink.
  std::vector<std::string> hosts() const {
    std::vector<std::string> all = pages_.includers_of(path_);
    for (const finder::Symlink& symlink : tree_.symlinks()) {
      if (tree_.real_file(symlink.path) == path_) all.push_back(symlink.path);
    }
    return all;
  }

  bool may_lead_somewhere(const Link& link, const std::string& way) const {
    if (link.kind == Kind::wiki) return !wiki_pages(tree_, path_, way).empty() || !is_wiki();
    if (may_be_generated(link, way) || is_myst_label(link, way)) return true;
    const std::vector<Base> bases = resolver_.bases(link.kind, way);
    if (!bases.empty() && may_be_built(follow(bases[0].directory, way))) return true;
    // A hook may give one word a meaning of its own.
    if (resolver_.may_take_as_name(link) && std::ranges::all_of(way, is_alpha)) return true;
    return std::ranges::any_of(hosts(), [&](const std::string& host) {
      return Resolver(tree_, host).file_of(link, text_).has_value();
    });
  }

  /// What git ignores may well be made by a build, and what lies outside the root cannot be seen.
  bool may_be_built(std::string_view path) const {
    bool is_ignored = leaves_root(path);
    for (std::string_view above = path; !is_ignored && !above.empty();) {
      above = parent_path(above);
      const auto [globs, is_new] = ignored_.try_emplace(std::string(above));
      if (is_new) {
        const std::string name = join_path(above, ".gitignore");
        if (tree_.exists(name))
          tree_.view().read(name, [&all = globs->second](const syntax::Document& file) {
            all.add_lines(file.text());
          });
      }
      is_ignored = globs->second.matches(relative_path(path, above));
    }
    return is_ignored;
  }

  bool may_be_generated(const Link& link, const std::string& way) const {
    const bool is_url =
        link.kind == Kind::url || link.kind == Kind::route || link.kind == Kind::published;
    if (link.kind == Kind::sphinx_page) {
      // `:any:` may name an object.
      const Site& site = *resolver_.sphinx_site();
      return has_role(link, text_, "any") || site.generator->may_generate(site, way);
    }
    if (link.kind == Kind::config_page) {
      // A list of pages may also hold a URL, or what a plugin or the theme makes.
      return way.starts_with('/') || sphinx_page_name(way).empty();
    }
    if (!is_url) return false;
    const std::optional<SiteUrl> url = resolver_.url_of(link, text_);
    const bool is_source = is_among(extension(way), ".md .mdx .rst");
    if (!url) {
      // It leaves its site, or starts at the top of one that is not known here.
      const bool is_page_url = extension(way).empty() || way.ends_with(".html");
      return (site_ != nullptr && resolver_.publication()->url && !is_source) ||
             (way.starts_with('/') && is_page_url) || link.kind != Kind::url;
    }
    const Site& site = *url->site;
    if (url->lead == "/" && site.base_path != "/" && !site.adds_base_path) return true;
    // A built page is reached by its URL, which the site's redirects may lead on from.
    const std::string built =
        url->url.substr(0, url->url.size() - (is_source ? extension(way).size() : 0));
    if (is_source && site.generator == &mdbook()) return tree_.is_redirected(site, built + ".html");
    return !is_source &&
           (tree_.is_redirected(site, url->url) || site.generator->may_generate(site, url->url));
  }

  /// Double brackets are common in other text too.
  bool is_wiki() const {
    if (!is_wiki_) {
      is_wiki_ = std::ranges::any_of(links_, [&](const Link& link) {
        return link.kind == Kind::wiki && !link.path.empty() && resolver_.file_of(link, text_);
      });
    }
    return *is_wiki_;
  }

  std::string nearest_file(const Link& link, const std::string& way) const {
    const std::optional<SiteUrl> url = resolver_.url_of(link, text_);
    const std::vector<Base> bases = resolver_.bases(link.kind, way);
    std::string name;
    if (url && !resolver_.takes_as_path(link, way)) {
      const auto& all = tree_.urls_of(*url->site);
      name = nearest_beside(normalize_path(url->url),
                            names_around(all, all.lower_bound(url->url), [](const auto& each) {
                              return std::string_view(each.first);
                            }));
    } else {
      const std::vector<std::string>& all = tree_.view().files();
      const std::string wanted =
          follow(bases.empty() ? parent_path(path_) : bases[0].directory, way);
      name = nearest_beside(
          wanted, names_around(all, std::ranges::lower_bound(all, wanted), std::identity()));
    }
    if (!name.empty()) {
      const std::string_view end = way.ends_with('/') ? "/" : "";
      const std::string_view stem = std::string_view(way).substr(0, way.size() - end.size());
      return fmt::format("{}{}{}", stem.substr(0, stem.rfind('/') + 1), name, end);
    }
    const std::vector<std::string_view> namesakes = tree_.files_named(file_name(way));
    if (namesakes.size() != 1 || bases.empty() || !resolver_.takes_as_path(link, way)) return {};
    return (way.starts_with('/') ? "/" : "") + relative_path(namesakes[0], bases[0].directory);
  }

  void report_file(const Link& link, const std::string& way) {
    found_.push_back(
        {link.path, with_nearest(in_quotes(way) + " leads nowhere", nearest_file(link, way))});
  }

  const Pages& pages_;
  const LinkTree& tree_;
  const syntax::Document& file_;
  const std::vector<Link>& links_;
  std::string path_;
  std::string_view text_;
  Resolver resolver_;
  const Site* site_;
  mutable std::optional<bool> is_wiki_;
  mutable std::map<std::string, GlobList> ignored_;  ///< By folder.
  std::vector<BrokenLink> found_;
};

}  // namespace

std::vector<BrokenLink> broken_links(const Pages& pages, const syntax::Document& file,
                                     const std::vector<Link>& links) {
  return LinkAudit(pages, file, links).run();
}

}  // namespace rewright::links
