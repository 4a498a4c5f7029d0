// Docusaurus: docs with their ids and versions, blogs, pages, `static/`, `@site/`, and
// plugin-client-redirects.

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "links/sites/common.h"
#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
#include "rewright/text/word_list.h"

namespace rewright::links {
namespace {

constexpr std::string_view script_formats = ".js .cjs .mjs .ts .mts .jsx .tsx";

bool is_markdown_file(std::string_view path) { return is_among(extension(path), ".md .mdx"); }

/// `intro` for `01-intro`. What starts like a date or a version keeps its number.
std::string_view without_number(std::string_view name) {
  const auto is_mark = [](char c) { return is_one_of(c, "-_."); };
  const size_t digits = skip_while(name, 0, is_digit);
  const size_t marks = skip_while(name, digits, is_blank);
  const size_t marks_end = skip_while(name, marks, is_mark);
  const size_t rest = skip_while(name, marks_end, is_blank);
  const bool is_version = is_mark(byte_at(name, digits)) && is_digit(byte_at(name, digits + 1));
  const bool has_number =
      digits > 0 && marks_end > marks && rest < name.size() && !is_mark(name[rest]);
  return has_number && !is_version ? name.substr(rest) : name;
}

/// A doc's folder and last name, as its id and its URL have them.
struct DocName {
  DocName(const Site& site, std::string_view name, const Setting& front) {
    const bool strips = front["parse_number_prefixes"].is_on(!site.has("keeps_numbers"));
    std::vector<std::string_view> names = split(without_extension(name), '/');
    for (std::string_view& each : names) each = strips ? without_number(each) : each;
    last = front["id"].value_or(names.back());
    names.pop_back();
    folder = join(names, "/");
  }

