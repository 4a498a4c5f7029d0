// MkDocs, with Python-Markdown's anchors, pymdownx.snippets and mkdocs-redirects.

#include "links/sites/common.h"
#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
#include "rewright/text/word_list.h"

namespace rewright::links {
namespace {

constexpr std::string_view scissors = "8<-";

/// Patterns as in .gitignore, one a line. Each names the page, or the folder before its wildcard.
void add_page_patterns(std::string_view text, const Setting::Text& lines,
                       std::vector<Link>& found) {
  text = text.substr(0, lines.span.end);
  for (size_t at = lines.span.begin; at < text.size(); at = line_end(text, at) + 1) {
    Span path = trimmed(text, {at, line_end(text, at)});
    if (path.of(text).starts_with('!')) ++path.begin;
    const std::string_view pattern = path.of(text);
    const size_t wildcard = pattern.find_first_of("*?[");
    if (wildcard != pattern.npos) path.end = path.begin + (pattern.rfind('/', wildcard) + 1);
    if (pattern.starts_with('#') || path.of(text) == "/") continue;
    found.push_back({path, Link::Kind::config_pattern, lines.quoting});
  }
}

void add_mkdocs_config_links(const syntax::Document& config, std::vector<Link>& found) {
  const std::string_view text = config.text();
  const Setting root = read_config(config).root;
  const auto add = [&](const Setting& setting, Link::Kind kind) {
    add_setting_links(text, setting, kind, found);
  };
  for (const Setting& section : root.items) {
    const std::string& key = section.key.value;
    if (is_among(key, "not_in_nav exclude_docs draft_docs")) {
      for (const Setting* each : section.scalars()) add_page_patterns(text, each->text, found);
    } else if (is_among(key, "docs_dir hooks watch INHERIT")) {
      add(section, Link::Kind::config_path);
    } else if (is_among(key, "nav pages")) {
      add(section, Link::Kind::config_page);
    } else if (is_among(key, "extra_css extra_javascript extra_templates")) {
      for (const Setting& item : section.items)
        add(item["path"] ? item["path"] : item, Link::Kind::config_page);
    }
  }
  for (const Setting* each : root.with_key("custom_dir base_path")) {
    add(*each, Link::Kind::config_path);
  }
  for (const Setting* each : root["markdown_extensions"].with_key("auto_append")) {
    add(*each, Link::Kind::snippet);
  }
  add(root["theme"]["logo"], Link::Kind::config_page);
  add(root["theme"]["favicon"], Link::Kind::config_page);
  for (const Setting* maps : root["plugins"].with_key("redirect_maps")) {
    add(*maps, Link::Kind::config_page);
  }
}

/// `name`, `name:1:3` or `name:section`.
void add_snippet(std::string_view text, Span written, std::vector<Link>& found) {
  if (written.of(text).find("://") != text.npos) return;
  const size_t size = std::min(written.of(text).find(':'), written.size());
  found.push_back(
      {{written.begin, written.begin + size}, Link::Kind::snippet, Link::Quoting::literal});
}

/// Snippets are put in before the page is read, so they count in code too. A `;` escapes one.
void add_snippets(std::string_view text, std::vector<Link>& found) {
  const auto is_dash = [](char c) { return c == '-'; };
  bool is_in_block = false;
  for (const Span whole : line_spans(text)) {
    const Span line = trimmed(text, whole);
    const size_t dashes = skip_while(text, line.begin, is_dash);
    if (dashes == line.begin || !text.substr(dashes).starts_with(scissors)) {
      if (is_in_block && !line.empty() && text[line.begin] != ';') add_snippet(text, line, found);
      continue;
    }
    const size_t rest = skip_while(text, skip_while(text, dashes + 2, is_dash), is_blank);
    if (rest >= line.end) is_in_block = !is_in_block;
    if (const std::optional<Span> name = quoted_at(text, rest)) add_snippet(text, *name, found);
  }
}

/// `{% include-markdown "a.md" %}`, of the plugin of that name.
void add_plugin_includes(const syntax::Document& page, std::vector<Link>& found) {
  const std::string_view text = page.text();
  constexpr std::string_view name = "include-markdown";
  for (size_t at = text.find("{%"); at != text.npos; at = text.find("{%", at + 2)) {
    const size_t word = skip_while(text, at + 2, is_space);
    if (!text.substr(word).starts_with(name) || page.sample_at(at) != nullptr) continue;
    const std::optional<Span> path =
        quoted_at(text, skip_while(text, word + name.size(), is_space));
    if (path && path->of(text).find_first_of("*:") == text.npos)
      found.push_back({*path, Link::Kind::snippet, Link::Quoting::literal});
  }
}

class MkDocs final : public Generator {
 public:
  std::string_view title() const override { return "MkDocs"; }
  std::string_view redirect_advice() const override {
    return "the redirects plugin with redirect_maps, or a _redirects file";
  }

  bool is_config_name(std::string_view name) const override {
    return name.starts_with("mkdocs") && (name.ends_with(".yml") || name.ends_with(".yaml"));
  }

  /// Of the awesome-pages plugin, and of its successor.
  bool is_list(std::string_view path) const override {
    return path.ends_with("/.pages") || path.ends_with("/.nav.yml");
  }

