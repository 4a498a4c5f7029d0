// Hugo: content paths and their URLs, bundles, `ref` and `relref`, and `aliases`.

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "links/shortcodes.h"
#include "links/sites/common.h"
#include "rewright/links/urls.h"
#include "rewright/text/ascii.h"
#include "rewright/text/unicode.h"
#include "rewright/text/word_list.h"

namespace rewright::links {
namespace {

constexpr std::string_view hugo_formats = ".toml .yaml .yml .json";
constexpr std::string_view split_config = "config/_default";

bool is_in_split_config(std::string_view path) {
  return ('/' + std::string(parent_path(path))).ends_with('/' + std::string(split_config));
}

bool is_content(std::string_view path) {
  return is_among(extension(path), ".md .markdown .html .adoc .org .rst");
}

/// As Hugo puts text into a URL: spaces become hyphens, and most punctuation goes.
std::string urlized(std::string_view text, bool keeps_case) {
  std::string url;
  bool owes_hyphen = false;
  for (size_t at = 0; at < text.size();) {
    const auto [code, size] = character_at(text, at);
    if (is_word_character(code) || is_one_of(text[at], "./#+~-@")) {
      if (owes_hyphen && text[at] != '-' && !url.ends_with('-')) url += '-';
      url += text.substr(at, size);
      owes_hyphen = false;
    } else {
      owes_hyphen |= is_space(text[at]) && !url.empty();
    }
    at += size;
  }
  return keeps_case ? url : to_lowercase(url);
}

/// A content file's name, taken apart.
struct ContentPath {
  /// `name` starts at the content folder.
  ContentPath(const Site& site, std::string_view name) {
    if (is_content(name)) name = without_extension(name);
    const std::string_view suffix = extension(name);
    if (!suffix.empty() && site.has("route" + std::string(suffix))) {
      language = suffix;
      name.remove_suffix(suffix.size());
    }
    is_section = file_name(name) == "_index";
    is_index = is_section || file_name(name) == "index";
    logical = is_index ? parent_path(name) : name;
  }

