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
#include "rewright/text/word_list.h"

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

bool names_module(const syntax::Directive& directive, std::string_view text) {
  return is_among(directive.name.of(text),
                  "module currentmodule automodule py:module py:currentmodule");
}

std::string_view module_at(const syntax::Document& page, size_t offset) {
  std::string_view module;
  for (const syntax::Directive& directive : page.markup().directives) {
    if (directive.name.begin < offset && names_module(directive, page.text()))
      module = directive.argument.of(page.text());
  }
  return module;
}

/// The first object or short reference of a part that comes before any module of its own.
std::optional<Span> first_use_of_module(const syntax::Document& page, Span part) {
  const std::string_view text = page.text();
  const std::string module = std::string(module_at(page, part.begin)) + '.';
  std::optional<Span> first;
  const auto note = [&](Span name) {
    const std::string_view written = name.of(text).substr(name.of(text).starts_with('~') ? 1 : 0);
    if (part.contains(name) && !written.starts_with(module) &&
        (!first || name.begin < first->begin))
      first = name;
  };
  for (const syntax::Directive& directive : page.markup().directives) {
    if (part.contains(directive.name) && names_module(directive, text))
      part.end = directive.name.begin;
    if (syntax::describes_object(directive.name.of(text))) note(directive.argument);
  }
  for (const syntax::Role& role : page.markup().roles) {
    const std::string_view name = role.name.of(text);
    if (name.starts_with("py:") || is_among(name, "class func meth attr exc data const obj"))
      note(role.target);
  }
  return first;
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
    report_included_names();
    report_current_module();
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

  /// The last section of a page holds the `include` at its end, which the whole page may need.
  void report_included_names() {
    const links::Resolver resolver(changes_.tree(), page_.path());
    const std::vector<links::Link> all = links::links_in(page_);
    std::set<std::string> leaving;
    for (const links::Link& link : all) {
      if (link.kind == links::Link::Kind::sphinx_file && section_.contains(link.span()))
        leaving.insert(resolver.file_of(link, text_).value_or(""));
    }
    for (const links::Link& link : all) {
      if (leaving.empty() || section_.contains(link.span()) ||
          links::definition_key(link, text_).empty())
        continue;
      const std::optional<links::Place> place = changes_.pages().place_of(resolver, link, text_);
      if (place && leaving.erase(place->page) > 0)
        report(
            link.anchor,
            fmt::format(
                "{} is defined in {}, whose include leaves with the section; include it here again",
                in_quotes(link.anchor.of(text_)), place->page));
    }
  }

  /// In Sphinx, objects and references to them are relative to the last module that was named.
  void report_current_module() {
    const std::string_view above = module_at(page_, section_.begin);
    const std::string_view below = module_at(page_, section_.end);
    const auto check = [&](Span part, std::string_view wanted, std::string_view actual,
                           std::string_view place) {
      if (const std::optional<Span> use = first_use_of_module(page_, part);
          use && !wanted.empty() && wanted != actual)
        report(*use,
               fmt::format("this is relative to the module {}; put a currentmodule above it in {}",
                           wanted, place));
    };
    check(section_, above, module_at(destination_, destination_.text().size()),
          destination_.path());
    check({section_.end, text_.size()}, below, above, page_.path());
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
