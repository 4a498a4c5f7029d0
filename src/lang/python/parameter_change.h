#pragma once

#include <map>
#include <string>

#include "lang/python/snippet.h"
#include "lang/python/targets.h"

namespace rewright::lang::python {

/// What a `parameter` rule does in one run.
struct ParameterChange {
  const TreeView& tree;
  const index::Codebase& codebase;
  const Targets& targets;
  /// Nothing as the new name is a ban.
  const std::map<std::string, std::optional<std::string>, std::less<>>& pairs;
  const index::NameSet& old_names;
  bool renames_strings = false;

  /// Renames or bans the old name that stands at `span`.
  void apply(const Snippet& snippet, Span span) const {
    const std::optional<std::string>& to = pairs.find(snippet.module().at(span))->second;
    to ? snippet.replace(span, *to) : snippet.ban(span);
  }
};

/// Whether it has a `**` parameter.
bool takes_any_keyword(const index::Module& module, const index::Scope& function);

/// Renames in the signature, the body and the docstring of each target that `snippet` defines.
/// Throws Error when a new name would collide.
void rename_in_definitions(const ParameterChange& change, const Snippet& snippet);

/// Renames the keywords of calls to a target, and reports the calls that may need it.
void rename_in_calls(const ParameterChange& change, const Snippet& snippet);

/// Reports what looks like a call with an old keyword, in strings and in other languages' files.
void report_calls_in_text(const ParameterChange& change, const std::vector<std::string>& of,
                          const syntax::Document& document, Matches& matches);

}  // namespace rewright::lang::python
