#include "lang/python/symbol_mentions.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "lang/python/index/name_tree.h"
#include "lang/python/sphinx.h"
#include "rewright/text/escape.h"
#include "rewright/text/lines.h"
#include "rewright/text/path.h"
#include "rewright/text/span_list.h"
#include "rewright/text/word_list.h"

namespace rewright::lang::python {
namespace {

namespace scope = syntax::scope;
using index::Module;

/// How far from a word its name, or its import, may begin.
constexpr size_t reach = 300;

/// A dotted name in text, seen from one of its words.
struct Chain {
  Span word;
  Span head;              ///< From its start to the end of the word.
  Span whole;             ///< With what follows.
  std::string_view next;  ///< The part after the word.
  std::string name;       ///< `head`, with a dot for the colon of `module:function`.
  bool has_colon = false;
};

Chain chain_around(std::string_view text, Span word, bool allows_colon) {
  const auto joins = [&](size_t at) {
    const char c = byte_at(text, at);
    return (c == '.' || (c == ':' && allows_colon)) && is_name_byte(byte_at(text, at - 1)) &&
           is_name_byte(byte_at(text, at + 1));
  };
  const auto is_part = [&](size_t at) {
    return (is_name_byte(byte_at(text, at)) && is_ascii(text[at])) || joins(at);
  };
  Chain chain{word, word, word};
  while (word.begin - chain.head.begin < reach && is_part(chain.head.begin - 1)) --chain.head.begin;
  chain.whole = chain.head;
  while (chain.whole.end - word.end < reach && is_part(chain.whole.end)) ++chain.whole.end;
  const std::string_view rest = Span{word.end, chain.whole.end}.of(text);
  if (!rest.empty()) chain.next = rest.substr(1, rest.find_first_of(".:", 1) - 1);
  chain.name = chain.head.of(text);
  chain.has_colon = is_one_of(':', chain.name);
  std::ranges::replace(chain.name, ':', '.');
  return chain;
}

class MentionRewriter {
 public:
  MentionRewriter(const Migration& migration, const Snippet& file,
                  const std::vector<Snippet>& samples, const NewNames& new_names)
      : migration_(migration),
        codebase_(*migration.codebase),
        file_(file),
        document_(file.document()),
        text_(document_.text()),
        samples_(samples),
        new_names_(new_names),
        sphinx_(document_),
        reads_exports_(text_.find(".__all__") != std::string_view::npos) {}

  void run(const std::vector<Span>& words) {
    // From the end, so that the longest name wins.
    size_t done_from = text_.size();
    for (size_t at = words.size(); at-- > 0;) {
      if (!words[at].empty() && words[at].end <= done_from) done_from = rewrite(words[at]);
    }
  }

 private:
  /// Returns where the text that it has dealt with begins.
  size_t rewrite(Span word) {
    const syntax::Scopes scopes = document_.scopes().at(word.begin);
    const bool is_docs = (scopes & (scope::docs | scope::sample)) != 0;
    if (scopes == scope::code && !file_.module().is_sample) return word.begin;
    const Chain chain = chain_around(text_, word, !is_docs);
    if (is_file_name(chain)) return word.begin;

    const Resolution resolution = judge(chain, is_docs);
    if (resolution.rename == nullptr) {
      check_unresolved(chain, is_docs);
      return word.begin;
    }
    // What docs say of an unknown object breaks nothing.
    if ((is_docs && !resolution.doubt.empty()) || settle_without_fix(file_, word, resolution))
      return word.begin;
    const Rename& rename = *resolution.rename;
    if (!is_docs && !fills_string(chain.whole)) {
      const bool is_string = (scopes & scope::string) != 0;
      file_.report(chain.head, Code::uncertain,
                   fmt::format("this may have to become {}, but it is {}", *rename.to,
                               is_string ? "only part of a string" : "not in Python"));
      return chain.head.begin;
    }
    if (rename.keeps_parent) {
      file_.replace(word, std::string(rename.new_leaf()));
      return word.begin;
    }
    std::string name = *rename.to;
    if (chain.has_colon && dotted::has_parent(name)) name[name.rfind('.')] = ':';
    file_.replace(chain.head, name);
    return chain.head.begin;
  }

