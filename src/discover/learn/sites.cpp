#include <algorithm>
#include <map>

#include "discover/learn/reading.h"
#include "rewright/text/ascii.h"
#include "rewright/text/case_style.h"
#include "rewright/text/nearest.h"
#include "rewright/text/unicode.h"

namespace rewright::discover::learning {
namespace {

using Form = Reading::Form;
namespace scope = syntax::scope;

constexpr size_t most_edit_tokens = 80;

template <typename Test>
bool any_token(const Page& page, const Difference& edit, Test test) {
  return any_token(page.from, edit.from, test) || any_token(page.to, edit.to, test);
}

bool is_line_end(std::string_view token) { return token == "\n"; }

bool is_connector(std::string_view token) {
  return token == "." || token == "::" || token == "->" || token == "$";
}

bool is_operator(std::string_view token) {
  return is_one_of(token[0], "!%&*+-/<=>?^|~,;") && !is_connector(token);
}

/// Whether the edit changes the start of a string, and not all of it.
bool cuts_string(const Page& page, const Difference& edit) {
  if (edit.from.begin >= page.from.tokens.size()) return false;
  const size_t offset = page.from.offsets[edit.from.begin];
  const syntax::Region* region = page.document.region_at(offset);
  return region != nullptr && region->kind == syntax::Region::Kind::string &&
         offset < region->body.begin &&
         (edit.from.empty() || page.from.bytes(edit.from).end < region->span.end);
}

/// Without a tree: an edit that starts or ends with an operator, with the operand on that side.
Difference with_operands(const Page& page, const Difference& edit) {
  const Tokens& tokens = page.from.tokens;
  const auto operand_end = [&](size_t at, int step) {
    while (at < tokens.size() && is_blank(tokens[at][0])) at += step;
    for (int depth = 0; at < tokens.size() && !is_line_end(tokens[at]); at += step) {
      const int change = depth_change(tokens[at]) * step;
      if (depth == 0 && change <= 0 && !is_name(tokens[at]) && !is_connector(tokens[at])) break;
      depth += change;
    }
    return at;
  };
  Span range = edit.from;
  if (any_token(page, edit, [](std::string_view token) { return token == ","; })) {
    // A change to a list of arguments is one to the call.
    size_t open = range.begin;
    for (int depth = 0; open > 0 && depth <= 0;) depth += depth_change(tokens[--open]);
    const Span call{operand_end(open - 1, -1) + 1, operand_end(open, 1)};
    if (call.begin < open && call.contains(range) && call.size() < most_edit_tokens)
      return page.window(call).value_or(edit);
  }
  const std::string text(trim(page.from.spelled(range)));
  if (text.empty() || is_operator(text)) range.begin = operand_end(range.begin - 1, -1) + 1;
  if (text.empty() || is_operator(text.substr(text.size() - 1)))
    range.end = operand_end(range.end, 1);
  return page.window(range).value_or(edit);
}

/// From a changed name to the end of its arguments, where no node shows that call. Else empty.
Span call_in_macro(const Page& page, const Difference& name) {
  const Tokens& tokens = page.from.tokens;
  if (name.from.end >= tokens.size() || tokens[name.from.end] != "(" || !is_in_macro(page, name))
    return {};
  int depth = 0;
  for (size_t at = name.from.end; at < std::min(tokens.size(), name.from.end + most_edit_tokens);
       ++at) {
    depth += depth_change(tokens[at]);
    if (depth == 0) return {name.from.begin, at + 1};
  }
  return {};
}

/// Whether two changes in a row are one edit: they touch the same word, or move a name.
bool belong_together(const Page& page, const Difference& first, const Difference& second) {
  const Span between{first.from.end, second.from.begin};
  if (any_token(page.from, between, is_line_end) || any_token(page, first, is_line_end) ||
      any_token(page, second, is_line_end)) {
    return false;
  }
  const auto moves_to = [&](Span from, Span to) {
    return any_token(page.from, from, [&](std::string_view name) {
      return is_name(name) && any_token(page.to, to, [&](auto other) { return other == name; });
    });
  };
  if (moves_to(first.from, second.to) || moves_to(second.from, first.to)) return true;
  const bool is_code = is_program_code(page, first);
  if (page.from.spelled(first.from) == page.from.spelled(second.from) &&
      page.to.spelled(first.to) == page.to.spelled(second.to) && is_code) {
    return false;
  }
  if (const Span call = call_in_macro(page, first); !call.empty() && second.from.empty() &&
                                                    second.from.begin + 1 >= call.end &&
                                                    second.from.begin <= call.end)
    return true;
  const bool has_operator =
      any_token(page, first, is_operator) || any_token(page, second, is_operator);
  if (is_code && !has_operator)
    return between.size() == 1 && (is_connector(page.from.tokens[between.begin]) ||
                                   is_name(page.from.tokens[between.begin]));
  if (is_code && page.document.tree() != nullptr) return false;
  return between.size() == 1 || !any_token(page.from, between, is_gap);
}

/// Whether a change on the same line has the partner of a mark that need not have one, such as `*`.
bool closes_markup(const Page& page, const Difference& edit, const Difference& next) {
  if (is_program_code(page, edit) ||
      any_token(page.from, {edit.from.begin, next.from.end}, is_line_end))
    return false;
  return any_token(page, next, [&](std::string_view mark) {
    const auto count = [&](const Cut& cut, Span range) {
      return std::count(cut.tokens.data() + range.begin, cut.tokens.data() + range.end, mark);
    };
    return is_one_of(mark[0], "*~") &&
           (count(page.from, edit.from) + count(page.to, edit.to)) % 2 != 0;
  });
}

/// The page's changes, joined into edits that each leave every pair whole if they can.
std::vector<Difference> edits_of(const Page& page) {
  std::vector<Difference> edits;
  const std::vector<Difference>& changes = page.changes;
  for (size_t first = 0, last = 0; first < changes.size(); first = ++last) {
    const auto joined = [&](size_t end) {
      return Difference{{changes[first].from.begin, changes[end].from.end},
                        {changes[first].to.begin, changes[end].to.end}};
    };
    for (size_t end = first; end < changes.size() && joined(end).from.size() <= most_edit_tokens;
         ++end) {
      if (!keeps_pairs(page, joined(end))) continue;
      last = end;
      if (end + 1 == changes.size()) break;
      if (!belong_together(page, changes[end], changes[end + 1]) &&
          !closes_markup(page, joined(end), changes[end + 1]))
        break;
    }
    Difference edit = joined(last);
    // `old(a)` to `make(a).get()` may look like `).get(` put before the last bracket.
    if (const Span call = last > first ? call_in_macro(page, joined(last - 1)) : Span();
        call.end == edit.from.end + 1)
      ++edit.from.end, ++edit.to.end;
    // Blanks that only keep a column are no part of it.
    const auto are_gaps = [&](size_t old_at, size_t new_at) {
      return !edit.from.empty() && !edit.to.empty() && is_blank(page.from.tokens[old_at][0]) &&
             is_blank(page.to.tokens[new_at][0]);
    };
    if (are_gaps(edit.from.begin, edit.to.begin)) ++edit.from.begin, ++edit.to.begin;
    if (are_gaps(edit.from.end - 1, edit.to.end - 1)) --edit.from.end, --edit.to.end;
    if (!edit.from.empty() || !edit.to.empty()) edits.push_back(edit);
  }
  return edits;
}

bool may_be_a_correction(std::string_view from, std::string_view to) {
  const auto is_word = [](std::string_view word) {
    return std::ranges::all_of(word, [](char c) { return is_lower(c) || !is_ascii(c); });
  };
  const size_t most_slips = from.size() < 5 ? 1 : from.size() < 9 ? 2 : 3;
  return from.size() >= 3 && from != to && is_word(from) && is_word(to) &&
         slip_distance(from, to) <= most_slips;
}

/// One name for another: a corrected word, or a change to some of its parts.
void read_name(const Page& page, const Difference& edit, std::vector<Reading>& readings) {
  const Tokens& tokens = page.from.tokens;
  const size_t at = edit.from.begin;
  const std::string from(tokens[at]);
  const std::string to(page.to.tokens[edit.to.begin]);
  const Tokens old_parts = name_parts(from);
  const Tokens new_parts = name_parts(to);
  const bool is_in_sentence =
      (page.scopes_at(at) & scope::docs) != 0 && (page.scopes_at(at) & scope::sample) == 0 &&
      (at == 0 || is_gap(tokens[at - 1])) &&
      (is_gap(tokens[at + 1]) || (is_one_of(tokens[at + 1][0], ".,;)") && is_gap(tokens[at + 2])));
  if (is_in_sentence && old_parts.size() == 1 &&
      may_be_a_correction(to_lowercase(from), to_lowercase(to)))
    readings.push_back({Form::spelling, to_lowercase(from), to_lowercase(to), {}, &page, edit});

  const std::vector<Difference> changed = differences(old_parts, new_parts);
  if (changed.empty() || is_digit(from[0])) return;
  const auto lowered = [](const Tokens& parts, size_t begin, size_t end) {
    return to_lowercase(join(Tokens(parts.data() + begin, parts.data() + end), "_"));
  };
  readings.push_back({Form::name_part,
                      lowered(old_parts, changed[0].from.begin, changed.back().from.end),
                      lowered(new_parts, changed[0].to.begin, changed.back().to.end),
                      {},
                      &page,
                      edit});
}

/// The edit with a hole for each run of text that it keeps, the longest first.
HoleClaims kept_runs(const Page& page, const Difference& edit, bool is_code) {
  HoleClaims claims(page, edit);
  const Tokens& tokens = page.from.tokens;
  for (size_t size = std::min(edit.from.size(), edit.to.size()); size > 0; --size) {
    for (Span run{edit.from.begin, edit.from.begin + size}; run.end <= edit.from.end;
         ++run.begin, ++run.end) {
      const bool has_ends = claims.is_free(run.begin) && claims.is_free(run.end - 1) &&
                            !is_gap(tokens[run.begin]) && !is_gap(tokens[run.end - 1]);
      const bool is_operand =
          !syntax::is_keyword(page.document.language(), tokens[run.begin]) &&
          tokens[run.end - 1] != ":" && !is_one_of(tokens[run.begin][0], "([{.,") &&
          !is_operator(tokens[run.end - 1]) &&
          (run.end == tokens.size() || tokens[run.end] != "(") && !has_bare_comma(page.from, run);
      if (has_ends && (is_operand || !is_code) && any_token(page.from, run, is_name) &&
          keeps_pairs(page, {run, {}}))
        claims.keep(run, {});
    }
  }
  return claims;
}

void read_text(const Page& page, Difference edit, bool has_nodes, std::vector<Reading>& readings) {
  if (edit.to.size() > most_edit_tokens || edit.from.size() > most_edit_tokens ||
      any_token(page, edit, is_line_end) || !keeps_pairs(page, edit)) {
    return;
  }
  const bool is_code = is_program_code(page, edit);
  // An operator means nothing without its operands.
  const bool has_operator = is_code && any_token(page, edit, is_operator);
  // A word that is put before an operand binds like an operator.
  const bool adds_keyword = is_code && edit.from.empty() && any_token(page.to, edit.to, is_gap);
  // Text cannot tell a call's brackets from a definition's.
  const bool adds_argument =
      is_code && edit.from.empty() && edit.from.begin > 0 &&
      page.from.tokens[edit.from.begin - 1] == "(" &&
      page.from.spelled(
          {edit.from.begin, std::min(edit.from.begin + 1, page.from.tokens.size())}) == ")";
  if (has_nodes && (cuts_string(page, edit) || adds_keyword || adds_argument)) return;
  if (!has_operator) readings.push_back(HoleClaims(page, edit).reading(Form::text));
  if (edit.from.size() == 1 && edit.to.size() == 1 && !any_token(page, edit, std::not_fn(is_name)))
    read_name(page, edit, readings);
  const bool takes_string = !edit.from.empty() &&
                            is_one_of(page.from.tokens[edit.from.begin][0], "\"'") &&
                            page.scopes_at(edit.from.begin) == scope::string;
  if (has_nodes && (is_code || takes_string)) return;
  if (has_operator) edit = with_operands(page, edit);
  HoleClaims claims = kept_runs(page, edit, is_code);
  if (!claims.empty()) readings.push_back(claims.reading(is_code ? Form::code : Form::text));
  if (!drop_runs(page, edit, claims)) return;
  readings.push_back(claims.reading(is_code ? Form::code : Form::text));
  // What is dropped tells nothing, so the word before it must.
  size_t at = edit.from.begin;
  while (at > 0 && !is_name(page.from.tokens[at - 1]) && !is_line_end(page.from.tokens[at - 1]))
    --at;
  if (readings.back().from[0] == hole_mark)
    readings.back().key += page.from.spelled({at - (at > 0 ? 1 : 0), edit.from.begin});
}

/// The line that opens a clause, as `except E, e:` does, is no node of its own.
void read_clause(const Page& page, const Difference& edit, std::vector<Reading>& readings) {
  const Tokens& tokens = page.from.tokens;
  Span line = page.stretches[page.stretch_at(edit.from.begin)].from;
  if (line.size() < 3 || line.size() > most_edit_tokens || tokens[--line.end - 1] != ":" ||
      !syntax::is_keyword(page.document.language(), tokens[line.begin]))
    return;
  if (const std::optional<Difference> whole = page.window(line))
    readings.push_back(kept_runs(page, *whole, true).reading(Form::code));
}

}  // namespace

bool keeps_pairs(const Page& page, const Difference& edit) {
  std::map<std::string_view, int> open;
  const auto count = [&](const Cut& cut, Span range, int sign) {
    for (size_t at = range.begin; at < range.end; ++at) {
      const std::string_view token = cut.tokens[at];
      constexpr std::string_view brackets = "()[]{}";
      if (const int depth = depth_change(token); depth != 0) {
        open[brackets.substr(brackets.find(token[0]) / 2 * 2, 1)] += sign * depth;
      } else if (is_one_of(token[0], "`\"'")) {
        open[token] ^= 1;
      }
    }
  };
  count(page.from, edit.from, 1);
  count(page.to, edit.to, -1);
  return std::ranges::all_of(open, [](const auto& entry) { return entry.second == 0; });
}

bool drop_runs(const Page& page, const Difference& edit, HoleClaims& claims) {
  const Tokens& tokens = page.from.tokens;
  bool has_any = false;
  int depth = edit.from.begin > 0 ? std::max(depth_change(tokens[edit.from.begin - 1]), 0) : 0;
  for (size_t at = edit.from.begin; at < edit.from.end; ++at) {
    depth += depth_change(tokens[at]);
    if (!claims.is_free(at) || !is_name(tokens[at]) || (depth <= 0 && !is_digit(tokens[at][0])))
      continue;
    size_t last = at;
    for (size_t next = at; depth > 0 && next < edit.from.end && claims.is_free(next) &&
                           depth_change(tokens[next]) == 0;
         ++next) {
      if (is_name(tokens[next])) last = next;
    }
    claims.drop({at, last + 1}, {});
    at = last;
    has_any = true;
  }
  return has_any;
}

bool is_program_code(const Page& page, const Difference& edit) {
  if (!page.document.has(syntax::feature::quoted_text)) return false;
  // The `<` of an include is a quote.
  const Tokens& tokens = page.from.tokens;
  const size_t first = edit.from.begin;
  if (first >= 2 && first < tokens.size() && tokens[first] == "<" && tokens[first - 2] == "include")
    return false;
  for (size_t at = edit.from.begin; at < std::max(edit.from.end, edit.from.begin + 1); ++at) {
    if (page.scopes_at(at) == scope::code) return true;
  }
  return false;
}

std::vector<Site> sites_of(const Page& page) {
  std::vector<Site> sites;
  if (page.from.tokens.empty() || is_one_of(hole_mark, page.text) ||
      is_one_of(hole_mark, page.goal))
    return sites;
  const std::vector<Difference> edits = edits_of(page);
  std::vector<std::vector<syntax::NodeId>> nodes(edits.size());
  // An edit that changes the shape of a node is one with all the others in that node.
  std::vector<Span> reshaped;
  for (size_t index = 0; index < edits.size(); ++index) {
    const Difference& edit = edits[index];
    const bool is_whole_lines =
        (edit.from.empty() || edit.to.empty()) && any_token(page, edit, is_line_end);
    const bool is_bare_call =
        any_token(page.from, edit.from, [](auto token) { return token == "("; }) &&
        is_in_macro(page, edit);
    if (!is_whole_lines && !is_bare_call) nodes[index] = nodes_around(page, edit);
    if (!nodes[index].empty() && is_program_code(page, edit) &&
        any_token(page, edit, is_operator) && !is_whole_lines)
      reshaped.push_back(window_of(page, nodes[index][0]).value_or(edit).from);
    // Where that node is too large to read, what goes before on the line is still only a half.
    if (nodes[index].empty() && !is_whole_lines && index > 0 && edits[index - 1].to.empty() &&
        is_program_code(page, edit) && edit.from.empty() && any_token(page, edit, is_operator) &&
        page.stretch_at(edits[index - 1].from.begin) == page.stretch_at(edit.from.begin))
      reshaped.push_back({edits[index - 1].from.begin, edit.from.end});
    // `on(false)` to `off(true)` is no rename.
    if (const auto call = call_with_constant(page, nodes[index]);
        call && index > 0 && call->from.contains(edits[index - 1].from))
      reshaped.push_back(call->from);
  }
  for (size_t index = 0; index < edits.size(); ++index) {
    const Difference& edit = edits[index];
    Site site{page.stretch_at(edit.from.begin)};
    if (std::ranges::none_of(reshaped, [&](Span node) { return node.contains(edit.from); }))
      read_text(page, edit, !nodes[index].empty(), site.readings);
    for (const syntax::NodeId node : nodes[index])
      read_node(page, node, window_of(page, node).value_or(edit), site.readings);
    if (is_program_code(page, edit) && (edit.from.empty() || any_token(page, edit, is_operator)))
      read_clause(page, edit, site.readings);
    sites.push_back(std::move(site));
  }
  read_whole_lines(page, sites);
  std::erase_if(sites, [](const Site& site) { return site.readings.empty(); });
  return sites;
}

}  // namespace rewright::discover::learning