  std::string logical;        ///< Without its extension, language or `index`.
  std::string_view language;  ///< With its dot.
  bool is_index = false;
  bool is_section = false;
};

/// The last name comes first, so that pages of one name stand together.
std::string hugo_id(std::string_view logical) {
  std::string id = std::string(file_name(logical)) + "//" + std::string(logical);
  std::ranges::replace(id, ' ', '-');
  return to_lowercase(id);
}

/// One of a permalink's `:tokens`. Nothing for one that is not known here.
std::optional<std::string> token_value(std::string_view token, const ContentPath& page,
                                       const Setting& front) {
  const std::string_view name = file_name(page.logical);
  const std::string_view date = front["date"].value_or("");
  if (is_among(token, "year month day") && date.size() >= 10) {
    return std::string(token == "year" ? date.substr(0, 4)
                                       : date.substr(token == "day" ? 8 : 5, 2));
  }
  if (token == "section") return page.logical.substr(0, page.logical.find('/'));
  if (token == "sections")
    return page.is_section ? page.logical : std::string(parent_path(page.logical));
  if (token == "title") return front["title"].text.value;
  if (token == "slug") return std::string(front["slug"].value_or(front["title"].text.value));
  if (is_among(token, "filename contentbasename")) return std::string(name);
  if (is_among(token, "slugorfilename slugorcontentbasename"))
    return std::string(front["slug"].value_or(name));
  return std::nullopt;
}

std::optional<std::string> expand_permalink(std::string_view pattern, const ContentPath& page,
                                            const Setting& front) {
  std::string url;
  for (size_t colon = 0; (colon = pattern.find(':')) != pattern.npos;) {
    const size_t end = skip_while(pattern, colon + 1, is_alnum);
    const auto value = token_value(Span{colon + 1, end}.of(pattern), page, front);
    if (!value || byte_at(pattern, end) == '[') return std::nullopt;
    url.append(pattern.substr(0, colon)).append(*value);
    pattern.remove_prefix(end);
  }
  return url.append(pattern);
}

std::string with_slash_unless_file(std::string_view url) {
  return extension(url).empty() || url.ends_with('/')
             ? folder_url(url)
             : folder_url(parent_path(url)).append(file_name(url));
}

std::optional<std::string> hugo_page_url(const Site& site, const std::string& route,
                                         const ContentPath& page, const Setting& front) {
  if (const std::string_view url = front["url"].value_or(""); !url.empty()) {
    const std::optional<std::string> expanded = expand_permalink(url, page, front);
    if (!expanded) return std::nullopt;
    return (url.starts_with('/') ? "" : route) +
           with_slash_unless_file(*expanded == url ? *expanded : urlized(*expanded, false));
  }
  if (site.has("unknown_permalinks")) return std::nullopt;
  const size_t slash = page.logical.find('/');
  const std::string section =
      slash == std::string::npos && !page.is_section ? "/" : page.logical.substr(0, slash);
  const auto pattern = site.options.find((page.is_section ? "section " : "page ") + section);
  std::optional<std::string> path = page.logical;
  if (pattern != site.options.end()) {
    path = expand_permalink(pattern->second, page, front);
  } else if (!front["slug"].text.value.empty() && !page.is_section) {
    path = join_path(parent_path(page.logical), front["slug"].text.value);
  }
  if (!path) return std::nullopt;
  std::string url = route + folder_url(urlized(*path, site.has("keeps_case")));
  if (site.has("ugly_urls") && !page.is_section && !url.empty())
    url.replace(url.size() - 1, 1, ".html");
  return url;
}

/// The start of a URL that stands for its language, or nothing.
std::string_view language_route(const Site& site, std::string_view url) {
  for (const auto& [key, route] : site.options) {
    if (key.starts_with("route.") && !route.empty() && url.starts_with(route)) return route;
  }
  return {};
}

/// A relative one starts beside its page. An absolute one starts at the page's language since
/// Hugo 0.155, and had to name that before.
std::string alias_url(const Site& site, std::string_view page_url, std::string_view alias) {
  if (!alias.starts_with('/'))
    return with_slash_unless_file(resolve_path(parent_path(normalize_path(page_url)), alias));
  const std::string url = with_slash_unless_file(alias);
  const std::string_view route = language_route(site, page_url);
  return url.starts_with(route) ? url : std::string(route) + url;
}

/// One that every version of Hugo reads alike.
std::string alias_for(const Site& site, const PageMove& move) {
  if (language_route(site, move.new_url).empty()) return '/' + move.old_url;
  return relative_path(normalize_path(move.old_url), parent_path(normalize_path(move.new_url)));
}

/// Of front matter, or of a cascade that is for every page. Nothing when it does not say.
std::optional<bool> is_never_rendered(const Setting& options) {
  if (options.kind == Setting::Kind::list && options.items.size() == 1)
    return is_never_rendered(options.items[0]);
  const Setting& render = (options["build"] ? options["build"] : options["_build"])["render"];
  if (!render || options["target"] || options["_target"]) return std::nullopt;
  return is_among(render.text.value, "never false");
}

std::vector<const Setting*> aliases_in(const Setting& front) {
  std::vector<const Setting*> all = front["aliases"].scalars();
  std::erase_if(all, [](const Setting* alias) { return alias->text.value.empty(); });
  return all;
}

/// `{{< ref "a.md#b" >}}`, `{{% relref path="a" %}}` and `{{% include "a" %}}`.
void add_ref_shortcodes(std::string_view text, std::vector<Link>& found) {
  for (const Shortcode& shortcode : shortcodes_in(text)) {
    if (shortcode.closes || !is_among(shortcode.name.of(text), "ref relref include")) continue;
    size_t value = skip_while(text, shortcode.name.end, is_space);
    if (text.substr(value).starts_with("path=")) value += 5;
    const Span bare{
        value, skip_while(text, value, [](char c) { return !is_space(c) && !is_one_of(c, ">%"); })};
    const std::optional<Span> quoted = quoted_at(text, value);
    Link link = syntax::url_link(text, quoted.value_or(bare),
                                 quoted ? Link::Quoting::literal : Link::Quoting::word);
    link.kind = Link::Kind::hugo_ref;
    const size_t close = skip_while(text, quoted ? quoted->end + 1 : bare.end, is_space);
    // One with a language or a format after it leads elsewhere.
    if (!is_one_of(byte_at(text, close), ">%")) continue;
    if (link.anchor.empty() && text.substr(close + 1).starts_with("}}#")) {
      link.anchor = {close + 4, skip_while(text, close + 4,
                                           [](char c) { return is_name_byte(c) || c == '-'; })};
    }
    found.push_back(link);
  }
}

class Hugo final : public Generator {
 public:
  std::string_view title() const override { return "Hugo"; }
  std::string_view redirect_advice() const override { return "a list under aliases"; }

