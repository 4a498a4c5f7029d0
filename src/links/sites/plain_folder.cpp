#include "links/sites/common.h"

namespace rewright::links {
namespace {

class PlainFolder final : public Generator {
 public:
  std::string_view title() const override { return "published"; }
  bool is_config_name(std::string_view /*name*/) const override { return false; }

  std::optional<Site> read_site(const std::string& folder,
                                const finder::TreeView& tree) const override {
    Site site{.generator = this, .home = folder, .root = folder, .mounts = {{folder}}};
    const std::string redirects = join_path(folder, "_redirects");
    if (tree.kind(redirects) == finder::TreeView::Kind::file) site.host_redirect_file = redirects;
    return site;
  }

  void add_links(const syntax::Document& /*document*/,
                 std::vector<Link>& /*found*/) const override {}

  Publication publish(const LinkTree& tree, const Site& /*site*/, const Mount& mount,
                      std::string_view path) const override {
    if (tree.is_directory(path)) return {};
    const std::string name = relative_path(path, mount.folder);
    if (path.ends_with(".html")) return {html_url(without_extension(name)), true};
    return {name, path.ends_with(".md")};
  }
};

}  // namespace

const Generator& plain_folder() {
  static const PlainFolder generator;
  return generator;
}

}  // namespace rewright::links