  /// Part of a path or a URL, or a page named after a module.
  bool is_file_name(const Chain& chain) const {
    return is_one_of(byte_at(text_, chain.whole.begin - 1), "/\\#") ||
           (!chain.next.empty() &&
            is_among(dotted::last(chain.whole.of(text_)), "py pyi pyx pyc md rst txt html ipynb"));
  }

  /// The code whose imports the reader has in mind: a sample's, else the file's.
  const Module& context_of(const Chain& chain) const {
    const std::string_view root = dotted::first(chain.name);
    const Snippet* sample = snippet_at(chain.word.begin);
    if (sample == nullptr) return file_.module();
    const auto lender = sample->module().inherited.find(root);
    return lender != sample->module().inherited.end() ? *lender->second : file_.module();
  }

  const Snippet* snippet_at(size_t offset) const {
    return find_holding(samples_, offset,
                        [](const Snippet& snippet) { return snippet.sample()->span; });
  }

  Resolution judge(const Chain& chain, bool is_docs) const {
    if (byte_at(text_, chain.head.begin - 1) == '.' && !is_docs) return {};
    const Module& context = context_of(chain);
    const std::string_view name = chain.word.of(text_);
    const std::string_view parent = dotted::parent(chain.name);
    if (sphinx_.starts_at(chain.head.begin)) {
      if (std::optional<Resolution> short_name = judge_short_name(chain, context))
        return std::move(*short_name);
    }
    if (parent.empty() && is_docs && context.variable_in(0, name) != no_id) {
      const syntax::Sample* sample = document_.sample_at(chain.word.begin);
      const auto renamed = new_names_.find({&context, context.variable_in(0, name)});
      if (sample == nullptr || renamed == new_names_.end() || !may_be_python(*sample, document_))
        return {};
      if (sample->kind != syntax::Sample::Kind::inline_span && may_be_data(chain.word, *sample)) {
        file_.report(chain.word, Code::uncertain,
                     fmt::format("this may have to become {}, but it is in a string of a sample",
                                 renamed->second));
      } else {
        file_.replace(chain.word, renamed->second);
      }
      return {};
    }
    for (const bool uses_bindings : {false, true}) {
      if (uses_bindings && (!is_docs || parent.empty())) break;
      index::Members members =
          codebase_.members(context, codebase_.mentioned(context, parent, uses_bindings), name);
      // What has members of its own, or is called a module, is not a function of the same name.
      for (index::Member& member : members) {
        if (!member.is_through_star && names_module(chain)) member.variable = no_id;
      }
      Resolution resolution =
          migration_.renames->judge(codebase_, context, members, name, chain.name);
      if (resolution.rename != nullptr && (!parent.empty() || is_sure(chain, *resolution.rename)))
        return resolution;
    }
    return {};
  }

  /// A name that Sphinx looks for in the class and the module around it. The first that has the
  /// name decides.
  std::optional<Resolution> judge_short_name(const Chain& chain, const Module& context) const {
    const std::string_view name = chain.word.of(text_);
    const std::string_view parent = dotted::parent(chain.name);
    const auto judge_in = [&](const index::Meanings& owners,
                              std::string_view written) -> std::optional<Resolution> {
      const index::Members members = codebase_.members(context, owners, name);
      Resolution resolution = migration_.renames->judge(codebase_, context, members, name, written);
      const auto is_missing = [](const index::Member& member) { return member.variable == no_id; };
      if (resolution.rename == nullptr && std::ranges::all_of(members, is_missing)) return {};
      return resolution;
    };
    const Module& host = file_.module();
    const bool may_be_member = parent.empty() && (!sphinx_.is_top_level_at(chain.head.begin) ||
                                                  host.variable_in(0, name) == no_id);
    for (auto id = static_cast<Id>(host.scopes.size()); may_be_member && id-- > 0;) {
      const index::Scope& scope = host.scopes[id];
      if (scope.kind != index::Scope::Kind::class_body || !scope.span.overlaps(chain.word))
        continue;
      if (auto found =
              judge_in({{index::Meaning::Kind::type, host.identity_of(id), &host, id}}, {}))
        return found;
      break;
    }
    for (const std::string& prefix : sphinx_.prefixes_at(chain.head.begin)) {
      if (auto found = judge_in(codebase_.mentioned(context, dotted::join(prefix, parent), false),
                                dotted::join(prefix, chain.name)))
        return found;
    }
    return {};
  }

