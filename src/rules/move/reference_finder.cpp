#include "rules/move/reference_finder.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "rewright/match/literal_set.h"
#include "rewright/syntax/c_files.h"
#include "rewright/text/escape.h"
#include "rewright/text/path.h"
#include "rewright/text/span_list.h"
#include "rules/move/included_files.h"
#include "rules/move/loose_paths.h"
#include "rules/move/mention_repair.h"
#include "rules/move/site_effects.h"

namespace rewright::rules::move {
namespace {

using Occurrences = std::vector<match::LiteralSet::Occurrence>;

/// Of `:glob:`, and of MyST's `glob: true`.
constexpr std::string_view glob_mark = "glob:";

/// A file that stays reaches a source only by naming it, or through a toctree pattern.
std::vector<match::Literal> names_to_look_for(const Relocation& relocation,
                                              const SiteTraces& traces) {
  std::set<std::string> all;
  const auto add = [&](std::string_view name) {
    for (std::string& spelling : links::spellings_of(name)) all.insert(std::move(spelling));
  };
  for (const Move& move : relocation.map().moves()) {
    const std::string_view name = file_name(move.from);
    const bool is_short = links::has_short_names(name) && !relocation.is_directory(move.from);
    add(is_short ? without_extension(name) : name);
    for (std::string& derived : derived_names(name)) all.insert(std::move(derived));
    if (is_short || relocation.is_directory(move.from)) all.emplace(glob_mark);
  }
  for (const std::string& directory : relocation.emptied()) add(file_name(directory));
  std::vector<match::Literal> literals;
  literals.reserve(all.size());
  for (const std::string& text : all) literals.push_back({text});
  std::set<std::string> in_any_case;
  for (const std::string& name : traces.names) {
    if (name.starts_with("[[")) {
      in_any_case.insert(name);
    } else {
      for (std::string& spelling : links::spellings_of(name))
        in_any_case.insert(std::move(spelling));
    }
  }
  for (const std::string& text : in_any_case) literals.push_back({text, true});
  return literals;
}

std::vector<match::Literal> source_paths(const Relocation& relocation) {
  std::vector<match::Literal> literals;
  for (const Move& move : relocation.map().moves()) literals.push_back({move.from});
  return literals;
}

bool may_lead_to_source(const links::Link& link, const Occurrences& names) {
  const auto begin_of = [](const auto& name) { return name.span.begin; };
  const auto next = std::ranges::lower_bound(names, link.path.begin, {}, begin_of);
  return link.kind == links::Link::Kind::sphinx_glob || links::names_page(link.kind) ||
         (next != names.end() && next->span.begin < link.path.end);
}

/// Whether a program may load its neighbours by their bare names.
bool uses_own_folder(std::string_view text) {
  return std::ranges::any_of(std::array{"__file__", "__dirname", "import.meta", "templateUrl"},
                             [&](const char* sign) { return text.find(sign) != text.npos; });
}

/// Goes over one file from the surest kind of reference to the least sure. What one kind has
/// understood, the next leaves alone.
class FileReferences {
 public:
  FileReferences(const Relocation& relocation, const IncludedFiles& included,
                 const syntax::Document& document, Matches& matches)
      : relocation_(relocation),
        included_(included),
        document_(document),
        text_(document.text()),
        matches_(matches),
        file_(relocation, document) {}

