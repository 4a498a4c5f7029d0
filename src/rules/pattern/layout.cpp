#include "rules/pattern/layout.h"

#include <algorithm>

#include "rewright/text/ascii.h"

namespace rewright::rules::pattern {
namespace {

constexpr size_t no_item = SIZE_MAX;

/// A literal token, or all of a hole.
struct Item {
  std::string key;
  Span span;
  size_t opener = no_item;  ///< Of the brackets that it stands in, or closes.
  bool is_closer = false;
  bool is_called = false;  ///< It opens the brackets of a call or a subscript.
  bool is_renamable = false;
};

class ItemList {
 public:
  void add(const Tokens& tokens, size_t at) {
    const Token& token = tokens.all[at];
    Item item{std::string(tokens[at]), token.span(), open_.empty() ? no_item : open_.back()};
    item.is_closer = token.kind == Token::Kind::closer && !open_.empty();
    item.is_called = token.extends_operand;
    item.is_renamable = token.kind == Token::Kind::string ||
                        (token.kind == Token::Kind::word && item.key.front() != capture_mark);
    if (item.is_closer) open_.pop_back();
    if (token.kind == Token::Kind::opener) open_.push_back(items.size());
    items.push_back(std::move(item));
  }

  void add_hole(size_t capture, Span span) {
    items.push_back({mark_of(capture), span, open_.empty() ? no_item : open_.back()});
  }

  std::vector<Item> items;

 private:
  std::vector<size_t> open_;
};

std::vector<Item> items_of(const Found& found, const Tokens& tokens) {
  const Range range = tokens_in(tokens, found.span);
  const bool spells_comma = found.pattern->has_trailing_comma();
  ItemList list;
  size_t hole = 0;
  for (size_t at = range.begin; at < range.end; ++at) {
    while (hole < found.holes.size() &&
           (found.holes[hole].empty() || found.pattern->holes[hole].in_string)) {
      ++hole;
    }
    if (hole < found.holes.size() && found.holes[hole].begin == tokens.all[at].begin) {
      list.add_hole(found.pattern->holes[hole].capture, found.holes[hole]);
      at = tokens_in(tokens, found.holes[hole++]).end - 1;
    } else if (spells_comma || tokens[at] != "," || at == range.begin || at + 1 == range.end ||
               tokens.all[at + 1].kind != Token::Kind::closer) {
      list.add(tokens, at);
    }
  }
  return std::move(list.items);
}

/// A gap has the index of the item after it.
class Aligner {
 public:
  Aligner(std::vector<Item> old_items, const Tokens& source, const Tokens& draft)
      : source_(source), draft_(draft), old_(std::move(old_items)), is_taken_(old_.size()) {
    ItemList list;
    for (size_t at = 0; at < draft.all.size(); ++at) list.add(draft, at);
    new_ = std::move(list.items);
    origins_.assign(new_.size(), no_item);
  }

  Layout run() {
    pair_gaps();
    for (size_t gap = 1; gap < new_.size(); ++gap) {
      if (new_[gap].is_closer) settle_brackets(gap);
    }
    Layout layout;
    size_t copied = 0;
    for (size_t gap = 1; gap < new_.size(); ++gap) {
      if (!is_kept(gap)) continue;
      const Span own = between(new_, gap);
      layout.draft += Span{copied, own.begin}.of(draft_.text);
      layout.draft += merged(old_gap(origins_[gap]), own.of(draft_.text));
      layout.comments += comments_in(origins_[gap]);
      copied = own.end;
    }
    layout.draft += draft_.text.substr(copied);
    return layout;
  }

 private:
  static Span between(const std::vector<Item>& items, size_t gap) {
    return {items[gap - 1].span.end, items[gap].span.begin};
  }
  std::string_view old_gap(size_t gap) const { return between(old_, gap).of(source_.text); }
  size_t comments_in(size_t gap) const {
    const Span span = between(old_, gap);
    return count_within(source_.comments, {span.begin - 1, span.end});
  }

  /// A line that the template starts has the template's indent.
  static std::string merged(std::string_view old, std::string_view own) {
    const size_t line = own.rfind('\n');
    if (line == own.npos) return std::string(old);
    const size_t old_line = old.rfind('\n');
    if (old_line == old.npos) return std::string(trim_right(old)).append(own);
    if (trim(old).empty() && std::ranges::count(old, '\n') == 1) return std::string(own);
    const std::string_view rest = trim_left(old.substr(old_line));
    return std::string(old.substr(0, old_line)).append(own.substr(line)).append(rest);
  }