  /// In a string of the sample's code. In a doctest's output, after a quote or such a string.
  bool may_be_data(Span word, const syntax::Sample& sample) const {
    const bool is_output = !any_overlaps(sample.lines, word);
    const std::string_view lead = Span{line_begin(text_, word.begin), word.begin}.of(text_);
    if (is_output && lead.find_first_of("'\"") != lead.npos) return true;
    const syntax::Embedded code(text_, sample);
    const syntax::Document lexed(document_.path(), code.text(), &index::python_language());
    return std::ranges::any_of(find_word(code.text(), word.of(text_)), [&](Span use) {
      return (is_output || code.to_host(use) == word) &&
             (lexed.scopes().at(use.begin) & (scope::string | scope::docstring)) != 0;
    });
  }

  std::string_view before(Span span) const {
    return Span{span.begin - std::min(span.begin, reach), span.begin}.of(text_);
  }

  bool is_called_module(const Chain& chain) const {
    const std::string_view lead = before(chain.head);
    return lead.ends_with("mod:`") || lead.ends_with("mod:`~") || lead.ends_with("module:: ") ||
           lead.ends_with("module} ") || lead.ends_with(" -m ");
  }

  bool names_module(const Chain& chain) const {
    const std::vector<const Rename*> renames = migration_.renames->ending_in(chain.word.of(text_));
    return std::ranges::all_of(renames, &Rename::is_module) &&
           (!chain.next.empty() || is_called_module(chain) || is_imported_by_string(chain));
  }

  std::string_view callee_of_string(Span span) const {
    const index::StringLiteral* string = file_.module().string_around(span);
    return string != nullptr ? file_.callee_name(string->argument_of) : std::string_view();
  }

  bool is_imported_by_string(const Chain& chain) const {
    const std::string_view lead = before(chain.head);
    return lead.ends_with("modules[\"") || lead.ends_with("modules['") ||
           is_among(callee_of_string(chain.word),
                    "import_module __import__ importorskip find_spec run_module");
  }

  bool is_sure(const Chain& chain, const Rename& rename) const {
    if (is_one_of(byte_at(text_, chain.head.begin - 1), ".-")) return false;
    const bool is_called = byte_at(text_, chain.whole.end) == '(';
    return is_called_module(chain) || is_imported_by_string(chain) ||
           (!chain.next.empty() && callee_of_string(chain.word) == "patch") ||
           is_sure_mention(migration_, file_.module(), rename, chain.next, is_called);
  }

  bool fills_string(Span span) const {
    const syntax::Region* region = document_.region_at(span.begin);
    return region != nullptr && region->body == span;
  }

