#include "rules/move/reference_finder.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "rewright/match/literal_set.h"
#include "rewright/text/escape.h"
#include "rewright/text/path.h"
#include "rules/move/mention_fate.h"
#include "rules/move/rst_layout.h"

namespace rewright::rules::move {
namespace {

using Occurrences = std::vector<match::LiteralSet::Occurrence>;

/// A file that stays reaches a source only by naming it, or through a toctree pattern.
std::vector<match::Literal> telltales(const Relocation& relocation) {
  std::set<std::string> all;
  const auto add = [&](std::string_view name) {
    for (std::string& spelling : links::spellings_of(name)) all.insert(std::move(spelling));
  };
  for (const Move& move : relocation.map().moves()) {
    const std::string_view name = file_name(move.from);
    const bool is_short = has_short_names(name) && !relocation.is_directory(move.from);
    add(is_short ? name.substr(0, name.size() - extension(name).size()) : name);
    for (const std::string& derived : derived_names(name)) add(derived);
    if (is_short || relocation.is_directory(move.from)) all.insert({":glob:", "glob: true"});
  }
  for (const std::string& directory : relocation.emptied()) add(file_name(directory));
  std::vector<match::Literal> literals;
  literals.reserve(all.size());
  for (const std::string& text : all) literals.push_back({text});
  return literals;
}

std::vector<match::Literal> source_paths(const Relocation& relocation) {
  std::vector<match::Literal> literals;
  for (const Move& move : relocation.map().moves()) literals.push_back({move.from});
  return literals;
}

/// `spans` are in order and apart.
bool overlaps_any(const std::vector<Span>& spans, Span span) {
  const auto next = std::ranges::upper_bound(spans, span.begin, {}, &Span::end);
  return next != spans.end() && next->overlaps(span);
}

bool may_lead_to_source(const links::Link& link, const Occurrences& names) {
  const auto begin_of = [](const auto& name) { return name.span.begin; };
  const auto next = std::ranges::lower_bound(names, link.path.begin, {}, begin_of);
  return link.kind == links::Link::Kind::sphinx_glob ||
         (next != names.end() && next->span.begin < link.path.end);
}

/// Goes over one file from the surest kind of reference to the least sure. What one kind has
/// understood, the next leaves alone.
class FileReferences {
 public:
  FileReferences(const Relocation& relocation, const syntax::Document& document, Matches& matches)
      : relocation_(relocation),
        document_(document),
        text_(document.text()),
        matches_(matches),
        bases_(relocation, document) {}

  /// Looks only at the links that hold one of `names`, unless there are none to go by.
  void mend_links(const Occurrences& names) {
    for (const links::Link& link : links::links_in(document_)) {
      if (!names.empty() && !may_lead_to_source(link, names)) continue;
      Fate fate = fate_of_link(link);
      (fate.kind == Fate::Kind::unresolved ? dead_links_ : links_).push_back(link.path);
      if (fate.kind == Fate::Kind::rewritten && !matches_.is_in_scope(link.path)) {
        fate = {Fate::Kind::broken,
                fmt::format("{} must become {}, but lies outside the rule's scope",
                            in_quotes(link.path.of(text_)), in_quotes(fate.text))};
      }
      if (fate.kind != Fate::Kind::banned || matches_.is_in_scope(link.path)) {
        record(link.path, std::move(fate));
      }
    }
  }

  /// MkDocs looks in `docs` unless it is told otherwise.
  void mend_default_docs_dir() {
    const Base& pages = bases_.mkdocs_pages();
    const std::string way = relative_path(pages.after, bases_.own_directory().after);
    if (way == "docs" || links::mkdocs_docs_dir(text_) || !relocation_.is_directory(pages.before)) {
      return;
    }
    const links::Link link{{}, links::Link::Kind::mkdocs_folder, links::Link::Quoting::yaml_plain};
    const std::optional<std::string> value = links::encode_link(way.empty() ? "." : way, "", link);
    if (!value) return;
    const std::string line = "docs_dir: " + *value;
    record({text_.size(), text_.size()},
           {Fate::Kind::rewritten, text_.ends_with('\n') ? line + '\n' : '\n' + line});
  }

  void mend_mentions(const Occurrences& sources) {
    for (const auto& source : sources) {
      const bool is_taken = !mentions_.empty() && source.span.begin < mentions_.back().end;
      if (is_taken || overlaps_any(links_, source.span)) continue;
      const auto mention = mention_at(source.span, document_, relocation_);
      if (!mention) continue;
      Span span = mention->path;
      Fate fate =
          fate_of_mention(*mention, span, overlaps_any(dead_links_, span), document_, relocation_);
      if (fate.kind == Fate::Kind::unresolved) continue;
      mentions_.push_back(mention->path);
      if (matches_.is_in_scope(span)) record(span, std::move(fate));
    }
  }