  bool is_config_name(std::string_view name) const override {
    return (name.starts_with("hugo.") || name.starts_with("config.")) &&
           is_among(name.substr(name.find('.')), hugo_formats);
  }

  bool is_list(std::string_view path) const override {
    return path.find(split_config) != path.npos && is_among(extension(path), hugo_formats);
  }

  std::optional<Site> read_site(const std::string& config,
                                const finder::TreeView& tree) const override {
    const std::string_view folder = parent_path(config);
    Site site{
        .home = std::string(is_in_split_config(config) ? parent_path(parent_path(folder)) : folder),
        .slugs = SlugStyle::hugo,
        .ignores_case = true};
    const auto has = [&](std::string_view name) {
      return tree.kind(join_path(site.home, name)) != finder::TreeView::Kind::missing;
    };
    const bool is_own_name = file_name(config).starts_with("hugo.");
    if (!is_own_name && !has("content")) return std::nullopt;
    auto [root, error] = read_config(tree, config);
    // Zola has a config.toml and a content folder too, but `base_url`.
    if (!is_own_name && !root["baseURL"] && !has("archetypes") && !has("layouts"))
      return std::nullopt;
    site.error = error;
    add_split_config(tree, site.home, root);
    site.address = root["baseURL"].value_or("");
    site.base_path = base_path_of(site.address);
    read_mounts(root, site);
    read_url_options(root, site);
    for (const std::string_view name : {"layouts", "data", "assets"})
      site.theme_folders.push_back(join_path(site.home, name));
    site.labels_terms = root["markup"]["goldmark"]["parser"]["autoDefinitionTermID"].is_on(false);
    // A hook that renders links may take them for paths, and a theme may bring one.
    site.has_exact_urls = !root["theme"] && !root["module"]["imports"] &&
                          !root["markup"]["goldmark"]["renderHooks"] &&
                          root["languages"].items.size() < 2 &&
                          !has("layouts/_markup/render-link.html") &&
                          !has("layouts/_default/_markup/render-link.html");
    site.has_hooks = !site.has_exact_urls;
    return site;
  }

  void add_links(const syntax::Document& document, std::vector<Link>& found) const override {
    const std::string_view text = document.text();
    if (is_content(document.path())) return add_ref_shortcodes(text, found);
    if (!is_config(document.path()) && !is_list(document.path())) return;
    // Many programs have a config.json.
    if (text.find("pageRef") == text.npos && text.find("menu") == text.npos &&
        text.find("Dir") == text.npos && text.find("mounts") == text.npos &&
        !is_list(document.path())) {
      return;
    }
    const Setting root = read_config(document).root;
    for (const Setting* each : root.with_key("pageRef pageref")) {
      add_setting_links(text, *each, Link::Kind::hugo_ref, found);
    }
    std::vector<const Setting*> menus = root.with_key("menu menus");
    if (file_name(document.path()).starts_with("menu")) menus = {&root};
    for (const Setting* menu : menus) {
      for (const Setting* url : menu->with_key("url URL"))
        add_setting_links(text, *url, Link::Kind::route, found);
    }
    for (const Setting* each : root.with_key("contentDir contentdir staticDir staticdir")) {
      add_setting_links(text, *each, Link::Kind::home_path, found);
    }
    for (const Setting& mount : (root["module"] ? root["module"] : root)["mounts"].items) {
      add_setting_links(text, mount["source"], Link::Kind::home_path, found);
    }
  }