  std::optional<Site> read_site(const std::string& config,
                                const finder::TreeView& tree) const override {
    const auto [root, error] = read_config(tree, config);
    Site site{.home = std::string(parent_path(config)),
              .address = std::string(root["site_url"].value_or("")),
              .slugs = SlugStyle::python_markdown,
              .lists_pages = static_cast<bool>(root["nav"]),
              .has_exact_urls = true,
              .error = error};
    site.mounts = {mount_at(site.home, root["docs_dir"], "docs_dir", "docs")};
    site.base_path = base_path_of(site.address);
    if (!root["use_directory_urls"].is_on(true)) site.options["html_urls"];
    site.unpublished.add_lines(root["exclude_docs"].value_or(""));
    const Setting& extensions = root["markdown_extensions"];
    // Those that sites choose in place of the default keep Unicode, as GitHub's does.
    for (const Setting* toc : extensions.with_key("toc")) {
      if ((*toc)["slugify"]) site.slugs = SlugStyle::github;
    }
    site.has_hooks = static_cast<bool>(root["hooks"]);
    for (const Setting* bases : extensions.with_key("base_path")) {
      for (const Setting* base : bases->scalars())
        site.search_path.push_back(resolve_path(site.home, base->text.value));
    }
    if (site.search_path.empty()) site.search_path = {site.home};
    site.search_path.push_back(site.mounts[0].folder);
    if (const Setting& theme = root["theme"]["custom_dir"]) {
      site.theme_folders = {resolve_path(site.home, theme.text.value)};
    }
    if (!root["plugins"].with_key("redirect_maps").empty()) site.redirect_file = config;
    if (const Setting& base = root["INHERIT"]) {
      site.named_lists = {resolve_path(site.home, base.text.value)};
      site.lists_pages |= static_cast<bool>(read_config(tree, site.named_lists[0]).root["nav"]);
    }
    return site;
  }

  void add_links(const syntax::Document& document, std::vector<Link>& found) const override {
    const std::string_view text = document.text();
    if (is_config(document.path())) {
      add_mkdocs_config_links(document, found);
    } else if (is_list(document.path())) {
      const Setting root = read_config(document).root;
      add_setting_links(text, root["nav"], Link::Kind::config_path, found);
      add_setting_links(text, root["arrange"], Link::Kind::config_path, found);
    } else if (document.format() == syntax::Format::markdown) {
      if (text.find(scissors) != text.npos) add_snippets(text, found);
      add_plugin_includes(document, found);
    }
  }

  void add_list_links(const syntax::Document& list, std::vector<Link>& found) const override {
    add_mkdocs_config_links(list, found);
  }

  Publication publish(const LinkTree& tree, const Site& site, const Mount& mount,
                      std::string_view path) const override {
    const std::string name = relative_path(path, mount.folder);
    if (path.ends_with(".md")) return {page_url(site, name), true};
    return tree.is_directory(path) ? Publication() : Publication{name};
  }

  /// It adjusts the Markdown links that lead to a source, and leaves all others as they are.
  bool takes_as_path(const Link& link, std::string_view way) const override {
    return link.quoting != Link::Quoting::url && (way.empty() || !extension(way).empty());
  }

  /// mkdocstrings and macros.
  AddedAnchors added_anchors(const finder::TreeView& /*tree*/, const Site& /*site*/,
                             const syntax::Document& page) const override {
    const std::string_view text = page.text();
    const bool adds = text.starts_with("::: ") || text.find("\n::: ") != text.npos ||
                      text.find("{% include ") != text.npos || text.find("{%\n") != text.npos ||
                      text.find("\n{!") != text.npos;
    return adds ? AddedAnchors::any : AddedAnchors::none;
  }

  std::vector<Redirect> redirects_in(const Site& site,
                                     const syntax::Document& file) const override {
    const Setting root = read_config(file).root;
    const std::vector<const Setting*> maps = root["plugins"].with_key("redirect_maps");
    if (maps.empty()) return {};
    return redirects_by_key(file.text(), *maps[0],
                            [&](std::string_view name) { return page_url(site, name); });
  }

  std::optional<Edit> add_redirects(const Site& /*site*/, const syntax::Document& file,
                                    std::span<const PageMove> moves) const override {
    const Setting root = read_config(file).root;
    const std::vector<const Setting*> maps = root["plugins"].with_key("redirect_maps");
    if (maps.empty() || maps[0]->kind == Setting::Kind::code) return std::nullopt;
    std::vector<std::string> entries;
    for (const PageMove& move : moves) {
      entries.push_back(maps[0]->items.empty()
                            ? yaml_scalar(move.old_name) + ": " + yaml_scalar(move.new_name)
                            : map_entry(file.text(), *maps[0], move.old_name, move.new_name, ": "));
    }
    return append_entries(file.text(), *maps[0], entries);
  }

  std::optional<Edit> add_to_navigation(const syntax::Document& file,
                                        const NavigationEntry& entry) const override {
    if (!is_config(file.path()) && !is_list(file.path())) return std::nullopt;
    const Setting root = read_config(file).root;
    const auto [list, item] = list_item_at(root["nav"], entry.after.path);
    if (list == nullptr) return std::nullopt;
    const std::string name = entry.after.quoting == Link::Quoting::yaml_plain
                                 ? entry.name
                                 : decode_link(entry.name, entry.after.quoting);
    const Setting& page = item->items.empty() ? *item : item->items[0];
    const std::string written =
        page.text.quoting == Link::Quoting::yaml_plain ? name : double_quoted(name);
    return insert_entries(file.text(), *list, *item,
                          {item == &page ? written : yaml_scalar(entry.title) + ": " + written});
  }

  std::optional<Edit> name_mount(const syntax::Document& config,
                                 std::string_view way) const override {
    return append_lines(config.text(), "docs_dir: " + yaml_scalar(way));
  }

 private:
  static std::string page_url(const Site& site, std::string_view name) {
    name = without_extension(name);
    if (is_among(file_name(name), "index README")) return folder_url(parent_path(name));
    return site.has("html_urls") ? html_url(name) : folder_url(name);
  }
};

}  // namespace

const Generator& mkdocs() {
  static const MkDocs generator;
  return generator;
}

}  // namespace rewright::links
