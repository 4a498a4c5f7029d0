#include "rewright/links/site.h"
#include "rewright/text/path.h"

namespace rewright::links {
namespace {

class Sphinx final : public Generator {
 public:
  bool is_config(std::string_view path) const override {
    return path == "conf.py" || path.ends_with("/conf.py");
  }

  Site read_site(const syntax::Document& config) const override {
    Site site{this, std::string(config.path()), std::string(parent_path(config.path()))};
    for (const syntax::Region& region : config.regions()) {
      site.labels_titles |= region.kind == syntax::Region::Kind::string &&
                            region.body.of(config.text()) == "sphinx.ext.autosectionlabel";
    }
    return site;
  }

  /// Its pages list each other, in toctrees.
  void add_config_links(const syntax::Document& /*config*/,
                        std::vector<Link>& /*found*/) const override {}
};

}  // namespace

const Generator& sphinx() {
  static const Sphinx generator;
  return generator;
}

}  // namespace rewright::links