  Publication publish(const LinkTree& tree, const Site& site, const Mount& mount,
                      std::string_view path) const override {
    const std::string name = relative_path(path, mount.folder);
    if (tree.is_directory(path)) {
      if (index_of(tree, path, "_index") || index_of(tree, path, "index")) return {};
      return {mount.route + folder_url(urlized(name, site.has("keeps_case")))};
    }
    if (const std::optional<std::string> owner = bundle_of(tree, mount, path)) {
      const std::optional<std::string>& url = tree.publication(site, *owner).url;
      if (!url || is_content(path)) return {};
      const std::string_view stem = url->ends_with(".html") ? without_extension(*url) : *url;
      return {folder_url(stem) + relative_path(path, parent_path(*owner))};
    }
    if (!is_content(path)) {
      // A top folder with any page in it is a section, and its files are that section's.
      const size_t slash = name.find('/');
      const std::string top = name.substr(0, slash);
      if (slash == name.npos ||
          std::ranges::none_of(tree.view().files_under(join_path(mount.folder, top)), is_content))
        return {mount.route + name};
      return {mount.route + urlized(top, site.has("keeps_case")) + name.substr(slash)};
    }

    const Setting front = read_front_matter(tree, path);
    const std::optional<std::string> section = section_above(tree, mount, path);
    const bool is_inherited = section && tree.publication(site, *section).hides_pages_below;
    Publication found{.hides_pages_below =
                          is_never_rendered(front["cascade"]).value_or(is_inherited)};
    // A cascade reaches its own page too.
    if (front["headless"].is_on(false) ||
        is_never_rendered(front).value_or(found.hides_pages_below))
      return found;
    found.url = url_of_page(site, path, front);
    found.is_page = true;
    for (const Setting* alias : aliases_in(front))
      found.aliases.push_back(alias_url(site, found.url.value_or(""), alias->text.value));
    return found;
  }

  bool takes_as_path(const Link& /*link*/, std::string_view way) const override {
    return way.ends_with(".md");
  }

  bool may_generate(const Site& /*site*/, std::string_view url) const override {
    const size_t pager = url.find("/page/");
    return url.empty() || url.ends_with(".xml") ||
           (pager != url.npos && is_digit(byte_at(url, pager + 6))) || url.starts_with("tags/") ||
           url.starts_with("categories/");
  }

  /// What a shortcode in `%` marks gives is read as Markdown, so one alone in its line may well
  /// bring headings.
  AddedAnchors added_anchors(const finder::TreeView& tree, const Site& site,
                             const syntax::Document& page) const override {
    const std::string_view text = page.text();
    std::set<std::string_view> names;
    for (const Shortcode& shortcode : shortcodes_in(text)) {
      // One with an end tag shows what stands between the two.
      if (shortcode.closes) {
        names.erase(shortcode.name.of(text));
      } else if (!shortcode.is_raw && byte_at(text, shortcode.begin - 1) == '\n') {
        names.insert(shortcode.name.of(text));
      }
    }
    names.erase("include");
    const auto shows_pages = [&](std::string_view name) {
      bool shows = false;
      for (const std::string_view folder : {"_shortcodes", "shortcodes"}) {
        tree.read(join_path(site.home, fmt::format("layouts/{}/{}.html", folder, name)),
                  [&](const syntax::Document& file) { shows = only_shows_pages(file.text()); });
      }
      return shows;
    };
    if (names.empty()) return AddedAnchors::none;
    return std::ranges::all_of(names, shows_pages) ? AddedAnchors::of_other_pages
                                                   : AddedAnchors::any;
  }

  std::string id_of(const LinkTree& tree, const Site& site, const Mount& mount,
                    std::string_view path) const override {
    return is_content(path) && !bundle_of(tree, mount, path)
               ? hugo_id(ContentPath(site, relative_path(path, mount.folder)).logical)
               : "";
  }

  /// From the page's folder, then from the content's, then by a name that only one page has.
  std::optional<std::string> find_page(const LinkTree& tree, const Site& site,
                                       std::string_view from,
                                       std::string_view name) const override {
    const Mount& mount = content_mount(site, from);
    std::vector<std::string> places;
    if (!name.starts_with('/') && is_within(from, mount.folder)) {
      const std::string folder = relative_path(parent_path(from), mount.folder);
      places.push_back(resolve_path(folder, name));
      // A leaf bundle is also a page of the folder above.
      if (file_name(from).starts_with("index."))
        places.push_back(resolve_path(parent_path(folder), name));
    }
    if (!name.starts_with('.')) places.push_back(normalize_path(folder_url(name)));
    for (const std::string& place : places) {
      const std::string logical = ContentPath(site, place).logical;
      if (auto page = only_page(tree, site, from, hugo_id(logical), false)) return page;
      // The home page and the top sections are there without a file.
      const std::string folder = logical.empty() ? mount.folder : join_path(mount.folder, logical);
      if (!is_one_of('/', logical) && !leaves_root(logical) && tree.is_directory(folder))
        return folder;
    }
    if (is_one_of('/', name)) return std::nullopt;
    const std::string id = hugo_id(ContentPath(site, name).logical);
    return only_page(tree, site, from, id.substr(0, id.find("//") + 2), true);
  }