  /// Reports a word that resolves to nothing, where something says that it is meant all the same.
  void check_unresolved(const Chain& chain, bool is_docs) const {
    const index::StringLiteral* string = file_.module().string_around(chain.word);
    if (string != nullptr && string->is_export) return;
    if (string != nullptr && string->body == chain.word) {
      if (follow_own_name(*string)) return;
      const Resolution resolution = judge_looked_up(*string);
      if (resolution.rename != nullptr) settle_without_fix(file_, chain.word, resolution);
      if (resolution.rename != nullptr) return;
    }
    if (const Rename* field = string != nullptr ? rename_of_field(chain.word) : nullptr) {
      settle_without_fix(file_, chain.word,
                         {field, "a string may be filled from the module's names"});
      return;
    }
    if (Resolution joined = is_docs ? Resolution() : judge_joined(chain);
        joined.rename != nullptr) {
      joined.doubt = "the name is spread over several strings";
      settle_without_fix(file_, chain.word, joined);
      return;
    }
    if (Resolution bound = is_docs || string == nullptr ? Resolution() : judge_by_imports(chain);
        bound.rename != nullptr) {
      bound.doubt = "it is in a string, which may be code";
      settle_without_fix(file_, chain.word, bound);
      return;
    }
    const bool is_built_up = !is_docs && byte_at(text_, chain.head.begin - 1) == '.' &&
                             (is_imported_by_string(chain) ||
                              callee_of_string(chain.word) == "patch" || follows_field(chain));
    for (const Rename* rename : migration_.renames->ending_in(chain.word.of(text_))) {
      if (is_package_in_settings(chain, *rename)) {
        settle_without_fix(file_, chain.word, {rename, "a tool's settings are not followed"});
        return;
      }
      if (!is_built_up && !follows_import(chain, *rename) && !is_in_broken_sample(chain, *rename))
        continue;
      settle_without_fix(file_, chain.word,
                         {rename, is_built_up ? "the rest of the name is only known at run time"
                                              : "it is not in Python code that parses"});
      return;
    }
  }

  /// As in `T = TypeVar("T")`, where type checkers and `pickle` want the two to agree.
  bool follow_own_name(const index::StringLiteral& string) const {
    const Module& module = file_.module();
    const std::string_view name = module.at(string.body);
    if (!is_among(
            file_.callee_name(string.argument_of),
            "TypeVar TypeVarTuple ParamSpec NewType namedtuple NamedTuple TypedDict Enum IntEnum"))
      return false;
    const std::string_view call = trim_right(text_.substr(0, string.body.begin - 1));
    const std::string_view line = call.substr(call.rfind('\n') + 1);
    if (!line.starts_with(fmt::format("{} = ", name)) || line.find('(') != line.size() - 1)
      return false;
    const auto renamed = new_names_.find({&module, module.variable_in(0, name)});
    if (renamed != new_names_.end()) file_.replace(string.body, renamed->second);
    return renamed != new_names_.end() ||
           std::ranges::all_of(migration_.renames->ending_in(name), [&](const Rename* rename) {
             return rename->to && rename->new_leaf() == name;
           });
  }

  /// For a name of the module itself in `"{RATE}".format(**globals())` or `"%(RATE)s" % vars()`.
  const Rename* rename_of_field(Span word) const {
    const std::string_view lead = before(word);
    if (!lead.ends_with('{') && !lead.ends_with("%(") && !lead.ends_with('$')) return nullptr;
    if (!lists_own_names_)
      lists_own_names_ =
          std::ranges::any_of(std::array{"globals()", "locals()", "vars()"},
                              [&](const char* call) { return text_.find(call) != text_.npos; });
    if (!*lists_own_names_) return nullptr;
    return migration_.renames->of(dotted::join(file_.module().identity_of(0), word.of(text_)));
  }

  /// As in flit's `name = "shop"`, or `source = ["shop"]` for coverage.
  bool is_package_in_settings(const Chain& chain, const Rename& rename) const {
    if (!rename.is_module || dotted::has_parent(rename.from) ||
        !is_named(document_.path(), "pyproject.toml") || !fills_string(chain.word))
      return false;
    const std::string_view table = text_.substr(text_.rfind("\n[", chain.word.begin) + 1);
    return table.starts_with("[tool.") && !table.starts_with("[tool.poetry]");
  }

  /// As in `patch(f"{package}.name")`.
  bool follows_field(const Chain& chain) const {
    const std::string_view lead = before(chain.head);
    const syntax::Region* piece = document_.region_at(chain.word.begin);
    if (!lead.ends_with("}.") || piece == nullptr || piece->body.end != chain.whole.end)
      return false;
    const std::string_view callee = lead.substr(0, lead.rfind('('));
    return callee.ends_with("patch") || callee.ends_with("import_module");
  }

