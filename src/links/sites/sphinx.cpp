// Sphinx, with MyST, Jupyter Book's _toc.yml, sphinxext-rediraffe and sphinx-reredirects. Its roles
// and directives are read with the markup.

#include <fmt/format.h>

#include <algorithm>

#include "links/sites/common.h"
#include "rewright/links/resolver.h"
#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
#include "rewright/text/word_list.h"

namespace rewright::links {
namespace {

bool is_toc(std::string_view path) { return path == "_toc.yml" || path.ends_with("/_toc.yml"); }

/// rediraffe takes a page with its file's ending or without.
bool lacks_ending(std::string_view page) {
  return !page.starts_with('/') && sphinx_page_name(page).empty();
}

Link::Kind kind_of_redirect(std::string_view target) {
  return lacks_ending(target) ? Link::Kind::labelled_page : Link::Kind::config_page;
}

/// The entry's two names as the entry before it, which leads to `last`, has them.
std::pair<std::string, std::string> names_like(std::string_view last, const PageMove& move) {
  if (last.empty() || !lacks_ending(last)) return {move.old_name, move.new_name};
  return {std::string(without_extension(move.old_name)),
          std::string(without_extension(move.new_name))};
}

void add_conf_links(const syntax::Document& conf, std::vector<Link>& found) {
  const std::string_view text = conf.text();
  const Setting root = read_config(conf).root;
  for (const Setting& setting : root.items) {
    const std::string& key = setting.key.value;
    if (is_among(key, "root_doc master_doc")) {
      add_setting_links(text, setting, Link::Kind::sphinx_page, found);
    } else if (is_among(key, "latex_documents man_pages texinfo_documents")) {
      for (const Setting& book : setting.items) {
        if (!book.items.empty())
          add_setting_links(text, book.items[0], Link::Kind::sphinx_page, found);
      }
    } else if (key == "redirects") {
      add_redirect_targets(text, setting, found);
    } else if (key == "rediraffe_redirects") {
      if (setting.kind == Setting::Kind::scalar)
        add_setting_links(text, setting, Link::Kind::config_page, found);
      for (const Setting& entry : setting.items)
        add_setting_links(text, entry, kind_of_redirect(entry.text.value), found);
    } else if (is_among(key,
                        "html_static_path html_extra_path templates_path html_logo html_favicon")) {
      add_setting_links(text, setting, Link::Kind::config_path, found);
    }
  }
}

void add_toc_links(const syntax::Document& toc, std::vector<Link>& found) {
  const Setting root = read_config(toc).root;
  for (const Setting* page : root.with_key("root file")) {
    add_setting_links(toc.text(), *page, Link::Kind::sphinx_page, found);
  }
  for (const Setting* glob : root.with_key("glob")) {
    const std::string_view pattern = glob->text.span.of(toc.text());
    const size_t folder = pattern.rfind('/', pattern.find_first_of("*?[")) + 1;
    const size_t begin = glob->text.span.begin;
    found.push_back({{begin, begin + folder}, Link::Kind::config_path, glob->text.quoting});
  }
}

/// `pathto("user/intro")`. With a second argument it names a file of the built site.
void add_template_links(std::string_view text, std::vector<Link>& found) {
  constexpr std::string_view call = "pathto(";
  for (size_t at = text.find(call); at != text.npos; at = text.find(call, at + 1)) {
    const size_t open = at + call.size();
    const size_t close = text.find(byte_at(text, open), open + 1);
    if (is_one_of(byte_at(text, open), "'\"") && close != text.npos &&
        byte_at(text, close + 1) == ')')
      found.push_back({{open + 1, close}, Link::Kind::labelled_page, Link::Quoting::literal});
  }
}

class Sphinx final : public Generator {
 public:
  std::string_view title() const override { return "Sphinx"; }
  std::string_view redirect_advice() const override {
    return "rediraffe_redirects, the redirects of sphinx-reredirects, or a _redirects file";
  }

  bool is_config_name(std::string_view name) const override {
    return name == "conf.py" || name == "_toc.yml";
  }

  /// rediraffe can keep its redirects in a file, as lines of two paths.
  bool is_list(std::string_view path) const override {
    return path.ends_with(".txt") && file_name(path).find("redir") != path.npos;
  }