  std::vector<std::string> names_for(const LinkTree& /*tree*/, const Site& site,
                                     std::string_view from, std::string_view page,
                                     std::string_view old_name) const override {
    const Mount* mount = site.mount_of(page);
    if (mount == nullptr) return {};
    std::string name = relative_path(page, mount->folder);
    const ContentPath parts(site, name);
    if (!is_content(old_name)) {
      name = parts.logical;
    } else if (ContentPath(site, old_name).language.empty() && !parts.language.empty()) {
      name.erase(without_extension(name).size() - parts.language.size(), parts.language.size());
    }
    const std::string end = old_name.ends_with('/') && !name.empty() ? "/" : "";
    std::vector<std::string> names;
    const bool is_bare = !is_one_of('/', old_name);
    const std::string_view own = content_mount(site, from).folder;
    if (!old_name.starts_with('/') && is_within(from, own)) {
      const std::string way = relative_path(name, relative_path(parent_path(from), own));
      if (old_name.starts_with('.') || !leaves_root(way)) {
        names.push_back((old_name.starts_with("./") && !leaves_root(way) ? "./" : "") + way + end);
      }
      if (is_bare) names.emplace_back(file_name(name));
      if (!is_bare && !old_name.starts_with('.')) names.push_back(name + end);
    }
    names.push_back('/' + name + end);
    return names;
  }

  bool keeps_redirects_in_pages() const override { return true; }

  std::vector<Redirect> redirects_in(const Site& site,
                                     const syntax::Document& file) const override {
    const Setting front = read_config(file).root;
    const std::string url = url_of_page(site, file.path(), front).value_or("");
    std::vector<Redirect> found;
    for (const Setting* alias : aliases_in(front)) {
      found.push_back({alias_url(site, url, alias->text.value), alias->text.span,
                       removal_of(file.text(), *alias)});
    }
    return found;
  }

  std::optional<Edit> add_redirects(const Site& site, const syntax::Document& file,
                                    std::span<const PageMove> moves) const override {
    const std::string_view text = file.text();
    const bool has_json = text.starts_with('{') && !text.starts_with("{{");
    if (file.format() != syntax::Format::markdown || has_json) return std::nullopt;
    const std::string alias = alias_for(site, moves.front());
    const std::string as_yaml = "aliases:\n  - " + yaml_scalar(alias) + '\n';
    const std::optional<syntax::FrontMatter> front = syntax::front_matter_of(text);
    if (!front) {
      const bool is_empty = text.starts_with("---\n---");
      if (text.starts_with("+++") || (text.starts_with("---") && !is_empty)) return std::nullopt;
      return is_empty ? Edit{{4, 4}, as_yaml} : Edit{{}, "---\n" + as_yaml + "---\n"};
    }
    const auto [root, error] = read_config(file);
    const Setting& aliases = root["aliases"];
    if (error || !aliases.text.value.empty() || aliases.kind == Setting::Kind::code)
      return std::nullopt;
    if (!aliases.items.empty()) {
      const Setting& model = aliases.items.back();
      return append_entries(text, aliases, {copy_entry(text, model, {{&model.text, alias}})});
    }
    if (aliases)
      return append_entries(text, aliases,
                            {front->is_toml ? double_quoted(alias) : yaml_scalar(alias)}, "- ");
    if (!front->is_toml) {
      if (root.is_bracketed) return std::nullopt;
      const size_t key = root.items.empty() ? 0 : root.items[0].entry.begin;
      const std::string_view indent = Span{skip_back_while(text, key, is_blank), key}.of(text);
      return Edit{{front->data.end, front->data.end},
                  fmt::format("{0}aliases:\n{0}  - {1}\n", indent, yaml_scalar(alias))};
    }
    // After a table's header, a key would be that table's.
    const size_t at =
        front->data.of(text).find("\n[") == text.npos && text[front->data.begin] != '['
            ? front->data.end
            : front->data.begin;
    return Edit{{at, at}, "aliases = [" + double_quoted(alias) + "]\n"};
  }

