#include "rules/move/section_losses.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "rewright/links/mentions.h"
#include "rewright/text/ascii.h"
#include "rewright/text/escape.h"
#include "rewright/text/lines.h"
#include "rewright/text/path.h"
#include "rewright/text/span_list.h"

namespace rewright::rules::move {
namespace {

/// An `import` or `export` of MDX.
struct ModuleStatement {
  Span span;
  Span clause;  ///< Holds the names that it binds.
};

std::optional<ModuleStatement> module_statement_at(std::string_view text, size_t line) {
  const std::string_view rest = text.substr(line);
  if (!rest.starts_with("import ") && !rest.starts_with("export ")) return std::nullopt;
  const std::string_view block = rest.substr(0, rest.find("\n\n"));
  const size_t end = rest.starts_with("import ") ? block.find(" from ") : block.find_first_of("=(");
  if (end == block.npos) return std::nullopt;
  return ModuleStatement{{line, line_end(text, line + end)}, {text.find(' ', line), line + end}};
}

/// As a tag, or at the start of an expression.
bool uses_name(std::string_view text, std::string_view name) {
  for (size_t at = 0; (at = text.find(name, at)) != text.npos; at += name.size()) {
    if (is_one_of(byte_at(text, at - 1), "<{") && !is_name_byte(byte_at(text, at + name.size())))
      return true;
  }
  return false;
}

bool uses_any_name(std::string_view text, std::string_view clause) {
  for (size_t at = 0; at < clause.size(); ++at) {
    const Span name{at, skip_while(clause, at, is_name_byte)};
    if (!name.empty() && uses_name(text, name.of(clause))) return true;
    at = name.end;
  }
  return false;
}

class SectionLosses {
 public:
  SectionLosses(const syntax::Document& page, const links::Section& section,
                const syntax::Document& destination, const AnchorChanges& changes)
      : page_(page),
        text_(page.text()),
        section_(section.span),
        heading_(page.markup().headings[section.indexes.begin].text),
        destination_(destination),
        changes_(changes),
        changes_folder_(parent_path(page.path()) != parent_path(destination.path())) {}

  std::vector<Match> run() && {
    report_imports();
    if (changes_folder_) report_quoted_paths();
    report_readers();
    report_embedded_targets();
    if (trim(text_).size() == trim(section_.of(text_)).size())
      report(heading_,
             "this leaves the page empty; delete it, and lead its links and its URL to the other");
    return std::move(found_);
  }

 private:
  void report(Span span, std::string message, Code code = Code::broken_link) {
    found_.push_back({span, Match::Kind::unfixable, "", std::move(message), code});
  }

  void report_imports() {
    const std::string rest =
        std::string(text_.substr(0, section_.begin)).append(text_.substr(section_.end));
    for (size_t line = 0; line < text_.size(); line = line_end(text_, line) + 1) {
      const std::optional<ModuleStatement> statement = module_statement_at(text_, line);
      if (!statement || page_.sample_at(line) != nullptr) continue;
      const std::string_view words = statement->span.of(text_);
      const std::string_view clause = statement->clause.of(text_);
      const bool goes = section_.contains(statement->span);
      const bool is_relative = words.find("'.") != words.npos || words.find("\".") != words.npos;
      if (goes ? uses_any_name(rest, clause) || (is_relative && changes_folder_)
               : uses_any_name(section_.of(text_), clause) &&
                     destination_.text().find(words) == text_.npos) {
        report(line_around(text_, line),
               fmt::format("this {} must work in {} too; add it there by hand",
                           words.substr(0, words.find(' ')),
                           goes ? "both pages" : destination_.path()),
               Code::broken_import);
      }
    }
  }

  /// Such as the `src="a.png"` of a shortcode or a component that is not known here.
  void report_quoted_paths() {
    const Relocation& tree = changes_.tree();
    const std::vector<links::Link> known = links::links_in(page_);
    for (size_t at = section_.begin; (at = text_.find_first_of("\"'", at)) < section_.end; ++at) {
      const Span path = links::path_around(text_, at + 1);
      if (!is_one_of(byte_at(text_, at - 1), "=(") || byte_at(text_, path.end) != text_[at] ||
          path.empty() || page_.sample_at(at) != nullptr ||
          find_overlapping(known, path, &links::Link::span) != nullptr)
        continue;
      const std::string file = resolve_path(parent_path(page_.path()), path.of(text_));
      if (!tree.exists(file) || tree.is_directory(file)) continue;
      report(path, fmt::format("{} may mean {}, which stays while this text moves to {}; update it "
                               "by hand",
                               in_quotes(path.of(text_)), file, destination_.path()));
    }
  }

  /// A reference with its URL, as in `` `docs <url>`_ ``, also defines its name for the whole page.
  void report_embedded_targets() {
    std::set<std::string> used;
    for (const links::DefinitionUse& use : links::definition_uses_in(destination_))
      used.insert(use.key);
    for (const syntax::Anchor& anchor : page_.markup().anchors) {
      const bool is_embedded = anchor.kind == syntax::Anchor::Kind::definition &&
                               byte_at(text_, anchor.name.begin - 1) == '`' &&
                               byte_at(text_, skip_while(text_, anchor.name.end, is_space)) == '<';
      const std::string_view name = anchor.name.of(text_);
      if (is_embedded && section_.contains(anchor.name) &&
          used.contains('[' + links::anchor_key(links::PageAnchor::Space::reference, name)))
        report(anchor.name, fmt::format("{} refers to another {}; end this one in two underscores",
                                        destination_.path(), in_quotes(name)));
    }
  }

  void report_readers() {
    const Relocation& tree = changes_.tree();
    const std::string source(page_.path());
    const links::Site* site = tree.site_of(source);
    if (site != nullptr && tree.publication(*site, source).is_page &&
        !tree.url_after(*site, destination_.path())) {
      report(heading_,
             fmt::format("in {} this section is no longer part of the site", destination_.path()));
    }
    for (const std::string& host : changes_.pages().includers_of(source)) {
      report(heading_,
             fmt::format("{} includes this page, and will lack the section; check it", host));
    }
  }

  const syntax::Document& page_;
  std::string_view text_;
  Span section_;
  Span heading_;
  const syntax::Document& destination_;
  const AnchorChanges& changes_;
  bool changes_folder_;
  std::vector<Match> found_;
};

}  // namespace

std::vector<Match> losses_of(const syntax::Document& page, const links::Section& section,
                             const syntax::Document& destination, const AnchorChanges& changes) {
  return SectionLosses(page, section, destination, changes).run();
}

}  // namespace rewright::rules::move
