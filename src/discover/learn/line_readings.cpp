#include <algorithm>

#include "discover/learn/reading.h"
#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"

namespace rewright::discover::learning {
namespace {

using Form = Reading::Form;
namespace scope = syntax::scope;

bool is_all_comments(const std::string& path, std::string_view text) {
  const syntax::Document document(path, text);
  for (size_t at = 0; at < text.size(); ++at) {
    if (!is_space(text[at]) && (document.scopes().at(at) & scope::comment) == 0) return false;
  }
  return true;
}

void read_added_lines(const Page& page, const Difference& lines, std::string_view line,
                      std::vector<Reading>& readings) {
  const std::string_view goal = page.to.bytes(lines.to).of(page.goal);
  if (lines.from.begin == 0 && is_name(line) && goal.ends_with('\n' + std::string(line) + '\n')) {
    const std::string header(goal.substr(0, goal.size() - line.size() - 1));
    if (is_all_comments(page.path, header))
      readings.push_back(
          {Form::header, std::string(page.from.tokens[0]), header, {}, &page, lines});
  }
  if (!goal.starts_with(std::string(line) + '\n') || goal.size() < line.size() + 3) return;
  // The new lines are as deep as the old one, which the hole's mark stands for.
  const size_t start = page.to.offsets[lines.to.begin];
  const std::string_view indent = Span{line_begin(page.goal, start), start}.of(page.goal);
  std::string added;
  for (const std::string_view next : split_lines(goal.substr(line.size() + 1))) {
    if (!next.empty() && !next.starts_with(indent)) return;
    added += next.empty()
                 ? "\n"
                 : std::string{'\n', hole_mark, 'a'} + std::string(next.substr(indent.size()));
  }
  readings.push_back({Form::added_line, std::string(line), added, {}, &page, lines});
}

/// A line that goes, or lines that come after one that stays.
void read_lines(const Page& page, size_t stretch, std::vector<Reading>& readings) {
  const Difference lines = page.stretches[stretch];
  if (lines.from.size() < 2 || !any_token(page.from, lines.from, is_name)) return;
  const Span words{lines.from.begin, lines.from.end - 1};
  const std::string_view line = page.from.bytes(words).of(page.text);
  if (is_one_of('\n', line)) return;
  if (!lines.to.empty()) return read_added_lines(page, lines, line, readings);
  // A line that only moved is not dropped.
  if (!keeps_pairs(page, lines) || page.goal.find(line) != std::string::npos) return;
  if (is_program_code(page, lines) && page.document.tree() != nullptr) {
    const syntax::Nodes nodes(*page.document.tree(), page.text,
                              *syntax::parsed_language(page.document));
    const syntax::Kinds kinds = nodes.kinds_at(page.from.bytes(words));
    const bool is_decorator = line.starts_with('@') || line.starts_with("#[");
    if ((kinds & syntax::kind::import) == 0 && !is_decorator) {
      // Only a pattern knows when a statement cannot go, as the only body of an `if` cannot.
      HoleClaims claims(page, {words, lines.to});
      drop_runs(page, {words, lines.to}, claims);
      if ((kinds & syntax::kind::statement) != 0)
        read_node(page, nodes.exactly(page.from.bytes(words)), {words, lines.to}, readings);
      if (line.ends_with(';')) readings.push_back(claims.reading(Form::code));
      return;
    }
  }
  size_t end = words.begin;
  for (size_t names = 0; end < words.end && names < 2; ++end)
    names += is_name(page.from.tokens[end]) ? 1 : 0;
  for (const bool is_exact : {true, false}) {
    readings.push_back({Form::dropped_line,
                        {hole_mark, 'a'},
                        "",
                        {{std::string(line)}},
                        &page,
                        {words, lines.to},
                        0,
                        0,
                        page.from.spelled(is_exact ? words : Span{words.begin, end - 1})});
  }
}

/// Lines of docs that give way to more or fewer, as a whole: it is one more reading of each edit
/// among them. One kept line does not part them, as diffs keep the `#` of an empty comment.
void read_blocks(const Page& page, std::vector<Site>& sites) {
  constexpr size_t most_lines = 40;
  const auto is_changed = [&](size_t at) {
    return at < page.stretches.size() &&
           page.from.spelled(page.stretches[at].from) != page.to.spelled(page.stretches[at].to);
  };
  for (size_t first = 0, last = 0; first < page.stretches.size(); first = ++last) {
    if (!is_changed(first)) continue;
    while (is_changed(last + 1) || is_changed(last + 2)) ++last;
    const Difference all{{page.stretches[first].from.begin, page.stretches[last].from.end},
                         {page.stretches[first].to.begin, page.stretches[last].to.end}};
    bool is_docs = !all.from.empty() && !all.to.empty();
    for (size_t at = all.from.begin; is_docs && at < all.from.end; ++at)
      is_docs = is_gap(page.from.tokens[at]) || (page.scopes_at(at) & scope::docs) != 0;
    if (!is_docs) continue;
    const std::string from(trim(page.from.bytes(all.from).of(page.text)));
    const std::string to(trim(page.to.bytes(all.to).of(page.goal)));
    const size_t lines = count_line_feeds(from);
    if (lines == 0 || lines > most_lines || lines == count_line_feeds(to) || to.empty()) continue;
    for (Site& site : sites) {
      if (site.stretch >= first && site.stretch <= last)
        site.readings.push_back({Form::block, from, to, {}, &page, all});
    }
  }
}

}  // namespace

void read_whole_lines(const Page& page, std::vector<Site>& sites) {
  for (size_t stretch = 0; stretch < page.stretches.size(); ++stretch) {
    const Difference& lines = page.stretches[stretch];
    if (!lines.to.empty() && lines.to.size() <= lines.from.size()) continue;
    read_lines(page, stretch, sites.emplace_back(Site{stretch}).readings);
  }
  read_blocks(page, sites);
}

}  // namespace rewright::discover::learning
