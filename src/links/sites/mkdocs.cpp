#include "links/yaml_settings.h"
#include "rewright/links/site.h"
#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
#include "rewright/text/path.h"
#include "rewright/text/word_list.h"

namespace rewright::links {
namespace {

bool names_page(const Setting& setting, std::string_view path) {
  return is_among(setting.section, "nav pages extra_css extra_javascript extra_templates") ||
         (setting.section == "theme" && is_among(setting.key, "logo favicon")) ||
         // The redirects plugin maps an old page to a living one.
         (setting.section == "plugins" && setting.key.ends_with(".md") && path.ends_with(".md"));
}

/// Patterns as in .gitignore, one a line. Each names the page, or the folder before its wildcard.
void add_page_patterns(std::string_view text, const Setting& setting, std::vector<Link>& found) {
  text = text.substr(0, setting.span.end);
  for (size_t at = setting.span.begin; at < text.size(); at = line_end(text, at) + 1) {
    Span path = trimmed(text, {at, line_end(text, at)});
    if (path.of(text).starts_with('!')) ++path.begin;
    const std::string_view pattern = path.of(text);
    const size_t wildcard = pattern.find_first_of("*?[");
    if (wildcard != pattern.npos) path.end = path.begin + (pattern.rfind('/', wildcard) + 1);
    if (pattern.starts_with('#') || path.of(text) == "/") continue;
    found.push_back({path, Link::Kind::mkdocs_page, setting.quoting});
  }
}

class MkDocs final : public Generator {
 public:
  bool is_config(std::string_view path) const override {
    return (path.ends_with(".yml") || path.ends_with(".yaml")) &&
           file_name(path).starts_with("mkdocs");
  }

  Site read_site(const syntax::Document& config) const override {
    const Settings settings = read_yaml_settings(config.text());
    Site site{.generator = this,
              .config = std::string(config.path()),
              .root = "docs",
              .slugs = SlugStyle::python_markdown,
              .has_directory_urls = true,
              .is_root_implied = true,
              .error = settings.error};
    for (const Setting& setting : settings.all) {
      if (setting.section == "docs_dir") {
        site.root = setting.value;
        site.is_root_implied = false;
      } else if (setting.section == "use_directory_urls") {
        site.has_directory_urls = !is_among(ascii_lowercase(setting.value), "false no off");
      } else if (setting.section == "markdown_extensions" &&
                 is_among(setting.key, "slugify case")) {
        // Those that sites choose in place of the default keep Unicode, as GitHub's does.
        site.slugs = SlugStyle::github;
      }
    }
    site.root = resolve_path(parent_path(config.path()), site.root);
    return site;
  }

  void add_config_links(const syntax::Document& config, std::vector<Link>& found) const override {
    const std::string_view text = config.text();
    for (const Setting& setting : read_yaml_settings(text).all) {
      Link link{setting.span, Link::Kind::mkdocs_page, setting.quoting};
      if (const size_t page = setting.span.of(text).find(".md#"); page != text.npos) {
        link.path.end = link.path.begin + page + 3;
        link.anchor = {link.path.end + 1, setting.span.end};
      }
      if (is_among(setting.section, "not_in_nav exclude_docs draft_docs")) {
        add_page_patterns(text, setting, found);
      } else if (is_among(setting.section, "docs_dir hooks watch INHERIT") ||
                 setting.key == "custom_dir") {
        found.push_back({setting.span, Link::Kind::mkdocs_folder, setting.quoting});
      } else if (names_page(setting, link.path.of(text))) {
        found.push_back(link);
      }
    }
  }
};

}  // namespace

const Generator& mkdocs() {
  static const MkDocs generator;
  return generator;
}

}  // namespace rewright::links