  std::string open_page(const syntax::Document& model, std::string_view title) const override {
    const std::optional<syntax::FrontMatter> front = syntax::front_matter_of(model.text());
    if (!front || !read_config(model).root["title"]) return {};
    return front->is_toml ? "+++\ntitle = " + double_quoted(title) + "\n+++\n\n"
                          : "---\ntitle: " + yaml_scalar(title) + "\n---\n\n";
  }

  /// Only a top folder is listed without an `_index.md`.
  std::vector<finder::PathFinding> check_moves(const LinkTree& tree, const Site& site,
                                               const PathMap& after) const override {
    std::vector<finder::PathFinding> found;
    std::string_view last_top;
    for (const std::string& file : tree.view().files_under(site.root)) {
      const size_t slash = file.find('/', site.root.size() + 1);
      const std::string_view top = std::string_view(file).substr(0, slash);
      if (slash == file.npos || !is_content(file) || std::exchange(last_top, top) == top) continue;
      const std::string moved = after(top);
      if (moved == top || parent_path(moved) == after(site.root) ||
          !tree.publication(site, top).url || index_of(tree, moved, "_index"))
        continue;
      found.push_back({file, fmt::format("{} has a page that lists it only as a top folder; add "
                                         "{}/_index.md",
                                         top, moved)});
    }
    return found;
  }

 private:
  static std::optional<std::string> url_of_page(const Site& site, std::string_view path,
                                                const Setting& front) {
    const Mount& mount = content_mount(site, path);
    const std::string name = relative_path(path, mount.folder);
    const ContentPath page(site, name);
    const std::string& route =
        page.language.empty() ? mount.route
                              : site.options.find("route" + std::string(page.language))->second;
    return hugo_page_url(site, route, page, front);
  }

  static Setting read_front_matter(const LinkTree& tree, std::string_view path) {
    Setting front;
    tree.view().read(
        path, [&](const syntax::Document& page) { front = front_matter_in(page.text()).root; });
    return front;
  }

  /// Each file of config/_default but the main one holds the key that it is named for.
  void add_split_config(const finder::TreeView& tree, std::string_view home, Setting& root) const {
    for (const std::string& file : tree.files_under(join_path(home, split_config))) {
      const std::string_view key = without_extension(file_name(file));
      if (!is_among(key, "languages markup module permalinks")) continue;
      root.items.push_back(read_config(tree, file).root);
      root.items.back().key.value = key;
    }
  }

  static void read_mounts(const Setting& root, Site& site) {
    const std::string_view main = root["defaultContentLanguage"].value_or("en");
    const auto route_of = [&](std::string_view language) {
      return language != main || root["defaultContentLanguageInSubdir"].is_on(false)
                 ? folder_url(language)
                 : "";
    };
    const auto add = [&](Mount mount, std::string route, Mount::Kind kind) {
      mount.route = std::move(route);
      mount.kind = kind;
      site.mounts.push_back(std::move(mount));
    };
    const auto lacks = [&](Mount::Kind kind) {
      return std::ranges::count(site.mounts, kind, &Mount::kind) == 0;
    };
    for (const Setting& language : root["languages"].items) {
      site.options["route." + language.key.value] = route_of(language.key.value);
      if (const Setting& folder = language["contentDir"])
        add(mount_at(site.home, folder, "", ""), route_of(language.key.value), Mount::Kind::docs);
    }
    for (const Setting& mount : root["module"]["mounts"].items) {
      const std::string target = normalize_path(mount["target"].text.value);
      const std::vector<const Setting*> languages = mount["sites"]["matrix"]["languages"].scalars();
      const std::string route =
          route_of(mount["lang"].value_or(languages.empty() ? main : languages[0]->text.value));
      const Mount folder = mount_at(site.home, mount["source"], "", "");
      if (is_within(target, "content"))
        add(folder, route + folder_url(target.substr(7)), Mount::Kind::docs);
      if (is_within(target, "static"))
        add(folder, folder_url(target.substr(6)), Mount::Kind::files);
    }
    if (lacks(Mount::Kind::docs))
      add(mount_at(site.home, root["contentDir"], "contentDir", "content"), route_of(main),
          Mount::Kind::docs);
    for (const Setting* folder : root["staticDir"].scalars())
      add(mount_at(site.home, *folder, "", ""), "", Mount::Kind::files);
    if (lacks(Mount::Kind::files))
      add(mount_at(site.home, {}, "staticDir", "static"), "", Mount::Kind::files);
    std::ranges::stable_sort(site.mounts, {}, [](const Mount& mount) {
      return std::pair(mount.kind, mount.route.size());
    });
  }