  std::string folder;
  std::string last;
};

std::string doc_slug(const Site& site, std::string_view name, const Setting& front) {
  const DocName doc(site, name, front);
  const std::string_view slug = front["slug"].value_or("");
  if (slug.starts_with('/')) return std::string(slug.substr(1));
  const std::string stem = ascii_lowercase(without_extension(file_name(name)));
  const bool is_index =
      is_among(stem, "index readme") || stem == ascii_lowercase(file_name(parent_path(name)));
  if (slug.empty() && is_index) return folder_url(doc.folder);
  const std::string path = resolve_path(doc.folder, slug.empty() ? doc.last : slug);
  return slug.ends_with('/') ? folder_url(path) : path;
}

/// `2020/01/31/title` for `2020-01-31-title.md`.
std::string post_slug(std::string_view name, const Setting& front) {
  if (const Setting& slug = front["slug"]) return normalize_path(folder_url(slug.text.value));
  name = without_extension(name);
  if (name.ends_with("/index")) name = parent_path(name);
  constexpr std::string_view shape = "0000-00-00";
  const auto fits = [](char c, char kind) {
    return kind == '0' ? is_digit(c) : is_one_of(c, "-/");
  };
  const auto date = std::find_end(name.begin(), name.end(), shape.begin(), shape.end(), fits);
  if (date == name.end()) return std::string(name);
  const auto at = static_cast<size_t>(date - name.begin());
  std::string slug(name.substr(at, shape.size()));
  std::ranges::replace(slug, '-', '/');
  const size_t text =
      at + shape.size() + (is_one_of(byte_at(name, at + shape.size()), "-/") ? 1 : 0);
  return fmt::format("{}/{}{}", slug, name.substr(0, at), name.substr(text));
}

/// The options of each instance of a plugin, as in `['@docusaurus/plugin-NAME', {...}]`.
std::vector<const Setting*> plugin_options(const Setting& root, std::string_view name) {
  std::vector<const Setting*> found;
  for (const Setting* plugins : root.with_key("plugins")) {
    for (const Setting& plugin : plugins->items) {
      if (plugin.items.size() == 2 && plugin.items[0].text.value.ends_with(name))
        found.push_back(&plugin.items[1]);
    }
  }
  return found;
}

/// Those in the preset first.
std::vector<const Setting*> content_options(const Setting& root, const std::string& kind) {
  static const Setting defaults;
  const std::vector<const Setting*> presets = root.with_key("presets");
  const std::vector<const Setting*> own = presets.empty() ? presets : presets[0]->with_key(kind);
  std::vector<const Setting*> found = plugin_options(root, "content-" + kind);
  const Setting& preset = own.empty() ? defaults : *own[0];
  if (preset.is_on(true) && (!presets.empty() || found.empty()))
    found.insert(found.begin(), &preset);
  return found;
}

const Setting* redirect_list(const Setting& root) {
  const std::vector<const Setting*> plugins = plugin_options(root, "client-redirects");
  if (plugins.empty() || (*plugins[0])["redirects"].kind != Setting::Kind::list) return nullptr;
  return &(*plugins[0])["redirects"];
}

void add_sidebar_links(std::string_view text, const Setting& item, std::vector<Link>& found) {
  if (item.kind == Setting::Kind::scalar && item.key.value.empty()) {
    return add_setting_links(text, item, Link::Kind::doc_id, found);
  }
  if (is_among(item["type"].text.value, "doc ref"))
    add_setting_links(text, item["id"], Link::Kind::doc_id, found);
  if (item["href"].text.value.starts_with('/'))
    add_setting_links(text, item["href"], Link::Kind::route, found);
  if (item["dirName"].text.value != ".")
    add_setting_links(text, item["dirName"], Link::Kind::config_page, found);
  for (const Setting& inner : item.items) {
    if (!is_among(inner.key.value, "customProps keywords")) add_sidebar_links(text, inner, found);
  }
}

void add_keyed_links(std::string_view text, const Setting& root, std::string_view keys,
                     Link::Kind kind, std::vector<Link>& found) {
  for (const Setting* each : root.with_key(keys)) add_setting_links(text, *each, kind, found);
}

void add_docusaurus_config_links(const syntax::Document& config, std::vector<Link>& found) {
  const std::string_view text = config.text();
  const Setting root = read_config(config).root;
  add_keyed_links(text, root, "to href src srcDark favicon image", Link::Kind::route, found);
  add_keyed_links(text, root, "docId", Link::Kind::doc_id, found);
  add_keyed_links(text, root, "path sidebarPath customCss staticDirectories",
                  Link::Kind::config_path, found);
}

/// What `mdx-code-block` fences hold is run, and not shown.
bool is_shown_as_code(const syntax::Document& document, size_t offset) {
  if (document.format() != syntax::Format::markdown) return false;
  const syntax::Sample* sample = document.sample_at(offset);
  return sample != nullptr && !line_around(document.text(), sample->span.begin)
                                   .of(document.text())
                                   .ends_with("mdx-code-block");
}

/// Adds the paths that follow `@site/`, and the first argument of `useBaseUrl`.
void add_asset_links(const syntax::Document& document, std::vector<Link>& found) {
  const std::string_view text = document.text();
  constexpr std::string_view alias = "@site/";
  for (size_t at = text.find(alias); at != text.npos; at = text.find(alias, at + 1)) {
    const char before = byte_at(text, at - 1);
    if (!is_one_of(before, "\"'`(!") || is_shown_as_code(document, at)) continue;
    const size_t begin = at + alias.size();
    const size_t end = skip_while(
        text, begin, [&](char c) { return !is_one_of(c, before == '(' ? " )#\n" : "\"'`?\n"); });
    Link link{{begin, end},
              Link::Kind::site_import,
              before == '(' ? Link::Quoting::markdown : Link::Quoting::literal};
    if (byte_at(text, end) == '#')
      link.anchor = {end + 1, skip_while(text, end, [](char c) { return !is_one_of(c, " )\n"); })};
    found.push_back(link);
  }
  constexpr std::string_view call = "useBaseUrl(";
  for (size_t at = text.find(call); at != text.npos; at = text.find(call, at + 1)) {
    const std::optional<Span> url = quoted_at(text, at + call.size());
    if (!url || is_shown_as_code(document, at)) continue;
    Link link = syntax::url_link(text, *url, Link::Quoting::literal);
    if (link.kind == Link::Kind::url) link.kind = Link::Kind::route;
    found.push_back(link);
  }
}

/// `<img src={require('./a.png').default} />`, and `import Part from './_part.mdx'`.
void add_required_files(const syntax::Document& page, std::vector<Link>& found) {
  const std::string_view text = page.text();
  for (const std::string_view lead : {"{require(", " from "}) {
    for (size_t at = text.find(lead); at != text.npos; at = text.find(lead, at + 1)) {
      const std::optional<Span> path = quoted_at(text, at + lead.size());
      if (!path || !path->of(text).starts_with('.') || is_shown_as_code(page, at)) continue;
      if (lead.starts_with('{') || (text.substr(line_begin(text, at)).starts_with("import ") &&
                                    is_markdown_file(path->of(text))))
        found.push_back({*path, Link::Kind::page_import, Link::Quoting::literal});
    }
  }
}

class Docusaurus final : public Generator {
 public:
  std::string_view title() const override { return "Docusaurus"; }
  std::string_view redirect_advice() const override {
    return "plugin-client-redirects with a list of redirects, or static/_redirects";
  }

