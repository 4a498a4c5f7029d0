// `_redirects`, as Netlify, Cloudflare Pages and GitLab Pages read it: `/old /new 301`.

#include "links/sites/host_redirects.h"

#include <algorithm>

#include "links/sites/common.h"
#include "rewright/links/urls.h"
#include "rewright/text/ascii.h"

namespace rewright::links {
namespace {

struct HostRule {
  Span line;
  Span source;
  Span target;
  Span status;
};

std::vector<HostRule> host_rules_in(std::string_view text) {
  std::vector<HostRule> rules;
  for (const Span line : line_spans(text)) {
    const std::vector<Span> words = words_in_line(text, line);
    if (words.size() < 2) continue;
    // Conditions on the query may stand between the two.
    const auto target = std::find_if(words.begin() + 1, words.end(),
                                     [&](Span word) { return is_one_of('/', word.of(text)); });
    if (target == words.end()) continue;
    rules.push_back({line, words[0], *target, target + 1 == words.end() ? Span() : target[1]});
  }
  return rules;
}

bool is_catch_all(std::string_view text, const HostRule& rule) {
  return rule.source.of(text) == "/*";
}

class HostRedirects final : public RedirectStore {
 public:
  std::vector<Redirect> redirects_in(const Site& site,
                                     const syntax::Document& file) const override {
    const std::string_view text = file.text();
    std::vector<Redirect> found;
    for (const HostRule& rule : host_rules_in(text)) {
      const auto url = follow_url(site, "", decode_link(rule.source.of(text), Link::Quoting::url));
      if (!url || !url->lead) continue;
      found.push_back(
          {url->url, rule.source, {rule.line.begin, std::min(rule.line.end + 1, text.size())}});
    }
    return found;
  }

  std::optional<Edit> add_redirects(const Site& site, const syntax::Document& file,
                                    std::span<const PageMove> moves) const override {
    const std::string_view text = file.text();
    const std::vector<HostRule> rules = host_rules_in(text);
    // The first rule that fits decides, so none can follow one that takes every URL.
    const auto end =
        std::ranges::find_if(rules, [&](const HostRule& rule) { return is_catch_all(text, rule); });
    const HostRule* model = end == rules.begin() ? nullptr : &end[-1];
    std::vector<std::string> lines;
    for (const PageMove& move : moves) {
      lines.push_back(
          rule_like(text, model, site.base_path + move.old_url, site.base_path + move.new_url));
    }
    if (end == rules.end()) return append_lines(text, join(lines, "\n"));
    if (model == nullptr) return Edit{{end->line.begin, end->line.begin}, join(lines, "\n") + '\n'};
    return Edit{{model->line.end, model->line.end}, '\n' + join(lines, "\n")};
  }

 private:
  /// Takes the model's columns if it has any, and its status if that is a plain redirect's.
  static std::string rule_like(std::string_view text, const HostRule* model,
                               const std::string& from, const std::string& to) {
    const auto escaped = [](const std::string& url) {
      return encode_link(url, "", {.quoting = Link::Quoting::url}).value_or(url);
    };
    std::string line = escaped(from);
    if (model == nullptr) return line + ' ' + escaped(to) + " 301";
    const auto add = [&](Span place, std::string_view word) {
      const std::string_view gap =
          Span{skip_back_while(text, place.begin, is_blank), place.begin}.of(text);
      if (gap.starts_with("  ")) {
        line.resize(std::max(line.size() + 1, place.begin - model->line.begin), ' ');
      } else {
        line += gap;
      }
      line += word;
    };
    add(model->target, escaped(to));
    const std::string_view status = model->status.of(text);
    if (!status.empty()) add(model->status, status.starts_with('3') ? status : "301");
    return line;
  }
};

}  // namespace

void add_host_redirect_links(std::string_view text, std::vector<Link>& found) {
  for (const HostRule& rule : host_rules_in(text)) {
    Link link = syntax::url_link(text, rule.target, Link::Quoting::url);
    // `:splat` and its like stand for a part of the source.
    if (link.kind == Link::Kind::external || is_one_of(':', link.path.of(text))) continue;
    link.kind = Link::Kind::route;
    found.push_back(link);
  }
}

const RedirectStore& host_redirects() {
  static const HostRedirects store;
  return store;
}

}  // namespace rewright::links
