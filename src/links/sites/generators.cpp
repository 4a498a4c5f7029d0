#include <algorithm>
#include <array>

#include "links/sites/common.h"

namespace rewright::links {

std::span<const Generator* const> generators() {
  static const std::array all = {&docusaurus(), &hugo(), &mdbook(), &mkdocs(), &sphinx()};
  return all;
}

bool is_site_settings(std::string_view path) {
  const std::string_view name = file_name(path);
  return name == "_redirects" || std::ranges::any_of(generators(), [&](const Generator* generator) {
           return generator->is_config_name(name) || generator->is_list(path);
         });
}

std::optional<size_t> settings_error(const LinkTree& tree, const syntax::Document& file) {
  const auto own = std::ranges::find(tree.sites(), file.path(), &Site::config);
  if (own != tree.sites().end()) return own->error;
  const Site* site = tree.site_around(file.path());
  const bool is_list = site != nullptr && (site->generator->is_list(file.path()) ||
                                           std::ranges::count(site->named_lists, file.path()) > 0);
  return is_list ? read_config(file).error : std::nullopt;
}

}  // namespace rewright::links
