#include "discover/learn/places.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "discover/learn/tokens.h"
#include "rewright/syntax/node_kinds.h"
#include "rewright/text/ascii.h"
#include "rewright/text/escape.h"
#include "rewright/text/lines.h"
#include "rewright/text/path.h"
#include "rewright/text/word_list.h"

namespace rewright::discover::learning {
namespace {

Traits traits_of(std::string_view path, std::string_view line, std::string_view match) {
  const size_t at = line.find(match.substr(0, match.find('\n')));
  const auto side = [&](size_t offset) {
    const char next = at == line.npos ? '\0' : byte_at(line, offset);
    return std::string{is_name_byte(next) ? 'a' : next == '\0' || is_space(next) ? ' ' : next};
  };
  return {!match.empty() && is_defined_in(line, match) ? "definition" : "",
          std::string(extension(path)), side(at - 1), side(at + match.size()),
          std::string(parent_path(path))};
}

bool lies_in_function(const syntax::Document& file, size_t offset, std::string_view name) {
  const auto has_name = [&](Span span) {
    const std::string_view text = span.of(file.text());
    return std::ranges::any_of(find_word(text, name), [&](Span word) {
      return byte_at(text, skip_while(text, word.end, is_blank)) == '(';
    });
  };
  // Few files pass this, and need a parse.
  constexpr size_t longest_wrapper = 2000;
  if (!has_name({offset - std::min(offset, longest_wrapper), offset}) || file.tree() == nullptr)
    return false;
  const syntax::Tree& tree = *file.tree();
  const syntax::Nodes nodes(tree, file.text(), *syntax::parsed_language(file));
  for (syntax::NodeId node = tree.covering({offset, offset + 1}); node != 0;
       node = tree[node].parent) {
    const syntax::NodeId body = tree.child(node, "body");
    if (nodes.is(node, syntax::kind::function) && body != syntax::no_node &&
        has_name({tree[node].begin, tree[body].begin}))
      return true;
  }
  return false;
}

}  // namespace

bool is_defined_in(std::string_view line, std::string_view name) {
  return std::ranges::any_of(find_word(line, name), [&](Span word) {
    const std::string_view lead = trim(line.substr(0, word.begin));
    return is_among(lead.substr(lead.rfind(' ') + 1),
                    "#define class def enum fn func function interface trait type") ||
           (lead.starts_with("func (") && lead.ends_with(')')) ||
           (word.begin == 0 && line.substr(word.end).starts_with(" = "));
  });
}

Place place_of(const std::string& path, const plan::Finding& finding,
               const std::vector<std::string_view>& lines, const DecodedText& content) {
  const std::string_view line = lines[finding.begin.line - 1].substr(0, 2000);
  return {path,
          fmt::format("  {}:{}: {}", path, finding.begin.line,
                      abbreviate(content.for_display(trim(line).substr(0, 400)), 100)),
          traits_of(path, line, finding.old_text)};
}

bool would_call_itself(const LearnedRule& rule, const syntax::Document& file, size_t offset) {
  const std::string_view line = Span{line_begin(file.text(), offset), offset}.of(file.text());
  return std::ranges::any_of(tokens_of(rule.pairs[0].second), [&](std::string_view name) {
    return is_name(name) && !syntax::is_keyword(file.language(), name) &&
           find_word(rule.pairs[0].first, name).empty() &&
           (is_defined_in(line, name) || lies_in_function(file, offset, name));
  });
}

void note_places(LearnedRule& rule, std::vector<Place> places) {
  if (places.empty()) return;
  rule.notes.push_back(fmt::format("It would change {} in other files. Least like the examples:",
                                   counted(places.size(), "more place")));
  std::vector<Traits> usual;
  for (const RuleExample& example : rule.examples) {
    const Span change = narrowed(example.before, {{0, example.before.size()}, example.after}).span;
    const Span match{skip_back_while(example.before, change.begin, is_name_byte),
                     skip_while(example.before, change.end, is_name_byte)};
    usual.push_back(traits_of(example.file, example.before, match.of(example.before)));
  }
  // Each has the most traits that no edited place has, nor the one shown before it.
  constexpr size_t most_shown = 3;
  std::array<std::set<std::string>, std::tuple_size_v<Traits>> known;
  for (size_t shown = 0; shown < most_shown && !places.empty(); ++shown) {
    for (const Traits& traits : std::exchange(usual, {})) {
      for (size_t index = 0; index < known.size(); ++index) known[index].insert(traits[index]);
    }
    const auto oddest = std::ranges::max_element(places, {}, [&](const Place& place) {
      size_t oddness = 0;
      for (size_t index = 0; index < known.size(); ++index)
        oddness += known[index].contains(place.traits[index]) ? 0 : known.size() - index;
      return oddness;
    });
    rule.notes.push_back(oddest->description);
    usual = {oddest->traits};
    std::erase_if(places,
                  [&](const Place& place) { return place.description == rule.notes.back(); });
  }
}

}  // namespace rewright::discover::learning
