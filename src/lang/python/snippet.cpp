#include "lang/python/snippet.h"

#include <algorithm>
#include <utility>

#include "lang/python/index/name_tree.h"
#include "lang/python/private_names.h"
#include "lang/python/sphinx.h"
#include "rewright/finder/joined_cells.h"
#include "rewright/syntax/notebook.h"
#include "rewright/text/error.h"
#include "rewright/text/escape.h"
#include "rewright/text/lines.h"
#include "rewright/text/span_list.h"

namespace rewright::lang::python {
namespace {

using Bindings = std::map<std::string_view, const index::Module*>;

bool binds(const index::Module& module, std::string_view name) {
  const Id variable = module.variable_in(0, name);
  return variable != no_id && !module.variables[variable].bindings.empty();
}

void inherit(index::Module& sample, const Bindings& earlier, const index::Module* host) {
  for (const auto& entry : sample.references_by_name) {
    const std::string_view name = entry.first;
    if (const auto found = earlier.find(name); found != earlier.end()) {
      sample.inherited[name] = found->second;
    } else if (host != nullptr && binds(*host, name)) {
      sample.inherited[name] = host;
    }
  }
}

}  // namespace

Snippet::Snippet(const syntax::Document& document, Matches& matches,
                 std::shared_ptr<const index::Module> module, const syntax::Sample* sample)
    : document_(&document), matches_(&matches), module_(std::move(module)), sample_(sample) {
  if (sample != nullptr) sample_code_.emplace(document.text(), *sample);
}

void Snippet::edit(Span span, std::string text) const {
  const Span place = to_document(span);
  if (place.of(document_->text()) != text) matches_->replace(place, std::move(text));
}

void Snippet::replace(Span span, std::string text) const {
  if (admits(span)) edit(span, std::move(text));
}

void Snippet::ban(Span span) const {
  if (admits(span)) matches_->add(to_document(span), std::nullopt);
}

void Snippet::report(Span span, Code code, std::string reason) const {
  if (admits(span)) matches_->report(to_document(span), code, std::move(reason));
}

std::string Snippet::place(Span span) const {
  if (index::ModuleTable::is_notebook(document_->path())) return std::string(document_->path());
  const Position position = PositionCursor(document_->text()).at(to_document(span).begin);
  return fmt::format("{}:{}", document_->path(), position.line);
}

void Snippet::report_syntax_error(Span mention) const {
  const std::string name = in_quotes(module_->at(mention));
  if (sample_ != nullptr || module_->is_notebook) {
    return report(mention, Code::unparsed,
                  fmt::format("this {} does not parse as Python, so {} is left",
                              sample_ != nullptr ? "sample" : "notebook's code", name));
  }
  report(mention, Code::unparsed,
         fmt::format("the file does not parse as Python (near {}), so {} is left",
                     place(*module_->error), name));
}

void Snippet::rename(Id variable, const std::string& name, const std::set<Id>& except) const {
  const index::Variable& renamed = module_->variables[variable];
  const Span first = module_->references[renamed.bindings.front()].parts.front();
  bool is_told = false;
  for (const std::vector<Id>* places : {&renamed.bindings, &renamed.uses}) {
    for (const Id id : *places) {
      if (except.contains(id)) continue;
      const index::Reference& reference = module_->references[id];
      const Span span = reference.parts.front();
      // Imports are respelled whole, elsewhere.
      if (reference.role != index::Reference::Role::import) replace(span, name);
      check_private_use(*this, span, reference.scope, name,
                        enclosing_class(*module_, renamed.scope));
      if (reference.is_echoed) {
        report(span, Code::unsafe_edit,
               fmt::format("this f-string prints the name, which is now {}", in_quotes(name)));
      }
      if (!is_told && !admits(span)) {
        is_told = true;
        report(first, Code::excluded,
               fmt::format("the rule leaves {} at {}, which needs the new name too",
                           in_quotes(renamed.name), place(span)));
      }
    }
  }
}

std::string_view Snippet::callee_name(Id call) const {
  const Id callee = call == no_id ? no_id : module_->calls[call].callee;
  if (callee == no_id || module_->references[callee].parts.empty()) return {};
  return module_->at(module_->references[callee].parts.back());
}

std::string place_in(const index::Module& file, Span span) {
  if (file.is_notebook) return file.path;
  return fmt::format("{}:{}", file.path, PositionCursor(file.text).at(span.begin).line);
}

bool is_python(const syntax::Document& document) {
  return document.is_in("python") || document.is_in("python-cell");
}

bool may_be_python(const syntax::Sample& sample, const syntax::Document& document) {
  if (sample.language != nullptr) return syntax::name_of(*sample.language) == "python";
  // A role's name stands right before its backtick.
  const std::string_view text = document.text();
  if (sample.kind != syntax::Sample::Kind::inline_span ||
      !is_one_of(byte_at(text, text.find('`', sample.span.begin) - 1), ":}"))
    return true;
  const syntax::Role* role =
      find_overlapping(document.markup().roles, sample.span, &syntax::Role::target);
  return role == nullptr || may_name_python(role->name.of(text));
}

std::vector<Snippet> read_samples(const index::Codebase& codebase, const syntax::Document& document,
                                  Matches& matches, const index::Module* host,
                                  const index::NameSet& words) {
  const std::vector<syntax::Sample>& samples = document.samples();
  const auto holds_word = [&](const syntax::Sample& sample) {
    return words.is_in(sample.span.of(document.text())) && may_be_python(sample, document);
  };
  if (std::ranges::none_of(samples, holds_word)) return {};

  std::vector<Snippet> all;
  Bindings earlier;
  const index::StringLiteral* docstring = nullptr;
  for (const syntax::Sample& sample : samples) {
    const bool is_inline = sample.kind == syntax::Sample::Kind::inline_span;
    if (is_inline ? !holds_word(sample) : !may_be_python(sample, document)) continue;
    // As for doctest, each docstring starts afresh.
    const size_t begin = sample.span.begin;
    const auto* around = host != nullptr ? host->string_around({begin, begin + 1}) : nullptr;
    if (std::exchange(docstring, around) != around) earlier.clear();

    const std::shared_ptr<index::Module> module =
        codebase.sample(document.path(), syntax::Embedded(document.text(), sample).text());
    inherit(*module, earlier, host);
    for (const auto& entry : module->scopes.front().variables) {
      if (!is_inline && binds(*module, entry.first)) earlier[entry.first] = module.get();
    }
    all.emplace_back(document, matches, module, &sample);
  }
  return all;
}

match::Needles needles_of(const index::NameSet& words) {
  match::Needles needles;
  for (const std::string& word : words) needles.add(word);
  return needles;
}

void search_code(const TreeView& tree, const match::Needles& needles, const CodeVisitor& visit,
                 const std::function<bool(std::string_view path)>& wanted) {
  const syntax::Language* python = &index::python_language();
  // A file whose name says nothing may still start with a shebang.
  const auto may_be_code = [&](std::string_view path) {
    return (index::ModuleTable::is_source(path) || syntax::is_notebook(path) ||
            syntax::language_of(path, "#!python") == python) &&
           (!wanted || wanted(path));
  };
  tree.search(needles, may_be_code, [&](const syntax::Document& document) {
    if (index::ModuleTable::is_source(document.path()) || is_python(document)) {
      return visit(document.path(), document.text());
    }
    if (document.format() != syntax::Format::notebook) return;
    finder::JoinedCells joined;
    for (const syntax::Embedded& cell : document.notebook().cells) joined.add(cell, 0);
    if (!joined.empty()) visit(document.path(), joined.text());
  });
}

void search_modules(const TreeView& tree, const index::Codebase& codebase,
                    const match::Needles& needles, const index::NameSet& words,
                    const std::function<void(const index::Module&)>& visit) {
  search_code(tree, needles, [&](std::string_view path, std::string_view text) {
    if (words.is_in(text)) visit(*codebase.file(path, text, words));
  });
}

void require_whole_root(const TreeView& tree, const Snippet& snippet, Span definition) {
  if (tree.covers_root() || snippet.sample() != nullptr || !tree.may_edit(snippet.module().path))
    return;
  fail(
      "{}: renaming {} where it is defined needs the whole root, since its callers may be "
      "anywhere; run without PATHs, or choose a narrower --root",
      snippet.place(definition), in_quotes(snippet.module().at(definition)));
}

}  // namespace rewright::lang::python
