#include <algorithm>
#include <map>

#include "lang/python/import_plan.h"
#include "rewright/text/lines.h"

namespace rewright::lang::python {
namespace {

using index::ImportItem;
using index::ImportStatement;

class ImportWriter {
 public:
  ImportWriter(const Snippet& snippet, const ImportPlan& plan)
      : snippet_(snippet), module_(snippet.module()), plan_(plan), text_(module_.text) {}

  void run() {
    if (!plan_.leading.empty()) {
      const size_t begin = skip_while(text_, 0, is_space);
      const std::string gap = separator({.span = {begin, begin}});
      snippet_.edit({begin, begin}, join(plan_.leading, gap) + gap);
    }
    for (Id id = 0; id < module_.imports.size(); ++id) {
      write(module_.imports[id], plan_.statements[id]);
    }
  }

 private:
  void write(const ImportStatement& statement, const PlannedStatement& planned) {
    const std::string origin = origin_to_keep(statement, planned);
    std::vector<bool> stays;
    std::vector<std::pair<std::string, std::vector<std::string>>> leaving;
    for (const Id id : statement.items) {
      const PlannedItem& item = plan_.items[id];
      stays.push_back(!item.is_dropped && item.origin == origin);
      if (item.is_dropped || stays.back()) continue;
      auto group = std::ranges::find_if(leaving, [&](auto& g) { return g.first == item.origin; });
      if (group == leaving.end()) group = leaving.insert(group, {item.origin, {}});
      group->second.push_back(item.text());
    }
    std::vector<std::string> added;
    added.reserve(leaving.size() + planned.added.size());
    for (const auto& [from, items] : leaving) {
      added.push_back((from.empty() ? "" : "from " + from + " ") + "import " + join(items, ", "));
    }
    added.insert(added.end(), planned.added.begin(), planned.added.end());

    if (!stays.empty() && std::ranges::count(stays, true) == 0) {
      if (added.empty()) return remove(statement);
      return snippet_.edit(statement.span,
                           join(added, separator(statement)) + comments_in(statement.span, "  "));
    }
    const std::string written = std::string(statement.dots, '.') + module_.spell(statement.path);
    if (statement.is_from && origin != written) snippet_.edit(statement.origin, origin);
    for (size_t at = 0; at < stays.size(); ++at) {
      if (stays[at]) respell(statement.items[at]);
    }
    remove_items(statement, stays);
    if (!added.empty()) add_after(statement, added);
  }

  /// The statement follows its items when none of them stays with it.
  std::string origin_to_keep(const ImportStatement& statement,
                             const PlannedStatement& planned) const {
    const std::string* other = nullptr;
    for (const Id id : statement.items) {
      const PlannedItem& item = plan_.items[id];
      if (item.is_dropped) continue;
      if (item.origin == planned.origin) return planned.origin;
      if (other == nullptr && !item.origin.empty()) other = &item.origin;
    }
    return other != nullptr ? *other : planned.origin;
  }

  void respell(Id id) const {
    const ImportItem& item = module_.import_items[id];
    const PlannedItem& planned = plan_.items[id];
    const std::string old_name = module_.spell(item.path);
    const std::string_view old_local = item.alias.empty() ? old_name : module_.at(item.alias);
    if (planned.name == old_name && planned.local == old_local) return;
    // `a as a` marks a re-export.
    const bool is_marked = !item.alias.empty() && old_local == old_name;
    if (item.alias.empty() || (planned.name == planned.local && !is_marked)) {
      return snippet_.edit(item.span, planned.text());
    }
    snippet_.edit({item.path.front().begin, item.path.back().end}, planned.name);
    snippet_.edit(item.alias, planned.local);
  }

  void remove_items(const ImportStatement& statement, const std::vector<bool>& stays) const {
    const auto span_of = [&](size_t at) { return module_.import_items[statement.items[at]].span; };
    for (size_t first = 0; first < stays.size(); ++first) {
      if (stays[first]) continue;
      size_t last = first;
      while (last + 1 < stays.size() && !stays[last + 1]) ++last;
      remove_run({span_of(first).begin, span_of(last).end}, first > 0 ? span_of(first - 1).end : 0,
                 last + 1 < stays.size() ? span_of(last + 1).begin : 0);
      first = last;
    }
  }