  /// Looks only at the links that hold one of `names`, unless there are none to go by.
  void mend_links(const Occurrences& names) {
    for (const links::Link& each : relocation_.links_in(document_)) {
      const links::Link link = page_in_label(each, file_).value_or(each);
      if (link.path.empty() || link.kind == links::Link::Kind::external) continue;
      if (!names.empty() && !may_lead_to_source(link, names)) continue;
      Repair repair = included_.repair_link(link, file_);
      (repair.kind == Repair::Kind::unresolved ? dead_links_ : links_).push_back(link.path);
      if (repair.kind == Repair::Kind::unresolved) check_ref_without_site(link);
      if (repair.kind != Repair::Kind::broken) check_stays_in_site(link);
      if (repair.kind == Repair::Kind::rewritten && !matches_.is_in_scope(link.path)) {
        repair = {Repair::Kind::broken,
                  fmt::format("{} must become {}, but lies outside the rule's scope",
                              in_quotes(link.path.of(text_)), in_quotes(repair.text))};
      }
      if (link.is_include()) repair.code = Code::broken_import;
      if (repair.kind != Repair::Kind::banned || matches_.is_in_scope(link.path)) {
        record(link.path, std::move(repair));
      }
    }
  }

  /// The source of a redirect is a URL of the past, however much it looks like a path that moves.
  void keep_redirect_sources() {
    for (const links::Site& site : relocation_.sites()) {
      const bool is_own = site.redirect_file == document_.path();
      if (!is_own && site.host_redirect_file != document_.path()) continue;
      const links::RedirectStore& store = is_own ? *site.generator : links::host_redirects();
      for (const links::Redirect& redirect : store.redirects_in(site, document_)) {
        links_.push_back(redirect.source);
        record(redirect.source, check_redirect_source(redirect.url, site, relocation_));
      }
      std::ranges::sort(links_, {}, &Span::begin);
    }
  }

  void mend_settings() {
    const links::Site* site =
        relocation_.is_ban() ? nullptr : file_.resolver.site_for(links::Link::Kind::config_path);
    if (site == nullptr || !concerns_site(relocation_, *site)) return;
    if (const std::optional<size_t> error = links::settings_error(relocation_, document_)) {
      matches_.report(
          {*error, *error}, Code::unparsed,
          "the configuration does not parse here, so the pages that it names further on are left");
    }
    if (site->config != document_.path()) return;
    for (auto& [span, repair] : repair_mounts(*site, file_)) record(span, std::move(repair));
  }

  void mend_mentions(const Occurrences& sources) {
    for (const auto& source : sources) {
      const bool is_taken = !mentions_.empty() && source.span.begin < mentions_.back().end;
      if (is_taken || any_overlaps(links_, source.span)) continue;
      const auto mention = mention_at(source.span, document_, relocation_);
      if (!mention) {
        record(source.span, check_path_from_outside(source.span, document_, relocation_));
        continue;
      }
      Span span = mention->path;
      Repair repair =
          repair_mention(*mention, span, any_overlaps(dead_links_, span), document_, relocation_);
      if (repair.kind == Repair::Kind::unresolved) continue;
      mentions_.push_back(mention->path);
      if (matches_.is_in_scope(span)) record(span, std::move(repair));
    }
  }

  /// Looks at the path around an offset, and returns where that ends.
  size_t check_loose_path(size_t offset) {
    const Span span = links::path_around(text_, offset);
    if (span.end > offset) check_loose_path(span);
    return std::max(span.end, offset + 1);
  }

  void check_loose_path(Span span) {
    if (!span.empty() && !any_overlaps(links_, span) && !any_overlaps(dead_links_, span) &&
        !any_overlaps(mentions_, span)) {
      Repair repair = repair_loose_path(span, document_, file_.own_directory, relocation_);
      if (repair.kind == Repair::Kind::unresolved) repair = check_site_words(span, file_);
      if (repair.kind != Repair::Kind::unresolved && matches_.is_in_scope(span)) {
        record(span, std::move(repair));
      }
    }
  }

 private:
  /// Pages may be mounted by a Hugo site that another repository holds.
  void check_ref_without_site(const links::Link& link) {
    if (link.kind != links::Link::Kind::hugo_ref || file_.resolver.site_for(link.kind) != nullptr ||
        relocation_.is_ban())
      return;
    const std::string way = normalize_path(link.path.of(text_));
    const std::string name =
        way.substr(way.starts_with('/') ? 1 : 0) + (extension(way).empty() ? ".md" : "");
    for (const std::string_view page : relocation_.files_ending_in(name)) {
      if (relocation_.concerns(page) && !relocation_.after(page).ends_with('/' + name))
        return record(
            link.path,
            Repair::broken(fmt::format(
                "{} may mean {}, which moves, but no Hugo configuration says so; update it by hand",
                in_quotes(way), page)));
    }
  }