  std::optional<Site> read_site(const std::string& config,
                                const finder::TreeView& tree) const override {
    Site site{
        .home = std::string(parent_path(config)), .slugs = SlugStyle::myst, .lists_pages = true};
    site.mounts = {{site.home}};
    if (is_toc(config) &&
        tree.kind(join_path(site.home, "conf.py")) == finder::TreeView::Kind::file)
      return std::nullopt;
    const auto [root, error] = read_config(tree, config);
    site.error = error;
    if (is_toc(config)) {
      site.address = read_config(tree, join_path(site.home, "_config.yml"))
                         .root["html"]["baseurl"]
                         .value_or("");
      site.options["root_doc"];
      site.has_outside_labels = true;
    } else {
      read_conf(root, config, site);
      tree.read(config, [&](const syntax::Document& conf) { read_extensions(conf, site); });
    }
    site.base_path = base_path_of(site.address);
    return site;
  }

  void add_links(const syntax::Document& document, std::vector<Link>& found) const override {
    if (is_toc(document.path())) return add_toc_links(document, found);
    if (is_config(document.path())) return add_conf_links(document, found);
    if (is_list(document.path())) add_list_links(document, found);
    if (document.path().ends_with(".html")) add_template_links(document.text(), found);
  }

  void add_list_links(const syntax::Document& document, std::vector<Link>& found) const override {
    for (const Span line : line_spans(document.text())) {
      const std::vector<Span> words = words_in_line(document.text(), line);
      if (words.size() != 2) continue;
      const bool is_quoted = words[1].end < line.end && !is_space(document.text()[words[1].end]);
      found.push_back({words[1], kind_of_redirect(words[1].of(document.text())),
                       is_quoted ? Link::Quoting::literal : Link::Quoting::word});
    }
  }

  Publication publish(const LinkTree& /*tree*/, const Site& /*site*/, const Mount& mount,
                      std::string_view path) const override {
    const std::string_view page = path.ends_with(".txt") ? "" : sphinx_page_name(path);
    if (page.empty()) return {};
    return {html_url(relative_path(page, mount.folder)), true};
  }

  /// MyST resolves a Markdown link. HTML and a hyperlink are written out as they are.
  bool takes_as_path(const Link& link, std::string_view /*way*/) const override {
    return link.quoting != Link::Quoting::url;
  }

  bool may_generate(const Site& site, std::string_view url) const override {
    return is_among(without_extension(url), "genindex modindex py-modindex search") ||
           url.starts_with('_') || site.has("generates_pages");
  }

  /// The directives of autodoc and of the domains make anchors, and so may an extension's.
  AddedAnchors added_anchors(const finder::TreeView& /*tree*/, const Site& /*site*/,
                             const syntax::Document& page) const override {
    const bool adds =
        std::ranges::any_of(page.markup().directives, [&](const syntax::Directive& directive) {
          const std::string_view name = directive.name.of(page.text());
          return syntax::describes_object(name) || name == "glossary";
        });
    return adds ? AddedAnchors::any : AddedAnchors::none;
  }

  std::vector<Redirect> redirects_in(const Site& /*site*/,
                                     const syntax::Document& file) const override {
    const std::string_view text = file.text();
    const auto url_of_file = [](std::string_view name) {
      return html_url(lacks_ending(name) ? name : without_extension(name));
    };
    if (is_config(file.path())) {
      const Setting root = read_config(file).root;
      std::vector<Redirect> found =
          redirects_by_key(text, root["rediraffe_redirects"], url_of_file);
      std::ranges::move(redirects_by_key(text, root["redirects"], html_url),
                        std::back_inserter(found));
      std::ranges::sort(found, {}, [](const Redirect& each) { return each.source.begin; });
      return found;
    }
    std::vector<Redirect> found;
    for (const Span line : line_spans(text)) {
      const std::vector<Span> words = words_in_line(text, line);
      if (words.size() != 2) continue;
      found.push_back({url_of_file(words[0].of(text)),
                       words[0],
                       {line.begin, std::min(line.end + 1, text.size())}});
    }
    return found;
  }

  std::optional<Edit> add_redirects(const Site& /*site*/, const syntax::Document& file,
                                    std::span<const PageMove> moves) const override {
    const std::string_view text = file.text();
    std::vector<std::string> entries;
    if (!is_config(file.path())) {
      std::vector<Link> targets;
      add_list_links(file, targets);
      for (const PageMove& move : moves) {
        const auto [from, to] =
            names_like(targets.empty() ? "" : targets.back().path.of(text), move);
        const bool has_quotes =
            text.ends_with("\"\n") || is_one_of(' ', move.old_name + move.new_name);
        entries.push_back(fmt::format("{0}{1}{0} {0}{2}{0}", has_quotes ? "\"" : "", from, to));
      }
      return append_lines(text, join(entries, "\n"));
    }
    const Setting root = read_config(file).root;
    const bool is_by_file = root["rediraffe_redirects"].kind == Setting::Kind::map;
    const Setting& map = root[is_by_file ? "rediraffe_redirects" : "redirects"];
    if (map.kind != Setting::Kind::map) return std::nullopt;
    const std::string last = map.items.empty() ? "" : map.items.back().text.value;
    for (const PageMove& move : moves) {
      const std::string old_page(without_extension(move.old_name));
      const std::string new_page = std::string(without_extension(move.new_name)) + ".html";
      const auto [from, to] = names_like(last, move);
      entries.push_back(is_by_file
                            ? map_entry(text, map, from, to, ": ")
                            : map_entry(text, map, old_page,
                                        relative_path(new_page, parent_path(old_page)), ": "));
    }
    return append_entry_lines(text, map, entries, "    ");
  }