  bool is_config_name(std::string_view name) const override {
    return name.starts_with("docusaurus.config.") && is_among(extension(name), script_formats);
  }

  bool is_list(std::string_view path) const override {
    const std::string_view name = file_name(path);
    if (name.starts_with("_category_.")) return is_among(extension(name), ".json .yml .yaml");
    // A version's sidebars count only while versions.json lists it.
    if (name.starts_with("version-")) return false;
    return (name.starts_with("sidebars") || name.ends_with("sidebars.json") ||
            without_extension(name).ends_with("Sidebars")) &&
           is_among(extension(name), ".js .cjs .mjs .ts .json");
  }

  std::optional<Site> read_site(const std::string& config,
                                const finder::TreeView& tree) const override {
    const auto [root, error] = read_config(tree, config);
    Site site{.home = std::string(parent_path(config)),
              .labels_top_headings = false,
              .has_text_directives = true,
              .has_exact_urls = true,
              .paths_start_at_root = true,
              .adds_base_path = true,
              .error = error};
    const auto first = [&, &all = root](std::string_view key) {
      const std::vector<const Setting*> found = all.with_key(key);
      return found.empty() ? "" : found[0]->text.value;
    };
    site.base_path = base_path_of(first("baseUrl"));
    if (std::string url = first("url"); url.starts_with("http")) {
      site.address = (url.ends_with('/') ? url.substr(0, url.size() - 1) : url) + site.base_path;
    }
    site.options["trailing_slash"] = first("trailingSlash");
    if (first("numberPrefixParser") == "false") site.options["keeps_numbers"];
    for (const Setting* docs : content_options(root, "docs")) add_docs(*docs, tree, site);
    const auto add = [&](const Setting& options, std::string_view key, std::string_view folder,
                         std::string_view route, Mount::Kind kind) {
      site.mounts.push_back(mount_at(site.home, options["path"], key, folder));
      site.mounts.back().route = folder_url(options["routeBasePath"].value_or(route));
      site.mounts.back().kind = kind;
    };
    for (const Setting* blog : content_options(root, "blog"))
      add(*blog, "blog.path", "blog", "blog", Mount::Kind::posts);
    for (const Setting* pages : content_options(root, "pages"))
      add(*pages, "pages.path", "src/pages", "", Mount::Kind::pages);
    const std::vector<const Setting*> statics = root.with_key("staticDirectories");
    if (statics.empty() || statics[0]->items.empty())
      add({}, "staticDirectories", "static", "", Mount::Kind::files);
    for (const Setting* folder : statics.empty() ? statics : statics[0]->scalars()) {
      site.mounts.push_back({resolve_path(site.home, folder->text.value), "", Mount::Kind::files});
    }
    if (site.mounts.empty()) return std::nullopt;
    site.search_path = {site.home};
    site.theme_folders = {join_path(site.home, "src")};
    if (redirect_list(root) != nullptr) site.redirect_file = config;
    return site;
  }

  void add_links(const syntax::Document& document, std::vector<Link>& found) const override {
    const std::string_view text = document.text();
    if (is_config(document.path())) return add_docusaurus_config_links(document, found);
    if (is_list(document.path())) return add_list_links(document, found);
    const bool is_page = document.format() == syntax::Format::markdown;
    if (!is_page && !is_among(extension(document.path()), script_formats)) return;
    add_asset_links(document, found);
    if (is_page) add_required_files(document, found);
    if (!is_page && text.find("@docusaurus/Link") != text.npos) {
      add_keyed_links(text, read_config(document).root, "to href", Link::Kind::route, found);
    }
    const std::optional<syntax::FrontMatter> front =
        is_page ? syntax::front_matter_of(text) : std::nullopt;
    if (!front || front->data.of(text).find("pagination_") == text.npos) return;
    const Setting root = read_config(document).root;
    for (const Setting* page : root.with_key("pagination_next pagination_prev")) {
      if (page->text.value != "null") add_setting_links(text, *page, Link::Kind::doc_id, found);
    }
  }