  /// A path can follow a page out of its site, but the built site then lacks that page.
  void check_stays_in_site(const links::Link& link) {
    const links::Site* site = file_.resolver.site();
    if (site == nullptr || link.kind != links::Link::Kind::url || relocation_.is_ban()) return;
    const std::optional<std::string> target = file_.resolver.file_of(link, text_);
    if (!target || (!relocation_.concerns(*target) && file_.new_path == document_.path())) return;
    const std::string new_target = relocation_.after(*target);
    if (relocation_.publication(*site, *target).url && !relocation_.url_after(*site, new_target) &&
        relocation_.url_after(*site, file_.new_path)) {
      record(link.path,
             Repair::broken(fmt::format("{} leads to {}, which as {} is no longer part of the site",
                                        in_quotes(link.path.of(text_)), *target, new_target)));
    }
  }

  void record(Span span, Repair repair) {
    const bool is_idle =
        repair.kind == Repair::Kind::unresolved || repair.kind == Repair::Kind::intact;
    if (is_idle || matches_.is_exempt(span)) return;
    if (repair.kind == Repair::Kind::rewritten) {
      matches_.repair(span, std::move(repair.text), repair.code);
    } else if (repair.kind == Repair::Kind::broken) {
      matches_.report(span, repair.code, std::move(repair.text));
    } else {
      matches_.add(span, std::nullopt);
    }
  }

  const Relocation& relocation_;
  const IncludedFiles& included_;
  const syntax::Document& document_;
  std::string_view text_;
  Matches& matches_;
  LinkingFile file_;
  std::vector<Span> links_;
  std::vector<Span> dead_links_;
  std::vector<Span> mentions_;
};

class ReferenceFinder final : public Finder {
 public:
  explicit ReferenceFinder(std::shared_ptr<const Relocation> relocation)
      : relocation_(std::move(relocation)),
        traces_(*relocation_),
        folders_(traces_.folders.begin(), traces_.folders.end()),
        included_(*relocation_),
        literals_(names_to_look_for(*relocation_, traces_)),
        names_(literals_),
        sources_(source_paths(*relocation_)) {}

  match::Needles needles() const override {
    match::Needles needles;
    for (const match::Literal& literal : literals_) {
      if (literal.text == glob_mark) {
        needles.add_except_in(syntax::is_named_as_c, {&glob_mark, 1});
      } else {
        needles.add(literal.text, literal.ignore_case);
      }
    }
    return needles;
  }

  bool always_reads(std::string_view path) const override {
    if (relocation_->is_ban()) return false;
    if (relocation_->map().find(path) != nullptr || included_.has_moving_host(path)) return true;
    const auto is_config = [&](const links::Site& site) {
      return site.config == path || site.redirect_file == path || site.host_redirect_file == path;
    };
    if (std::ranges::any_of(relocation_->sites(), is_config)) return true;
    return find_enclosing(folders_, path) != folders_.end() && links::is_linking_file(path);
  }

  bool reports_in_excluded_files() const override { return !relocation_->is_ban(); }