  /// Looks at the path around an offset, and returns where that ends.
  size_t check_loose_path(size_t offset) {
    const Span span = links::path_around(text_, offset);
    if (!span.empty() && !overlaps_any(links_, span) && !overlaps_any(dead_links_, span) &&
        !overlaps_any(mentions_, span)) {
      Fate fate = fate_of_loose_path(span, document_, bases_.own_directory(), relocation_);
      if (fate.kind != Fate::Kind::unresolved && matches_.is_in_scope(span)) {
        record(span, std::move(fate));
      }
    }
    return std::max(span.end, offset + 1);
  }

  /// Comes last, as references that share a table cell or a title share its room.
  void write_mends() {
    std::ranges::stable_sort(mends_, {}, [](const Mend& mend) { return mend.span.begin; });
    keep_rst_layout(document_, mends_);
    for (Mend& mend : mends_) {
      if (mend.fits) {
        matches_.replace(mend.span, std::move(mend.text));
      } else {
        matches_.report(mend.span, Code::broken_link,
                        fmt::format("{} must become {}, but its table cell is too narrow; widen "
                                    "the column and update it by hand",
                                    in_quotes(mend.span.of(text_)), in_quotes(mend.text)));
      }
    }
  }

 private:
  Fate fate_of_link(const links::Link& link) const {
    if (link.kind == links::Link::Kind::sphinx_glob) {
      return fate_of_glob(link, document_, bases_, relocation_);
    }
    // MkDocs adjusts the Markdown links that lead to a source, and leaves all others as they are.
    Fate in_site = fate_in_built_site(link, document_, relocation_);
    const bool is_html = link.quoting == links::Link::Quoting::url;
    if (is_html && in_site.kind != Fate::Kind::unresolved) return in_site;
    Fate in_tree = fate_of(link, text_, bases_, relocation_);
    if (in_tree.kind == Fate::Kind::unresolved) return in_site;
    return in_tree;
  }

  void record(Span span, Fate fate) {
    const bool is_idle = fate.kind == Fate::Kind::unresolved || fate.kind == Fate::Kind::intact;
    if (is_idle || matches_.is_exempt(span)) return;
    if (fate.kind == Fate::Kind::rewritten) {
      mends_.push_back({span, std::move(fate.text)});
    } else if (fate.kind == Fate::Kind::broken) {
      matches_.report(span, Code::broken_link, std::move(fate.text));
    } else {
      matches_.add(span, std::nullopt);
    }
  }

  const Relocation& relocation_;
  const syntax::Document& document_;
  std::string_view text_;
  Matches& matches_;
  LinkBases bases_;
  std::vector<Span> links_;
  std::vector<Span> dead_links_;
  std::vector<Span> mentions_;
  std::vector<Mend> mends_;
};

class ReferenceFinder final : public Finder {
 public:
  explicit ReferenceFinder(std::shared_ptr<const Relocation> relocation)
      : relocation_(std::move(relocation)),
        literals_(telltales(*relocation_)),
        telltales_(literals_),
        sources_(source_paths(*relocation_)) {}

  match::Needles needles() const override {
    match::Needles needles;
    for (const match::Literal& literal : literals_) needles.add(literal.text);
    return needles;
  }

  bool always_reads(std::string_view path) const override {
    // In a built site, `../` leads to a page without naming it.
    return !relocation_->is_ban() &&
           (relocation_->map().find(path) != nullptr || links::is_mkdocs_config(path) ||
            relocation_->mkdocs_site_of(path).has_value());
  }

  bool reports_in_excluded_files() const override { return !relocation_->is_ban(); }

  void find(const syntax::Document& document, Matches& matches) const override {
    const std::string_view path = document.path();
    const std::string_view text = document.text();
    const Occurrences names = telltales_.find_all(text);
    if (names.empty() && !always_reads(path)) return;

    FileReferences references(*relocation_, document, matches);
    references.mend_links(always_reads(path) ? Occurrences() : names);
    if (links::is_mkdocs_config(path)) references.mend_default_docs_dir();
    references.mend_mentions(sources_.find_all(text));
    references.write_mends();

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
  }

 private:
  std::shared_ptr<const Relocation> relocation_;
  std::vector<match::Literal> literals_;
  match::LiteralSet telltales_;
  match::LiteralSet sources_;
};

}  // namespace

std::shared_ptr<const Finder> make_reference_finder(std::shared_ptr<const Relocation> relocation) {
  return std::make_shared<ReferenceFinder>(std::move(relocation));
}

}  // namespace rewright::rules::move