  /// A member of a module that the file imports.
  Resolution judge_by_imports(const Chain& chain) const {
    const Module& module = file_.module();
    const Id head = module.variable_in(0, dotted::first(chain.name));
    if (chain.head == chain.word || chain.has_colon || head == no_id || !module.is_imported(head))
      return {};
    const std::string_view name = chain.word.of(text_);
    index::Meanings owners = codebase_.mentioned(module, dotted::parent(chain.name), true);
    std::erase_if(owners, [](const index::Meaning& each) {
      return each.kind != index::Meaning::Kind::module;
    });
    return migration_.renames->judge(codebase_, module, codebase_.members(module, owners, name),
                                     name, {});
  }

  /// A name that starts in the strings before its own, as in `"package.module." "name"`.
  Resolution judge_joined(const Chain& chain) const {
    const syntax::Region* string = document_.region_at(chain.word.begin);
    if (string == nullptr || string->body.end != chain.whole.end) return {};
    std::string name(Span{string->body.begin, chain.word.end}.of(text_));
    const size_t own_size = name.size();
    while (name.size() < reach) {
      string = document_.region_at(skip_back_while(text_, string->span.begin, is_space) - 1);
      if (string == nullptr || string->kind != syntax::Region::Kind::string) break;
      name.insert(0, string->body.of(text_));
    }
    if (name.size() == own_size || !dotted::is_valid(name) || !dotted::has_parent(name)) return {};
    const Module& module = file_.module();
    const index::Members members = codebase_.members(
        module, codebase_.mentioned(module, dotted::parent(name), false), dotted::last(name));
    return migration_.renames->judge(codebase_, module, members, dotted::last(name), name);
  }

  /// Such a sample may have imported the old name's parent under any name.
  bool is_in_broken_sample(const Chain& chain, const Rename& rename) const {
    constexpr size_t room_for_imports = 2000;
    const Snippet* sample = snippet_at(chain.word.begin);
    if (sample == nullptr || !sample->module().error || chain.head == chain.word) return false;
    const std::string_view start = sample->module().at({0, room_for_imports});
    return start.find("import ") != std::string_view::npos &&
           index::NameSet(dotted::first(rename.from)).is_in(start);
  }

  bool follows_import(const Chain& chain, const Rename& rename) const {
    std::string_view line = before(chain.head);
    line.remove_prefix(line.rfind('\n') + 1);
    const std::string_view parent = dotted::parent(rename.from);
    if (!parent.empty()) {
      return line.find(fmt::format("from {} import ", parent)) != std::string_view::npos;
    }
    const bool is_plain = line.ends_with("import ") && line.find("from ") == std::string_view::npos;
    const bool is_origin =
        line.ends_with("from ") && text_.substr(chain.whole.end).starts_with(" import ");
    const bool is_prose = (document_.scopes().at(chain.word.begin) & scope::prose) != 0;
    // The body of an unknown directive passes for prose.
    const bool is_alone =
        trim(line) == "import" && is_one_of('\n', text_.substr(chain.whole.end, 1));
    return chain.head == chain.word && (is_origin || (is_plain && (!is_prose || is_alone)));
  }

  /// The dotted name before a key, in `name.__dict__["key"]`, `vars(name).get("key")`, or an enum's
  /// `Name["key"]`.
  std::string_view namespace_before(Span key) const {
    std::string_view lead = before(key);
    const auto drop = [&](std::string_view end) {
      if (!lead.ends_with(end)) return false;
      lead.remove_suffix(end.size());
      return true;
    };
    if (!drop("\"") && !drop("'")) return {};
    if (!drop("[") && !drop(".get(") && !drop(".pop(")) return {};
    const bool is_call = drop(")");
    const bool is_indexed = !is_call && !drop(".__dict__");
    size_t begin = lead.size();
    while (begin > 0 && (is_name_byte(lead[begin - 1]) || lead[begin - 1] == '.')) --begin;
    if (is_call && !lead.substr(0, begin).ends_with("vars(")) return {};
    return !is_indexed || is_class(lead.substr(begin)) ? lead.substr(begin) : "";
  }

