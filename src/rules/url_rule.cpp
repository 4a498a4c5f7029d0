#include <algorithm>
#include <set>

#include "rewright/match/literal_set.h"
#include "rewright/rules/registry.h"
#include "rewright/text/ascii.h"
#include "rewright/text/escape.h"
#include "rewright/text/unicode.h"
#include "rules/url_context.h"

namespace rewright::rules {
namespace {

struct Url {
  std::string scheme;
  std::string host;
  std::string path;  ///< All after the host, without a trailing slash.

  size_t size_from_host() const { return host.size() + path.size(); }

  bool stands_at(std::string_view text, size_t offset) const {
    return equals_ignoring_ascii_case(text.substr(offset, host.size()), host) &&
           text.substr(offset + host.size()).starts_with(path);
  }
};

Url parse_url(std::string_view text, const Value& value) {
  if (std::ranges::any_of(text, is_space)) {
    value.fail(in_quotes(text) + " is not a URL", "remove the white space, or write it as %20");
  }
  Url url;
  std::string_view rest = text;
  const size_t scheme_end =
      skip_while(text, 0, [](char c) { return is_alnum(c) || is_one_of(c, "+.-"); });
  if (text.substr(scheme_end).starts_with("://")) {
    url.scheme = text.substr(0, scheme_end);
    rest.remove_prefix(scheme_end + 3);
  } else if (text.starts_with("//")) {
    rest.remove_prefix(2);
  }
  while (rest.ends_with('/')) rest.remove_suffix(1);
  url.host = rest.substr(0, rest.find_first_of("/?#"));
  url.path = rest.substr(url.host.size());
  if (url.host.empty() || url.host.starts_with('.')) {
    value.fail(in_quotes(text) + " has no host",
               "write it as example.org/docs; for paths in the tree, use \"move\" or \"text\"");
  }
  return url;
}

struct Redirect {
  Url from;
  std::optional<Url> to;

  /// The new URL starts with the old, and is what stands here.
  bool is_done_at(std::string_view text, size_t begin, size_t host) const {
    return to && to->size_from_host() > from.size_from_host() && to->stands_at(text, host) &&
           url_end(text, {begin, host + to->size_from_host()}, to->path.empty()) ==
               UrlEnd::boundary;
  }

  /// False when more of a path, a query or a fragment would land after the new URL's own.
  bool can_keep_rest(std::string_view rest) const {
    if (!to || from.path.find_first_of("?#") != std::string::npos) return true;
    const std::string_view clashing = is_one_of('#', to->path)   ? "/?#"
                                      : is_one_of('?', to->path) ? "/?"
                                                                 : "";
    return !is_one_of(byte_at(rest, 0), clashing) || (rest[0] != '/' && !is_word_at(rest, 1));
  }

  /// A rule for `git+https` or for `https` both fit `git+https://`.
  std::optional<size_t> begin_with_scheme(std::string_view text, const UrlLead& lead) const {
    if (from.scheme.empty()) return lead.begin;
    const size_t end = lead.begin + lead.scheme.size();
    if (lead.scheme.size() > from.scheme.size() || end < from.scheme.size()) return std::nullopt;
    const Span scheme{end - from.scheme.size(), end};
    if (!equals_ignoring_ascii_case(scheme.of(text), from.scheme)) return std::nullopt;
    return scheme.begin;
  }

  /// `before_host` is the matched text up to the host.
  std::optional<std::string> rewritten(std::string_view before_host, const UrlLead& lead) const {
    if (!to) return std::nullopt;
    const std::string start = to->scheme.empty() || !lead.takes_scheme
                                  ? std::string(before_host)
                                  : to->scheme + "://" + std::string(lead.user);
    return start + to->host + to->path;
  }
};

std::vector<Redirect> read_redirects(const RuleSpec& spec) {
  std::vector<Redirect> redirects;
  std::set<std::string> seen;
  for (const Pair& pair : spec.pairs()) {
    Redirect redirect{parse_url(pair.from, *pair.from_value)};
    if (pair.to) redirect.to = parse_url(*pair.to, *pair.to_value);
    const Url& from = redirect.from;
    if (!seen.insert(ascii_lowercase(from.scheme + "://" + from.host) + from.path).second) {
      pair.from_value->fail(in_quotes(pair.from) + " comes twice", "keep one of the pairs");
    }
    redirects.push_back(std::move(redirect));
  }
  // Of two that differ only in having a scheme, that one is the longer match.
  std::stable_partition(redirects.begin(), redirects.end(),
                        [](const Redirect& each) { return !each.from.scheme.empty(); });
  return redirects;
}

std::vector<match::Literal> old_locations(const std::vector<Redirect>& redirects) {
  std::vector<match::Literal> literals;
  literals.reserve(redirects.size());
  for (const Redirect& redirect : redirects) {
    literals.push_back({redirect.from.host + redirect.from.path, true});
  }
  return literals;
}

class UrlFinder : public Finder {
 public:
  explicit UrlFinder(const RuleSpec& spec)
      : redirects_(read_redirects(spec)), locations_(old_locations(redirects_)) {}

  match::Needles needles() const override {
    match::Needles needles;
    for (const Redirect& redirect : redirects_) {
      // A path has a case, which makes for a quicker search, but a short one filters little.
      const Url& from = redirect.from;
      const bool path_suffices = from.path.size() > 8;
      needles.add(path_suffices ? from.path : from.host + from.path, !path_suffices);
    }
    return needles;
  }

  void find(const syntax::Document& document, Matches& matches) const override {
    size_t free_from = 0;
    for (const auto& [location, index] : locations_.find_all(document.text())) {
      if (location.begin < free_from) continue;
      if (claim(redirects_[index], document.text(), location, matches)) free_from = location.end;
    }
  }

 private:
  /// True when the URL at `location` is this redirect's, whatever comes of it.
  static bool claim(const Redirect& redirect, std::string_view text, Span location,
                    Matches& matches) {
    if (!redirect.from.stands_at(text, location.begin)) return false;
    const std::optional<UrlLead> lead = url_lead(text, location.begin);
    const std::optional<size_t> begin =
        lead ? redirect.begin_with_scheme(text, *lead) : std::nullopt;
    if (!begin) return false;
    const Span span{*begin, location.end};
    const UrlEnd end = url_end(text, span, redirect.from.path.empty());
    if (end == UrlEnd::none) return false;

    if (redirect.is_done_at(text, span.begin, location.begin) || !matches.admits(span)) return true;
    const Span longer{span.begin, skip_while(text, span.end + 1, is_alnum)};
    if (end == UrlEnd::doubtful) {
      matches.report(longer, Code::uncertain,
                     in_quotes(longer.of(text)) +
                         " may or may not be the same page; if it is, give it a pair of its own");
    } else if (!redirect.can_keep_rest(text.substr(span.end))) {
      matches.report(longer, Code::uncertain,
                     in_quotes(longer.of(text)) +
                         " goes on, and that cannot follow the new URL's query or fragment");
    } else {
      matches.add(span, redirect.rewritten(Span{span.begin, location.begin}.of(text), *lead));
    }
    return true;
  }

  std::vector<Redirect> redirects_;
  match::LiteralSet locations_;
};

}  // namespace

Behaviour make_url_rule(const RuleSpec& spec) { return std::make_shared<const UrlFinder>(spec); }

}  // namespace rewright::rules
