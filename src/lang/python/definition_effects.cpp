#include "lang/python/definition_effects.h"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "lang/python/index/binder.h"
#include "lang/python/index/dotted.h"
#include "rewright/text/ascii.h"
#include "rewright/text/escape.h"
#include "rewright/text/lines.h"
#include "rewright/text/word_list.h"

namespace rewright::lang::python {
namespace {

using index::Id;
using index::no_id;

/// Whether `last.name` at `word` is that of `module`, and is assigned or patched.
bool is_set_at(std::string_view text, Span word, std::string_view module) {
  const size_t begin =
      skip_back_while(text, word.begin, [](char c) { return is_name_byte(c) || c == '.'; });
  if (begin < word.begin && !text.substr(begin).starts_with(std::string(module) + '.'))
    return false;
  if (is_one_of(byte_at(text, word.end), "\"'"))
    return text.find("patch") != text.npos || text.find("setattr") != text.npos;
  // In `now: clock.Time = 0` it is a type.
  const std::string_view lead = trim(Span{line_begin(text, begin), begin}.of(text));
  if (lead.ends_with(':') &&
      !is_among(lead.substr(0, lead.find_first_of(" :")), "if elif else try except with for"))
    return false;
  const size_t mark = skip_while(text, word.end, [](char c) { return is_one_of(c, " +-*|"); });
  return byte_at(text, mark) == '=' && byte_at(text, mark + 1) != '=';
}

/// As in `patch.object(cart, "now")` and `setattr(cart, "now", fake)`, for `cart.now`.
bool is_patched_by_name(std::string_view text, std::string_view name) {
  return std::ranges::any_of(find_word(text, index::dotted::last(name)), [&](Span word) {
    if (!is_one_of(byte_at(text, word.begin - 1), "\"'")) return false;
    const size_t end =
        skip_back_while(text, word.begin - 1, [](char c) { return is_space(c) || c == ','; });
    const size_t begin =
        skip_back_while(text, end, [](char c) { return is_name_byte(c) || c == '.'; });
    const std::string_view call = trim_right(text.substr(0, begin));
    return index::dotted::last(Span{begin, end}.of(text)) == index::dotted::parent(name) &&
           (call.ends_with("object(") || call.ends_with("setattr("));
  });
}

/// A module's variable that is set from outside will be two variables, of which that sets one.
void report_split_names(const Parcel& parcel, const Home& from, const TreeView& tree,
                        TreeWork& work) {
  std::vector<std::string> names;
  const auto add = [&](const std::string& name) {
    names.push_back(index::dotted::join(index::dotted::last(from.module), name));
  };
  std::ranges::for_each(parcel.globals, add);
  if (parcel.is_still_used) add(from.name);
  match::Needles needles;
  for (const std::string& name : names) needles.add(index::dotted::last(name));
  std::mutex mutex;
  std::set<std::pair<std::string, std::string>> places;
  const auto is_code = [](std::string_view path) { return path.ends_with(".py"); };
  if (!names.empty())
    tree.search(needles, is_code, [&](const syntax::Document& file) {
      for (const std::string& name : names) {
        const auto is_set = [&](Span word) { return is_set_at(file.text(), word, from.module); };
        if (std::ranges::none_of(find_word(file.text(), name), is_set) &&
            !is_patched_by_name(file.text(), name))
          continue;
        const std::lock_guard lock(mutex);
        places.emplace(file.path(), name);
      }
    });
  for (const auto& [path, name] : places) {
    work.findings.push_back(
        {path,
         fmt::format("it sets {}, which two modules will each have; check which it must set",
                     in_quotes(name)),
         Code::uncertain});
  }
}

}  // namespace

void report_effects(const Parcel& parcel, const Home& from, const Home& to, const TreeView& tree,
                    TreeWork& work) {
  const auto report = [&](const std::string& file, std::string message) {
    work.findings.push_back({file, std::move(message) + "; check it", Code::uncertain});
  };
  if (!parcel.decorator.empty() && !parcel.is_still_used)
    report(from.file, fmt::format("if @{} registers {}, that now happens only once {} is imported",
                                  parcel.decorator, in_quotes(from.name), to.module));
  const std::string& old_text = parcel.old_module().text;
  if (!parcel.is_still_used && parcel.extends_neighbour &&
      (old_text.find("__subclasses__") != old_text.npos ||
       old_text.find("__init_subclass__") != old_text.npos))
    report(from.file, fmt::format("its base class now learns of {} only once {} is imported",
                                  in_quotes(from.name), to.module));
  if (!parcel.changed_base.empty())
    report(from.file, fmt::format("{} will be made only after this module has changed {}",
                                  in_quotes(from.name), in_quotes(parcel.changed_base)));
  if (parcel.follows_call)
    report(from.file,
           fmt::format("{} may depend on a call above it, which stays", in_quotes(from.name)));
  if (parcel.is_filled)
    report(from.file,
           fmt::format("what this module does to {} stays, and its users may no longer import this",
                       in_quotes(from.name)));
  tree.read(from.file + 'i', [&](const syntax::Document& stub) {
    if (!find_word(stub.text(), from.name).empty())
      report(from.file + 'i', fmt::format("the stub of {} stays here", in_quotes(from.name)));
  });
  if (parcel.docs.keeps_old_name)
    report(from.file,
           fmt::format("a doctest that moves with {} still has that name", in_quotes(from.name)));
  std::set<std::string> lacking = parcel.docs.tested_with;
  std::erase_if(lacking, [&](const std::string& name) { return parcel.globals.contains(name); });
  tree.read(to.file, [&](const syntax::Document& file) {
    const auto module = index::read_module(file.text(), nullptr);
    // Where each module defines the name for itself, it means two things.
    std::erase_if(lacking, [&](const std::string& name) {
      const Id there = module->variable_in(0, name);
      const index::Module& old = parcel.old_module();
      return there != no_id &&
             (module->is_imported(there) || old.is_imported(old.variable_in(0, name)));
    });
    if (!parcel.built_ins.empty() && !module->star_imports.empty())
      report(to.file,
             fmt::format("its `import *` may hide a built-in that {} needs", in_quotes(from.name)));
  });
  for (const std::string& name : lacking)
    report(from.file, fmt::format("a doctest of {} uses {}, which stays behind",
                                  in_quotes(from.name), in_quotes(name)));
  report_split_names(parcel, from, tree, work);
}

}  // namespace rewright::lang::python
