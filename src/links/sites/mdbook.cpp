// mdBook: SUMMARY.md, the links of its preprocessor, and `[output.html.redirect]`.

#include <fmt/format.h>
#include <algorithm>

#include "links/sites/common.h"
#include "rewright/links/urls.h"
#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
#include "rewright/text/word_list.h"

namespace rewright::links {
namespace {

constexpr std::string_view summary_name = "SUMMARY.md";

/// `{{#include a.rs:1:3}}`. They are put in before the page is read, so they count in code too.
void add_book_includes(std::string_view text, std::vector<Link>& found) {
  for (size_t at = text.find("{{"); at != text.npos; at = text.find("{{", at + 2)) {
    const size_t hash = skip_while(text, at + 2, is_space);
    if (byte_at(text, hash) != '#' || byte_at(text, at - 1) == '\\') continue;
    const Span name{hash + 1, skip_while(text, hash + 1, is_name_byte)};
    const size_t path = skip_while(text, name.end, is_space);
    if (path == name.end || !is_among(name.of(text), "include rustdoc_include playground playpen"))
      continue;
    const size_t end =
        skip_while(text, path, [](char c) { return !is_space(c) && !is_one_of(c, ":}"); });
    found.push_back({{path, end}, Link::Kind::book_include, Link::Quoting::word});
  }
}

std::string first_chapter(const LinkTree& tree, const std::string& summary) {
  std::string first;
  tree.view().read(summary, [&](const syntax::Document& list) {
    const std::vector<Link> all = links_in(list);
    const auto link = std::ranges::find_if(
        all, [](const Link& each) { return each.kind == Link::Kind::url && !each.path.empty(); });
    if (link != all.end())
      first = resolve_path(parent_path(summary),
                           decode_link(link->path.of(list.text()), link->quoting));
  });
  return first;
}

bool has_relative_link(const LinkTree& tree, const std::string& path) {
  bool has = false;
  tree.view().read(path, [&](const syntax::Document& page) {
    has = std::ranges::any_of(links_in(page), [&](const Link& link) {
      return link.kind == Link::Kind::url && !link.path.empty() &&
             page.text()[link.path.begin] != '/';
    });
  });
  return has;
}

class MdBook final : public Generator {
 public:
  std::string_view title() const override { return "mdBook"; }
  std::string_view redirect_advice() const override { return "[output.html.redirect]"; }

  bool is_config_name(std::string_view name) const override { return name == "book.toml"; }

  std::optional<Site> read_site(const std::string& config,
                                const finder::TreeView& tree) const override {
    const auto [root, error] = read_config(tree, config);
    const Setting& html = root["output"]["html"];
    Site site{.home = std::string(parent_path(config)),
              .base_path = base_path_of(html["site-url"].value_or("/")),
              .redirect_file = config,
              .slugs = SlugStyle::mdbook,
              .lists_pages = true,
              .builds_only_listed = true,
              .renames_readme = true,
              .error = error};
    site.mounts = {mount_at(site.home, root["book"]["src"], "book.src", "src")};
    if (!html["smart-punctuation"].is_on(true)) site.slugs = SlugStyle::github;
    site.theme_folders = {resolve_path(site.home, html["theme"].value_or("theme"))};
    if (html["cname"]) site.address = "https://" + html["cname"].text.value + site.base_path;
    if (html["site-url"].text.value.starts_with("http")) site.address = html["site-url"].text.value;
    return site;
  }

  void add_links(const syntax::Document& document, std::vector<Link>& found) const override {
    const std::string_view text = document.text();
    if (document.format() == syntax::Format::markdown) return add_book_includes(text, found);
    if (!is_config(document.path())) return;
    const Setting root = read_config(document).root;
    add_setting_links(text, root["book"]["src"], Link::Kind::config_path, found);
    for (const Setting* paths :
         root.with_key("additional-css additional-js theme extra-watch-dirs")) {
      add_setting_links(text, *paths, Link::Kind::config_path, found);
    }
    add_setting_links(text, root["output"]["html"]["input-404"], Link::Kind::config_page, found);
    add_redirect_targets(text, root["output"]["html"]["redirect"], found);
  }

  Publication publish(const LinkTree& tree, const Site& /*site*/, const Mount& mount,
                      std::string_view path) const override {
    const std::string name = relative_path(path, mount.folder);
    if (name == summary_name || tree.is_directory(path)) return {};
    if (!path.ends_with(".md")) return {name};
    const bool is_index = equals_ignoring_ascii_case(file_name(name), "README.md");
    return {is_index ? folder_url(parent_path(name)) : html_url(without_extension(name)), true};
  }