  std::optional<Edit> add_to_navigation(const syntax::Document& file,
                                        const NavigationEntry& entry) const override {
    const std::string_view text = file.text();
    if (is_toc(file.path())) {
      const Setting root = read_config(file).root;
      const auto [list, item] = list_item_at(root, entry.after.path);
      if (list == nullptr) return std::nullopt;
      const bool is_plain = entry.after.quoting == Link::Quoting::yaml_plain;
      const std::string name =
          is_plain ? entry.name : yaml_scalar(decode_link(entry.name, entry.after.quoting));
      return insert_entries(text, *list, *item,
                            {item->is_bracketed ? "{file: " + name + '}' : "file: " + name});
    }
    for (const syntax::Directive& directive : file.markup().directives) {
      for (const Span line : directive.entries) {
        if (directive.name.of(text) != "toctree" || !line.contains(entry.after.path)) continue;
        const Span indent{line_begin(text, line.begin), line.begin};
        return Edit{{line.end, line.end}, '\n' + std::string(indent.of(text)) + entry.name};
      }
    }
    return std::nullopt;
  }

  std::vector<finder::PathFinding> check_moves(const LinkTree& tree, const Site& site,
                                               const PathMap& after) const override {
    if (site.has("root_doc")) return {};
    const std::string wanted = join_path(parent_path(after(site.config)), "index");
    for (const std::string_view name : {"index.rst", "index.md"}) {
      const std::string page = join_path(site.root, name);
      const std::string new_page = after(page);
      if (new_page == page || !tree.exists(page) || sphinx_page_name(new_page) == wanted) continue;
      return {{site.config,
               fmt::format("the root document {} moves to {}; set root_doc", page, new_page)}};
    }
    return {};
  }

 private:
  /// Any string counts, since a script may add them to the list in any way.
  static void read_extensions(const syntax::Document& conf, Site& site) {
    for (const syntax::Region& region : conf.regions()) {
      const std::string_view name = region.is_comment() ? "" : region.body.of(conf.text());
      site.labels_titles |= name == "sphinx.ext.autosectionlabel";
      site.has_outside_labels |= is_among(name, "sphinx.ext.autodoc sphinx.ext.intersphinx");
      if (is_among(name,
                   "sphinx.ext.autosummary sphinx.ext.apidoc autoapi.extension autodoc2 "
                   "sphinx_gallery.gen_gallery")) {
        site.options["generates_pages"];
      }
    }
  }

  static void read_conf(const Setting& root, const std::string& config, Site& site) {
    site.address = root["html_baseurl"].value_or("");
    for (const Setting* pattern : root["exclude_patterns"].scalars()) {
      site.unpublished.add_lines('/' + pattern->text.value);
    }
    site.has_outside_targets = root["rst_epilog"] || root["rst_prolog"];
    if (root["root_doc"].kind == Setting::Kind::scalar ||
        root["master_doc"].kind == Setting::Kind::scalar)
      site.options["root_doc"];
    for (const Setting* folder : root["templates_path"].scalars()) {
      site.theme_folders.push_back(resolve_path(site.home, folder->text.value));
    }
    const Setting& rediraffe = root["rediraffe_redirects"];
    for (const Setting* folder : root["html_extra_path"].scalars()) {
      const std::string path = resolve_path(site.home, folder->text.value);
      if (!is_within(site.home, path) && extension(path).empty())
        site.mounts.push_back({path, "", Mount::Kind::files});
    }
    if (rediraffe.kind == Setting::Kind::scalar) {
      site.redirect_file = resolve_path(site.home, rediraffe.text.value);
      site.named_lists = {site.redirect_file};
    } else if (rediraffe || root["redirects"]) {
      site.redirect_file = config;
    }
  }
};

}  // namespace

const Generator& sphinx() {
  static const Sphinx generator;
  return generator;
}

}  // namespace rewright::links