  void add_list_links(const syntax::Document& list, std::vector<Link>& found) const override {
    add_sidebar_links(list.text(), read_config(list).root, found);
  }

  Publication publish(const LinkTree& tree, const Site& site, const Mount& mount,
                      std::string_view path) const override {
    const std::string name = relative_path(path, mount.folder);
    const bool is_component =
        mount.kind == Mount::Kind::pages && is_among(extension(path), script_formats);
    if ((!is_markdown_file(path) && !is_component) || is_partial(name)) return {};
    const Setting front = is_component ? Setting() : read_config(tree.view(), path).root;
    std::string url = mount.route;
    if (mount.kind == Mount::Kind::docs) {
      url += doc_slug(site, name, front);
    } else if (mount.kind == Mount::Kind::posts) {
      url += post_slug(name, front);
    } else if (front["slug"]) {
      url += normalize_path(folder_url(front["slug"].text.value));
    } else {
      const std::string_view stem = without_extension(name);
      url += file_name(stem) == "index" ? folder_url(parent_path(stem)) : std::string(stem);
    }
    const std::string& slash = site.options.find("trailing_slash")->second;
    if (!slash.empty()) url = slash == "true" ? folder_url(url) : normalize_path(url);
    return {url, true};
  }

  /// A Markdown link to a page's file or to an asset beside it is resolved as the site is built.
  bool takes_as_path(const Link& link, std::string_view way) const override {
    if (link.quoting == Link::Quoting::url) return false;
    return way.empty() || is_markdown_file(way) ||
           (!way.starts_with('/') && !extension(way).empty());
  }

  bool may_generate(const Site& site, std::string_view url) const override {
    const std::string path = '/' + folder_url(url);
    const auto is_blog_list = [&](const Mount& mount) {
      return mount.kind == Mount::Kind::posts && path == '/' + mount.route;
    };
    return std::ranges::any_of(site.mounts, is_blog_list) || url.ends_with(".xml") ||
           std::ranges::any_of(
               std::array{"/category/", "/tags/", "/archive/", "/authors/", "/page/"},
               [&](const char* part) { return path.find(part) != path.npos; });
  }

  std::string id_of(const LinkTree& tree, const Site& site, const Mount& mount,
                    std::string_view path) const override {
    const std::string name = relative_path(path, mount.folder);
    if (!is_markdown_file(path) || is_partial(name)) return {};
    const DocName doc(site, name, read_config(tree.view(), path).root);
    return join_path(doc.folder, doc.last);
  }

  /// A doc and a list of sidebars name docs of their own version. The configuration means the
  /// latest that has the id, which is the one with the shortest route.
  std::optional<std::string> find_page(const LinkTree& tree, const Site& site,
                                       std::string_view from,
                                       std::string_view name) const override {
    const Mount* own = site.mount_listed_by(from);
    if (own == nullptr) own = site.mount_of(from);
    if (own == nullptr && from != site.config) own = site.mounts.data();
    std::optional<std::string> found;
    const auto [first, last] = tree.ids_of(site).equal_range(name);
    for (auto entry = first; entry != last; ++entry) {
      const Mount* mount = site.mount_of(entry->second);
      if (own != nullptr && mount != own) continue;
      if (!found || mount->route.size() < site.mount_of(*found)->route.size())
        found = entry->second;
    }
    // A category may name a doc of its folder by the last part of the id.
    if (found || own == nullptr || !file_name(from).starts_with("_category_") ||
        is_one_of('/', name))
      return found;
    const std::string folder = DocName(site, relative_path(from, own->folder), {}).folder;
    return folder.empty() ? std::nullopt : find_page(tree, site, from, join_path(folder, name));
  }

  std::vector<std::string> names_for(const LinkTree& tree, const Site& site,
                                     std::string_view /*from*/, std::string_view page,
                                     std::string_view old_name) const override {
    const Mount* mount = site.mount_of(page);
    if (mount == nullptr || mount->kind != Mount::Kind::docs) return {};
    const std::string id = id_of(tree, site, *mount, page);
    if (is_one_of('/', old_name)) return {id};
    return {std::string(file_name(id)), id};
  }