  void find(const syntax::Document& document, Matches& matches) const override {
    const std::string_view path = document.path();
    const std::string_view text = document.text();
    const Occurrences names = names_.find_all(text);
    if (names.empty() && !always_reads(path)) return;

    FileReferences references(*relocation_, included_, document, matches);
    references.mend_links(always_reads(path) ? Occurrences() : names);
    references.keep_redirect_sources();
    if (links::is_site_settings(path)) references.mend_settings();
    references.mend_mentions(sources_.find_all(text));

    size_t done = 0;
    if (relocation_->after(path) == path) {
      for (const auto& name : names) {
        if (name.span.begin >= done) done = references.check_loose_path(name.span.begin);
      }
      return;
    }
    // Any path in a file that moves may break.
    const bool has_bare_names = links::is_build_file(path);
    while ((done = has_bare_names ? done : text.find('/', done)) < text.size()) {
      done = references.check_loose_path(done);
    }
    if (has_bare_names || !document.has(syntax::feature::quoted_text) || !uses_own_folder(text))
      return;
    for (const syntax::Region& string : document.regions()) {
      const std::string_view way = string.body.of(text);
      // The search above takes dots at the end for a full stop.
      if (string.kind == syntax::Region::Kind::string && links::is_plain_path(way) &&
          (!is_one_of('/', way) || way.ends_with("..")))
        references.check_loose_path(string.body);
    }
  }

 private:
  std::shared_ptr<const Relocation> relocation_;
  SiteTraces traces_;
  std::vector<std::string_view> folders_;
  IncludedFiles included_;
  std::vector<match::Literal> literals_;
  match::LiteralSet names_;
  match::LiteralSet sources_;
};

/// Takes back moves that were made, to see which of the links that are dead would live again.
class LateLinkFinder final : public Finder {
 public:
  LateLinkFinder(const TreeView& tree, const std::vector<Move>& made)
      : now_(tree),
        view_before_(tree, reversed(made)),
        relocation_(view_before_, made, Relocation::Mode::move) {}

  match::Needles needles() const override {
    match::Needles needles;
    for (const match::Literal& literal : names_to_look_for(relocation_, SiteTraces(relocation_))) {
      needles.add(literal.text, literal.ignore_case);
    }
    return needles;
  }

  void find(const syntax::Document& document, Matches& matches) const override {
    const std::string_view text = document.text();
    const links::Resolver resolver(now_, document.path());
    const std::string path(document.path());
    for (const links::Link& link : now_.links_in(document)) {
      if (link.path.empty() || link.kind == links::Link::Kind::external ||
          link.kind == links::Link::Kind::sphinx_glob || resolver.file_of(link, text)) {
        continue;
      }
      const std::optional<links::SiteUrl> url = resolver.url_of(link, text);
      if (url && now_.is_redirected(*url->site, url->url)) continue;
      // A file that has moved may have got the link before or after that.
      for (const std::string& start : {path, view_before_.path_of(path)}) {
        const syntax::Document old_file(start, text, document.language());
        const LinkingFile file(relocation_, old_file, path);
        const std::optional<std::string> target = file.resolver.file_of(link, text);
        Repair repair =
            target && relocation_.concerns(*target) ? repair_link(link, file) : Repair();
        if (repair.kind != Repair::Kind::rewritten || !matches.admits(link.path)) continue;
        matches.repair(link.path, std::move(repair.text),
                       link.is_include() ? Code::broken_import : Code::broken_link);
        break;
      }
    }
  }

  bool counts_matches() const override { return false; }

 private:
  static std::vector<Move> reversed(std::vector<Move> moves) {
    for (Move& move : moves) std::swap(move.from, move.to);
    return moves;
  }

  links::LinkTree now_;
  links::MovedView view_before_;
  Relocation relocation_;
};

}  // namespace

std::shared_ptr<const Finder> make_reference_finder(std::shared_ptr<const Relocation> relocation) {
  return std::make_shared<ReferenceFinder>(std::move(relocation));
}

std::shared_ptr<const Finder> make_late_link_finder(const TreeView& tree,
                                                    const std::vector<Move>& made) {
  return std::make_shared<LateLinkFinder>(tree, made);
}

std::vector<std::string> words_for(const std::vector<Move>& moves) {
  std::vector<std::string> words{std::string(glob_mark)};
  for (const Move& move : moves) {
    const std::string_view name = file_name(move.from);
    std::ranges::move(links::spellings_of(without_extension(name)), std::back_inserter(words));
  }
  return words;
}

}  // namespace rewright::rules::move