  static void read_url_options(const Setting& root, Site& site) {
    if (root["uglyURLs"].is_on(false)) site.options["ugly_urls"];
    if (root["disablePathToLower"].is_on(false)) site.options["keeps_case"];
    if (root["permalinks"].kind == Setting::Kind::list) site.options["unknown_permalinks"];
    for (const Setting& each : root["permalinks"].items) {
      if (each.kind == Setting::Kind::scalar)
        site.options["page " + each.key.value] = each.text.value;
      for (const Setting& section : each.items) {
        site.options[each.key.value + ' ' + section.key.value] = section.text.value;
      }
    }
  }

  static const Mount& content_mount(const Site& site, std::string_view path) {
    const Mount* mount = site.mount_of(path);
    return mount != nullptr && mount->kind == Mount::Kind::docs ? *mount : site.mounts.front();
  }

  static std::optional<std::string> index_of(const LinkTree& tree, std::string_view folder,
                                             std::string_view name) {
    const std::string stem = join_path(folder, name) + '.';
    const std::vector<std::string>& files = tree.view().files();
    for (auto file = std::ranges::lower_bound(files, stem);
         file != files.end() && file->starts_with(stem); ++file) {
      if (is_content(*file)) return *file;
    }
    return std::nullopt;
  }

  /// The index of the nearest section that holds a page.
  static std::optional<std::string> section_above(const LinkTree& tree, const Mount& mount,
                                                  std::string_view path) {
    if (file_name(path).starts_with("_index.")) path = parent_path(path);
    while (path.size() > mount.folder.size()) {
      path = parent_path(path);
      if (auto section = index_of(tree, path, "_index")) return section;
    }
    return std::nullopt;
  }

  /// The page that a file is a resource of. A leaf bundle holds all below it, and a section only
  /// what is no content.
  static std::optional<std::string> bundle_of(const LinkTree& tree, const Mount& mount,
                                              std::string_view path) {
    const bool is_index = is_content(path) && file_name(path).starts_with("index.");
    for (std::string_view above = parent_path(is_index ? parent_path(path) : path);
         above.size() > mount.folder.size(); above = parent_path(above)) {
      if (auto leaf = index_of(tree, above, "index")) return leaf;
      if (auto section = index_of(tree, above, "_index"))
        return is_content(path) ? std::nullopt : section;
    }
    return std::nullopt;
  }

  /// The page with that id, or whose id starts so, in the language of `from`.
  static std::optional<std::string> only_page(const LinkTree& tree, const Site& site,
                                              std::string_view from, const std::string& id,
                                              bool is_start) {
    const auto language_of = [&](std::string_view path) {
      return std::pair(content_mount(site, path).route,
                       std::string(ContentPath(site, path).language));
    };
    const auto& ids = tree.ids_of(site);
    std::vector<std::string> pages;
    for (auto entry = ids.lower_bound(id);
         entry != ids.end() && (is_start ? entry->first.starts_with(id) : entry->first == id);
         ++entry) {
      pages.push_back(entry->second);
    }
    if (pages.size() > 1) {
      std::erase_if(
          pages, [&](const std::string& page) { return language_of(page) != language_of(from); });
    }
    return pages.size() == 1 ? std::optional(pages[0]) : std::nullopt;
  }
};

}  // namespace

bool is_hugo_include(const Link& link, std::string_view text) {
  const size_t end =
      skip_back_while(text, link.path.begin, [](char c) { return is_one_of(c, " \"'`"); });
  return link.kind == Link::Kind::hugo_ref && text.substr(0, end).ends_with("include");
}

const Generator& hugo() {
  static const Hugo generator;
  return generator;
}

}  // namespace rewright::links