  void take(size_t gap, size_t origin) {
    if (origins_[gap] != no_item || is_taken_[origin]) return;
    origins_[gap] = origin;
    is_taken_[origin] = true;
  }

  void pair_gaps() {
    size_t last = 0;
    for (size_t gap = 1; gap < new_.size(); ++gap) {
      for (size_t step = 1; step <= old_.size(); ++step) {
        const size_t origin = (last + step) % old_.size();
        if (origin > 0 && old_[origin - 1].key == new_[gap - 1].key &&
            old_[origin].key == new_[gap].key) {
          take(gap, origin);
        }
      }
      if (origins_[gap] != no_item) last = origins_[gap];
    }
    // A name for a name, as in `a.\nold()`, stands where the old one did.
    for (size_t gap = 2; gap < new_.size(); ++gap) {
      const size_t origin = origins_[gap - 1] + 1;
      if (origin == 0 || origin >= old_.size()) continue;
      if ((old_[origin].is_renamable && new_[gap].is_renamable) ||
          (new_[gap - 1].is_renamable && old_[origin].key == new_[gap].key)) {
        take(gap, origin);
      }
    }
  }

  bool is_kept(size_t gap) const {
    const size_t origin = origins_[gap];
    if (origin == no_item || !trim(between(new_, gap).of(draft_.text)).empty()) return false;
    const std::string_view old = old_gap(origin);
    if (old.find_first_not_of(" \t") == old.npos) return false;
    // Outside brackets a line break may end a statement.
    if (new_[gap].opener == no_item) return old_[origin].opener == no_item;
    // The comma of `f(a,)` would make a tuple of `(a)`.
    return !new_[gap].is_closer || !is_one_of(',', old) || old_[origin].opener == no_item ||
           old_[old_[origin].opener].is_called == new_[new_[gap].opener].is_called;
  }

  /// The breaks after an opener and before its closer go with those between its items.
  void settle_brackets(size_t closer) {
    const size_t opener = new_[closer].opener;
    size_t old_opener = no_item;
    for (size_t gap = opener + 1; gap < closer; ++gap) {
      if (new_[gap].opener == opener && is_kept(gap) && is_one_of('\n', old_gap(origins_[gap]))) {
        old_opener = old_[origins_[gap]].opener;
      }
    }
    if (old_opener != no_item) {
      if (old_[old_opener].key != new_[opener].key) return;
      take(opener + 1, old_opener + 1);
      for (size_t origin = old_opener + 1; origin < old_.size(); ++origin) {
        if (old_[origin].is_closer && old_[origin].opener == old_opener) take(closer, origin);
      }
    } else if (const size_t origin = origins_[closer];
               origin != no_item && old_[origin].opener != no_item && comments_in(origin) == 0 &&
               is_one_of('\n', old_gap(old_[origin].opener + 1))) {
      origins_[closer] = no_item;
    }
  }

  const Tokens& source_;
  const Tokens& draft_;
  std::vector<Item> old_;
  std::vector<Item> new_;
  std::vector<bool> is_taken_;
  std::vector<size_t> origins_;  ///< For each gap of the draft, the match's that it repeats.
};

}  // namespace

Layout keep_layout(const Found& found, const Tokens& source, std::string draft,
                   const syntax::Language* language) {
  std::vector<Item> items = items_of(found, source);
  bool is_plain = true;
  for (size_t i = 1; i < items.size(); ++i) {
    const Span gap{items[i - 1].span.end, items[i].span.begin};
    is_plain &= skip_while(source.text, gap.begin, is_blank) >= gap.end;
  }
  if (is_plain) return {std::move(draft)};
  const syntax::Document document("", draft, language);
  return Aligner(std::move(items), source, document.operands()).run();
}

size_t count_within(const std::vector<size_t>& offsets, Span span) {
  return static_cast<size_t>(std::ranges::lower_bound(offsets, span.end) -
                             std::ranges::upper_bound(offsets, span.begin));
}

}  // namespace rewright::rules::pattern