  bool is_class(std::string_view name) const {
    return dotted::is_valid(name) &&
           std::ranges::count(codebase_.mentioned(file_.module(), name, true),
                              index::Meaning::Kind::type, &index::Meaning::kind) > 0;
  }

  /// A function that has its own name in a string uses it as a label, unless a decorator has
  /// registered it by that name or it looks names up.
  bool is_own_label(const index::Scope& scope, std::string_view name) const {
    const std::string_view code = file_.module().at(scope.span);
    const auto has = [&](std::string_view sign) { return code.find(sign) != code.npos; };
    return scope.kind == index::Scope::Kind::function && scope.parent == 0 && scope.name == name &&
           !code.starts_with('@') && !has(fmt::format("[\"{}", name)) &&
           !has(fmt::format("['{}", name)) &&
           std::ranges::none_of(std::array{"attr(", "globals(", "vars(", "eval(", "__"}, has);
  }

  /// A string that holds just the last part, as for `getattr`, or beside the definition.
  Resolution judge_looked_up(const index::StringLiteral& string) const {
    const Module& module = file_.module();
    const std::string_view name = module.at(string.body);
    const std::string_view callee = file_.callee_name(string.argument_of);
    Resolution resolution;
    if (string.argument_of != no_id && !module.calls[string.argument_of].positional.empty()) {
      const Id object = module.calls[string.argument_of].positional.front();
      const index::Meanings owners =
          object != no_id ? codebase_.meanings(module, module.references[object], SIZE_MAX)
                          : index::Meanings();
      resolution = migration_.renames->judge(codebase_, module,
                                             codebase_.members(module, owners, name), name, {});
      const bool is_unknown = !owners.empty() && owners[0].kind == index::Meaning::Kind::unknown;
      if (is_unknown) {
        const bool looks_up = is_among(callee, "getattr hasattr setattr delattr object");
        resolution.rename = looks_up ? migration_.renames->ending_in(name).front() : nullptr;
      }
    }
    if (const std::string_view owner = namespace_before(string.body);
        dotted::is_valid(owner) && !owner.empty()) {
      const index::Meanings owners = codebase_.mentioned(module, owner, true);
      resolution = migration_.renames->judge(codebase_, module,
                                             codebase_.members(module, owners, name), name, {});
    }
    for (const Rename* rename : migration_.renames->ending_in(name)) {
      if (rename->is_member && is_among(callee, "attrgetter methodcaller"))
        resolution.rename = rename;
    }
    for (Id at = string.scope; resolution.rename == nullptr && at != no_id;
         at = module.scopes[at].parent) {
      if (is_own_label(module.scopes[at], name)) break;
      resolution.rename = migration_.renames->of(dotted::join(module.identity_of(at), name));
      if (module.is_sample) break;
    }
    if (resolution.rename == nullptr && reads_exports_ && string.argument_of == no_id) {
      resolution.rename = migration_.renames->ending_in(name).front();
    }
    resolution.doubt = "a name in a string is only looked up at run time";
    return resolution;
  }

  const Migration& migration_;
  const index::Codebase& codebase_;
  const Snippet& file_;
  const syntax::Document& document_;
  std::string_view text_;
  const std::vector<Snippet>& samples_;
  const NewNames& new_names_;
  SphinxNames sphinx_;
  bool reads_exports_;  ///< As a test that lists a module's names does.
  mutable std::optional<bool> lists_own_names_;
};

}  // namespace

void rewrite_mentions(const Migration& migration, const syntax::Document& document,
                      const Snippet* host, const std::vector<Snippet>& samples,
                      const NewNames& new_names, const std::vector<Span>& words, Matches& matches) {
  if (words.empty()) return;
  // A file in another language binds nothing.
  const Snippet file =
      host != nullptr ? *host
                      : Snippet(document, matches, migration.codebase->sample(document.path(), ""));
  MentionRewriter(migration, file, samples, new_names).run(words);
}

}  // namespace rewright::lang::python