  std::vector<Redirect> redirects_in(const Site& /*site*/,
                                     const syntax::Document& file) const override {
    const Setting root = read_config(file).root;
    const Setting* list = redirect_list(root);
    std::vector<Redirect> found;
    for (const Setting& redirect : list != nullptr ? list->items : std::vector<Setting>()) {
      const std::vector<const Setting*> sources = redirect["from"].scalars();
      for (const Setting* from : sources) {
        found.push_back({normalize_path(folder_url(from->text.value)), from->text.span,
                         removal_of(file.text(), sources.size() == 1 ? redirect : *from)});
      }
    }
    return found;
  }

  std::optional<Edit> add_redirects(const Site& /*site*/, const syntax::Document& file,
                                    std::span<const PageMove> moves) const override {
    const Setting root = read_config(file).root;
    const Setting* list = redirect_list(root);
    if (list == nullptr) return std::nullopt;
    const auto model =
        std::find_if(list->items.rbegin(), list->items.rend(), [](const Setting& each) {
          return each.items.size() == 2 && each["from"].scalars().size() == 1 &&
                 each["to"].kind == Setting::Kind::scalar;
        });
    std::vector<std::string> entries;
    for (const PageMove& move : moves) {
      const std::string from = '/' + move.old_url;
      const std::string to = '/' + move.new_url;
      entries.push_back(
          model == list->items.rend()
              ? fmt::format("{{from: {}, to: {}}}", double_quoted(from), double_quoted(to))
              : copy_entry(
                    file.text(), *model,
                    {{&(*model)["from"].scalars()[0]->text, from}, {&(*model)["to"].text, to}}));
    }
    return append_entry_lines(file.text(), *list, entries, "  ");
  }

  std::optional<Edit> add_to_navigation(const syntax::Document& file,
                                        const NavigationEntry& entry) const override {
    if (is_config(file.path()) || entry.after.kind != Link::Kind::doc_id) return std::nullopt;
    const Setting root = read_config(file).root;
    const auto [list, item] = list_item_at(root, entry.after.path);
    if (list == nullptr) return std::nullopt;
    const char quote = byte_at(file.text(), entry.after.path.end);
    return insert_entries(file.text(), *list, *item, {quote + entry.name + quote});
  }

 private:
  static bool is_partial(std::string_view name) {
    return name.starts_with('_') || name.find("/_") != name.npos;
  }

  /// The current docs, and each version that was cut from them.
  static void add_docs(const Setting& options, const finder::TreeView& tree, Site& site) {
    const std::string_view id = options["id"].value_or("default");
    const auto beside = [&](const std::string& name) {
      return join_path(site.home, id == "default" ? name : std::string(id) + '_' + name);
    };
    const Setting versions = read_config(tree, beside("versions.json")).root;
    const std::string_view latest = options["lastVersion"].value_or(
        versions.items.empty() ? "current" : versions.items[0].value_or(""));
    const auto route_of = [&](std::string_view version) {
      const std::string_view usual = version == "current" ? "next" : version;
      return folder_url(options["routeBasePath"].value_or("docs")) +
             folder_url(
                 options["versions"][version]["path"].value_or(version == latest ? "" : usual));
    };
    site.mounts.push_back(mount_at(site.home, options["path"], "docs.path", "docs"));
    site.mounts.back().route = route_of("current");
    // Often the last argument of a call, such as `require.resolve`.
    const std::vector<const Setting*> words = options["sidebarPath"].scalars();
    site.mounts.back().list =
        resolve_path(site.home, words.empty() ? "sidebars.js" : words.back()->text.value);
    site.named_lists.push_back(site.mounts.back().list);
    for (const Setting& version : versions.items) {
      const std::string name = "version-" + version.text.value;
      site.mounts.push_back({beside("versioned_docs/" + name), route_of(version.text.value),
                             Mount::Kind::docs, "the version's name",
                             beside("versioned_sidebars/" + name + "-sidebars.json")});
      site.named_lists.push_back(site.mounts.back().list);
    }
  }
};

}  // namespace

const Generator& docusaurus() {
  static const Docusaurus generator;
  return generator;
}

}  // namespace rewright::links