  /// Takes out neighbouring items and one comma, but no comment. A missing neighbour is 0.
  void remove_run(Span run, size_t previous_end, size_t next_begin) const {
    size_t end = skip_while(text_, run.end, is_blank);
    const bool has_comma = byte_at(text_, end) == ',';
    if (has_comma) end = skip_while(text_, end + 1, is_blank);
    const size_t begin = skip_back_while(text_, run.begin, is_blank);
    const bool ends_line = byte_at(text_, end) == '\n';
    const bool follows_in_line =
        previous_end != 0 && !is_one_of('\n', between(previous_end, begin));

    Span cut{run.begin, end};
    if (starts_line(run.begin) && ends_line && !is_one_of('\\', between(previous_end, begin))) {
      cut = {begin - 1, end};
    } else if (follows_in_line ||
               (next_begin == 0 && !is_one_of('#', between(previous_end, begin)))) {
      cut = {previous_end, run.end};
    } else if (next_begin != 0 && (!has_comma || !is_one_of('#', between(run.end, next_begin)))) {
      cut = {run.begin, next_begin};
    }
    const std::string comments = comments_in(cut, " ");
    snippet_.edit(cut, comments.empty() ? "" : comments + "\n");
  }

  std::string_view between(size_t begin, size_t end) const {
    return begin == 0 ? std::string_view() : Span{begin, end}.of(text_);
  }

  /// No string can stand in an import, so each `#` starts a comment.
  std::string comments_in(Span span, std::string_view lead) const {
    std::string comments;
    for (const std::string_view line : split_lines(span.of(text_))) {
      if (const size_t mark = line.find('#'); mark != std::string_view::npos) {
        (comments += lead) += line.substr(mark);
      }
    }
    return comments;
  }

  bool starts_line(size_t offset) const {
    const size_t begin = skip_back_while(text_, offset, is_blank);
    return begin == 0 || text_[begin - 1] == '\n';
  }

  bool stands_alone(const ImportStatement& statement) const {
    const size_t after = skip_while(text_, statement.span.end, is_blank);
    return starts_line(statement.span.begin) && byte_at(text_, after) != ';';
  }

  /// What stands before the statement in the document: indentation, a prompt, a comment's marker.
  std::string_view margin_of(const ImportStatement& statement) const {
    const std::string_view document = snippet_.document().text();
    const size_t begin = snippet_.to_document(statement.span).begin;
    return Span{line_begin(document, begin), begin}.of(document);
  }

  bool has_own_lines(const ImportStatement& statement) const {
    return stands_alone(statement) &&
           margin_of(statement).find_first_not_of(" \t\f>.#/") == std::string_view::npos;
  }

  std::string separator(const ImportStatement& statement) const {
    return has_own_lines(statement) ? "\n" + std::string(margin_of(statement)) : "; ";
  }

  void add_after(const ImportStatement& statement, const std::vector<std::string>& added) const {
    const std::string gap = separator(statement);
    const size_t end = statement.span.end;
    const size_t at = has_own_lines(statement) ? line_end(text_, end) : end;
    snippet_.edit({at, at}, gap + join(added, gap));
  }

  void remove(const ImportStatement& statement) {
    const bool is_in_block = statement.is_conditional || statement.scope != 0;
    const bool empties_block = ++removed_from_[statement.block] == statement.block_size;
    const std::string comments = comments_in(statement.span, "  ");
    if (!has_own_lines(statement) || (is_in_block && empties_block)) {
      return snippet_.edit(statement.span, "pass" + (stands_alone(statement) ? comments : ""));
    }
    const std::string_view document = snippet_.document().text();
    const Span whole = snippet_.to_document(statement.span);
    const size_t end = skip_while(document, whole.end, is_blank);
    if (!comments.empty() || (end < document.size() && document[end] != '\n')) {
      const size_t rest =
          comments.empty() ? skip_while(text_, statement.span.end, is_blank) : statement.span.end;
      return snippet_.edit({statement.span.begin, rest}, std::string(trim_left(comments)));
    }
    const Span lines{line_begin(document, whole.begin), std::min(end + 1, document.size())};
    snippet_.matches().replace(lines, "", "remove this import, which is no longer used");
  }

  const Snippet& snippet_;
  const index::Module& module_;
  const ImportPlan& plan_;
  std::string_view text_;
  std::map<Id, size_t> removed_from_;
};

}  // namespace

void write_imports(const Snippet& snippet, const ImportPlan& plan) {
  ImportWriter(snippet, plan).run();
}

}  // namespace rewright::lang::python
