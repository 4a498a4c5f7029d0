#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "lang/python/index/codebase.h"
#include "rewright/lang/module_system.h"

namespace rewright::lang::python {

using index::Id;
using index::no_id;

/// A parsed piece of a document: the whole file, or one sample. Spans are the piece's own.
class Snippet {
 public:
  Snippet(const syntax::Document& document, Matches& matches,
          std::shared_ptr<const index::Module> module, const syntax::Sample* sample = nullptr);

  const index::Module& module() const { return *module_; }
  const syntax::Document& document() const { return *document_; }
  /// Null for the whole file.
  const syntax::Sample* sample() const { return sample_; }
  Span to_document(Span span) const { return sample_code_ ? sample_code_->to_host(span) : span; }

  bool admits(Span span) const { return matches_->admits(to_document(span)); }
  Matches& matches() const { return *matches_; }
  /// For a change that is already known to be admitted, or that others depend on.
  void edit(Span span, std::string text) const;
  // These three do nothing where the rule does not reach.
  void replace(Span span, std::string text) const;
  void ban(Span span) const;
  void report(Span span, Code code, std::string reason) const;

  /// `path:line`, for a message.
  std::string place(Span span) const;
  /// Says that the piece does not parse, so what it holds at `mention` is left.
  void report_syntax_error(Span mention) const;
  /// Gives each place where a variable stands another name.
  void rename(Id variable, const std::string& name, const std::set<Id>& except = {}) const;
  /// The last name of what a call calls; empty when it has none.
  std::string_view callee_name(Id call) const;

 private:
  const syntax::Document* document_;
  Matches* matches_;
  std::shared_ptr<const index::Module> module_;
  const syntax::Sample* sample_;
  std::optional<syntax::Embedded> sample_code_;
};

/// `path:line`, for a message.
std::string place_in(const index::Module& file, Span span);

bool is_python(const syntax::Document& document);
/// False for a sample in another language, and for a role such as `:ref:`.
bool may_be_python(const syntax::Sample& sample, const syntax::Document& document);

/// The samples that may be Python, parsed, or none when no sample holds one of `words`. Each
/// inherits names from those before it, and from the file `host`.
std::vector<Snippet> read_samples(const index::Codebase& codebase, const syntax::Document& document,
                                  Matches& matches, const index::Module* host,
                                  const index::NameSet& words);

match::Needles needles_of(const index::NameSet& words);

using CodeVisitor = std::function<void(std::string_view path, std::string_view text)>;

/// Visits, from several threads, the Python code of the modules and scripts that hold a needle.
void search_code(const TreeView& tree, const match::Needles& needles, const CodeVisitor& visit,
                 const std::function<bool(std::string_view path)>& wanted = {});

/// Visits, from several threads, the Python files that hold a needle and one of `words`.
void search_modules(const TreeView& tree, const index::Codebase& codebase,
                    const match::Needles& needles, const index::NameSet& words,
                    const std::function<void(const index::Module&)>& visit);

/// Refuses to rename a definition when its callers may lie outside the run.
void require_whole_root(const TreeView& tree, const Snippet& snippet, Span definition);

}  // namespace rewright::lang::python
