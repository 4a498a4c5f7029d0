#include "rewright/links/site.h"

namespace rewright::links {

const Generator* generator_configured_by(std::string_view path) {
  for (const Generator* generator : {&mkdocs(), &sphinx()}) {
    if (generator->is_config(path)) return generator;
  }
  return nullptr;
}

}  // namespace rewright::links
