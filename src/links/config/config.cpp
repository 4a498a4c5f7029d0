#include "rewright/links/config.h"

#include <algorithm>

#include "rewright/text/ascii.h"
#include "rewright/text/path.h"
#include "rewright/text/word_list.h"

namespace rewright::links {
namespace {

template <typename Test>
void collect_settings(const Setting& setting, const Test& test,
                      std::vector<const Setting*>& found) {
  if (test(setting)) found.push_back(&setting);
  for (const Setting& item : setting.items) collect_settings(item, test, found);
}

}  // namespace

const Setting& Setting::operator[](std::string_view name) const {
  static const Setting none;
  const auto item = std::find_if(items.rbegin(), items.rend(), [&](const Setting& each) {
    return equals_ignoring_ascii_case(each.key.value, name);
  });
  return item == items.rend() ? none : *item;
}

std::string_view Setting::value_or(std::string_view fallback) const {
  return kind == Kind::scalar ? std::string_view(text.value) : fallback;
}

bool Setting::is_on(bool fallback) const {
  const std::string word = ascii_lowercase(value_or(""));
  return fallback ? !is_among(word, "false no off") : is_among(word, "true yes on");
}

std::vector<const Setting*> Setting::scalars() const {
  std::vector<const Setting*> found;
  collect_settings(
      *this, [](const Setting& each) { return each.kind == Kind::scalar; }, found);
  return found;
}

std::vector<const Setting*> Setting::with_key(std::string_view names) const {
  std::vector<const Setting*> found;
  collect_settings(
      *this, [&](const Setting& each) { return is_among(each.key.value, names); }, found);
  return found;
}

Config front_matter_in(std::string_view page) {
  const std::optional<syntax::FrontMatter> front = syntax::front_matter_of(page);
  if (!front) return {};
  return front->is_toml ? read_toml(page, front->data) : read_yaml(page, front->data);
}

Config read_config(const syntax::Document& document) {
  const std::string_view text = document.text();
  if (document.format() == syntax::Format::markdown) return front_matter_in(text);
  const std::string_view end = extension(document.path());
  if (end == ".toml") return read_toml(text, {0, text.size()});
  if (end.empty() || is_among(end, ".yml .yaml .json")) return read_yaml(text, {0, text.size()});
  return read_script(document);
}

Config read_config(const finder::TreeView& tree, std::string_view path) {
  Config config;
  tree.read(path, [&](const syntax::Document& document) {
    const auto parse = [&] { return std::make_shared<const Config>(read_config(document)); };
    const auto rough_bytes = [&](const Config&) { return 10 * document.text().size(); };
    config = *finder::remembered<Config>(tree.memo(), path, document.text(), parse, rough_bytes);
  });
  return config;
}

void add_setting_links(std::string_view text, const Setting& setting, Link::Kind kind,
                       std::vector<Link>& found) {
  for (const Setting* scalar : setting.scalars()) {
    const Span span = scalar->text.span;
    Link link = syntax::url_link(text, span, scalar->text.quoting);
    // A file's name may hold a colon.
    const bool is_url = kind == Link::Kind::route || span.of(text).find("//") != text.npos ||
                        span.of(text).starts_with("mailto:");
    if ((link.kind == Link::Kind::external && is_url) || span.empty()) continue;
    const bool has_fragment = kind == Link::Kind::route || kind == Link::Kind::hugo_ref ||
                              link.path.of(text).ends_with(".md");
    if (!has_fragment) link = {span, kind, link.quoting};
    link.kind = kind;
    found.push_back(link);
  }
}

}  // namespace rewright::links
