#include "rewright/links/redirects.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "rewright/links/urls.h"
#include "rewright/text/escape.h"
#include "rewright/text/path.h"

namespace rewright::links {
namespace {

using Edits = std::optional<std::vector<Edit>>;

class SiteRedirects {
 public:
  SiteRedirects(const LinkTree& after, const Site& site, std::vector<RedirectStep>& steps)
      : after_(after), site_(site), steps_(steps) {}

  void plan(const LinkTree& before, const Site& old_site, const Generator::PathMap& moved) {
    std::set<std::string_view> old_urls;
    for (const auto& [url, file] : before.urls_of(old_site)) {
      old_urls.insert(url_stem(url));
      const Publication& old = before.publication(old_site, file);
      if (old.is_page && before.site_of(file) == &old_site)
        compare(old, relative_path(file, old_site.root), moved(file));
    }
    for (const auto& [url, file] : after_.urls_of(site_)) {
      if (old_urls.contains(url_stem(url)) || !after_.publication(site_, file).is_page) continue;
      displaced_.emplace(url_stem(url));
      if (first_page_.empty()) first_page_ = file;
    }
    remove_displaced();
    add_new_redirects();
  }

 private:
  bool is_taken(std::string_view url) const {
    const std::optional<UrlTarget> target = find_url(after_, site_, url);
    return target && url_stem(*after_.publication(site_, target->file).url) == url_stem(url);
  }

  void compare(const Publication& old, const std::string& old_name, const std::string& page) {
    const Publication& now = after_.publication(site_, page);
    // An alias that starts at its page means another URL once that has moved.
    std::vector<std::string> urls =
        old.aliases.size() == now.aliases.size() ? old.aliases : std::vector<std::string>();
    urls.push_back(*old.url);
    for (const std::string& url : urls) {
      const auto is_same = [&](const std::string& other) {
        return url_stem(other) == url_stem(url);
      };
      if (is_taken(url) || std::ranges::any_of(now.aliases, is_same)) continue;
      if (!now.url) {
        steps_.push_back(
            {page, page, [](const syntax::Document& /*file*/) { return Edits(); },
             fmt::format("this page no longer has a URL, so /{} gets no redirect", url)});
        continue;
      }
      moves_.push_back({old_name, relative_path(page, site_.root), url, *now.url});
      pages_.push_back(page);
      displaced_.emplace(url_stem(url));
      if (first_page_.empty()) first_page_ = page;
    }
  }

  void remove_displaced() {
    if (displaced_.empty()) return;
    const auto is_displaced = [&](const std::string& url) {
      return displaced_.contains(url_stem(url));
    };
    remove_from(*site_.generator, site_.redirect_file);
    remove_from(host_redirects(), site_.host_redirect_file);
    for (const auto& [url, file] : after_.urls_of(site_)) {
      if (std::ranges::any_of(after_.publication(site_, file).aliases, is_displaced))
        remove_from(*site_.generator, file);
    }
  }

  void remove_from(const RedirectStore& store, const std::string& path) {
    if (path.empty()) return;
    steps_.push_back({path, first_page_,
                      [&store, &site = site_, urls = displaced_](const syntax::Document& file) {
                        std::vector<Edit> edits;
                        for (const Redirect& redirect : store.redirects_in(site, file)) {
                          if (!urls.contains(url_stem(redirect.url))) continue;
                          Span span = redirect.removal;
                          // Two in one line may each take the comma between them.
                          if (!edits.empty())
                            span.begin = std::clamp(edits.back().span.end, span.begin, span.end);
                          edits.push_back({span, ""});
                        }
                        return Edits(std::move(edits));
                      }});
  }

  void add_new_redirects() {
    if (moves_.empty()) return;
    const Generator& generator = *site_.generator;
    if (generator.keeps_redirects_in_pages()) {
      for (size_t index = 0; index < moves_.size(); ++index)
        add_to(generator, pages_[index], {moves_[index]}, pages_[index]);
    } else if (site_.redirect_file.empty() && !site_.host_redirect_file.empty()) {
      add_to(host_redirects(), site_.host_redirect_file, moves_, pages_[0]);
    } else {
      const bool has_place = !site_.redirect_file.empty();
      add_to(generator,
             has_place              ? site_.redirect_file
             : site_.config.empty() ? pages_[0]
                                    : site_.config,
             moves_, pages_[0]);
    }
  }

  void add_to(const RedirectStore& store, const std::string& path, std::vector<PageMove> moves,
              const std::string& page) {
    std::string failure = fmt::format("there is no place for {}, such as /{} to /{}; add {}",
                                      counted(moves.size(), "redirect"), moves[0].old_url,
                                      moves[0].new_url, site_.generator->redirect_advice());
    steps_.push_back(
        {path, page,
         [&store, &site = site_, all = std::move(moves)](const syntax::Document& file) {
           std::optional<Edit> edit =
               site.error ? std::nullopt : store.add_redirects(site, file, all);
           return edit ? Edits({std::move(*edit)}) : Edits();
         },
         std::move(failure)});
  }

  const LinkTree& after_;
  const Site& site_;
  std::vector<RedirectStep>& steps_;
  std::vector<PageMove> moves_;
  std::vector<std::string> pages_;  ///< One for each of them.
  /// The URLs that no old redirect may keep: those of new pages, and of new redirects.
  std::set<std::string, std::less<>> displaced_;
  std::string first_page_;
};

}  // namespace

std::vector<RedirectStep> redirect_steps(const LinkTree& before, const LinkTree& after,
                                         const Generator::PathMap& moved) {
  std::vector<RedirectStep> steps;
  for (const Site& old_site : before.sites()) {
    const auto site = std::ranges::find_if(after.sites(), [&](const Site& each) {
      return old_site.config.empty() ? each.config.empty() && each.home == old_site.home
                                     : each.config == moved(old_site.config);
    });
    if (site != after.sites().end())
      SiteRedirects(after, *site, steps).plan(before, old_site, moved);
  }
  return steps;
}

}  // namespace rewright::links