  bool may_generate(const Site& /*site*/, std::string_view url) const override {
    return url.empty() || is_among(url, "index.html print.html toc.html 404.html");
  }

  std::vector<Redirect> redirects_in(const Site& /*site*/,
                                     const syntax::Document& file) const override {
    return redirects_by_key(
        file.text(), read_config(file).root["output"]["html"]["redirect"],
        [](std::string_view key) { return std::string(key.substr(key.starts_with('/') ? 1 : 0)); });
  }

  std::optional<Edit> add_redirects(const Site& site, const syntax::Document& file,
                                    std::span<const PageMove> moves) const override {
    const std::string_view text = file.text();
    const Setting root = read_config(file).root;
    const Setting& html = root["output"]["html"];
    const Setting& table = html["redirect"];
    const Style style = style_of(table, site);
    std::vector<std::string> entries;
    for (const PageMove& move : moves) {
      const std::string from = file_url(move.old_url);
      const std::string to = style.is_relative
                                 ? relative_path(file_url(move.new_url), parent_path(from))
                                 : style.base_path + file_url(move.new_url);
      entries.push_back(map_entry(text, table, (style.has_slash ? "/" : "") + from, to, " = "));
    }
    if (table) return append_entries(text, table, entries);
    // A book with other outputs has HTML only if it says so, and an inline table takes no more
    // keys.
    if ((root["output"] && !html) || html.is_bracketed) return std::nullopt;
    return append_lines(text, "\n[output.html.redirect]\n" + join(entries, "\n"));
  }

  std::optional<Edit> add_to_navigation(const syntax::Document& file,
                                        const NavigationEntry& entry) const override {
    if (file_name(file.path()) != summary_name) return std::nullopt;
    const std::string_view text = file.text();
    const Span line = line_around(text, entry.after.path.begin);
    const std::string_view lead = line.of(text).substr(0, line.of(text).find('['));
    // After the chapter's own subchapters.
    size_t end = line.end;
    const size_t indent = skip_while(lead, 0, is_blank);
    for (size_t next = end + 1; next < text.size(); next = line_end(text, next) + 1) {
      const size_t first = skip_while(text, next, is_blank);
      if (byte_at(text, first) == '\n') continue;
      if (first - next <= indent) break;
      end = line_end(text, next);
    }
    const bool has_angles = entry.after.quoting == Link::Quoting::markdown_angles;
    std::string title;
    for (const char c : entry.title) title.append(is_one_of(c, "[]<*`\\") ? "\\" : "") += c;
    return Edit{
        {end, end},
        fmt::format("\n{}[{}]({})", lead, title, has_angles ? '<' + entry.name + '>' : entry.name)};
  }

  std::optional<Edit> name_mount(const syntax::Document& config,
                                 std::string_view way) const override {
    const Setting root = read_config(config).root;
    const std::string entry = "src = " + double_quoted(way);
    if (root["book"]) return append_entries(config.text(), root["book"], {entry});
    return append_lines(config.text(), "\n[book]\n" + entry);
  }

  std::vector<finder::PathFinding> check_moves(const LinkTree& tree, const Site& site,
                                               const PathMap& after) const override {
    const std::string summary = join_path(site.root, summary_name);
    const std::string wanted = join_path(after(site.root), summary_name);
    if (after(summary) != wanted && tree.exists(summary))
      return {{summary, fmt::format("mdBook looks for this file as {}", wanted)}};
    const std::string first = first_chapter(tree, summary);
    if (parent_path(first) != site.root || parent_path(after(first)) == after(site.root) ||
        !has_relative_link(tree, first))
      return {};
    return {{first,
             "mdBook copies the first chapter to the book's top, where its links then lead "
             "nowhere; keep it there"}};
  }

 private:
  struct Style {
    bool has_slash = true;    ///< Before a source.
    bool is_relative = true;  ///< A target. It then works wherever the book is served.
    std::string base_path;
  };

  static Style style_of(const Setting& table, const Site& site) {
    Style style;
    for (const Setting& item : table.items) {
      style.has_slash = item.key.value.starts_with('/');
      const std::string& target = item.text.value;
      if (target.find("//") != target.npos) continue;
      style.is_relative = !target.starts_with('/');
      style.base_path = target.starts_with(site.base_path) ? site.base_path : "/";
    }
    return style;
  }

  static std::string file_url(const std::string& url) {
    return url_folder(url) == url ? url + "index.html" : url;
  }
};

}  // namespace

const Generator& mdbook() {
  static const MdBook generator;
  return generator;
}

}  // namespace rewright::links
