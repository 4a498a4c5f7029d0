#include "lang/rust/use_trees.h"

#include <algorithm>

#include "lang/imports/list_edits.h"
#include "rewright/syntax/tokens.h"
#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
#include "rewright/text/word_list.h"

namespace rewright::lang::rust {
namespace {

std::string below(const std::string& prefix, std::string_view rest) {
  return prefix + (prefix.empty() || rest.empty() ? "" : "::") + std::string(rest);
}

/// rustfmt's order up to the 2021 edition: `self`, `super`, `crate`, then snake_case, CamelCase,
/// CAPITALS, `*` and lists.
std::string rustfmt_key(std::string_view path) {
  std::string key;
  for (const std::string_view part : split(path, ':')) {
    if (part.empty()) continue;
    const std::string_view word = part.substr(0, skip_while(part, 0, is_name_byte));
    if (is_among(word, "self super crate")) {
      key += word == "self" ? '1' : word == "super" ? '2' : '3';
    } else if (word.empty()) {
      key += '7';
    } else {
      key += !is_upper(word[0]) ? '4' : std::ranges::any_of(word, is_lower) ? '5' : '6';
    }
    key.append(part).append(" ");
  }
  return key;
}

std::string leaf_of(const Imported& item) {
  return item.has_alias ? item.name + " as " + (item.local.empty() ? "_" : item.local) : item.name;
}

}  // namespace

UseTrees::UseTrees(const syntax::Document& document, const ImportContext& context)
    : FileImports(document, context) {
  std::vector<Span> blocks = {whole()};
  const syntax::Tokens& tokens = document.tokens();
  for (size_t at = 0; at < tokens.all.size(); ++at) {
    while (blocks.back().end <= tokens.all[at].begin) blocks.pop_back();
    const std::string_view word = tokens[at];
    if (!is_one_of(word[0], "{mu")) continue;
    if (word == "{") {
      blocks.push_back(span_of(at, end_of_group(at)));
      if (tokens[at - 2] == "mod") modules_.push_back({blocks.back(), at + 1});
    } else if (word == "macro_rules") {
      at = end_of_group(at + 3);
    } else if (word == "use") {
      at = read_use(at, blocks.back());
    }
  }
}

/// Returns its last token.
size_t UseTrees::read_use(size_t keyword, Span scope) {
  size_t last = keyword + 1;
  while (is_word(last) || is_among(token(last), ":: * { } ,")) ++last;
  if (token(last) != ";" || last == keyword + 1) return keyword;
  const auto opener_of = [&](size_t closer) -> size_t {
    return document_.tokens().all[closer].partner;
  };
  size_t first = keyword;
  if (token(first - 1) == ")" && token(opener_of(first - 1) - 1) == "pub")
    first = opener_of(first - 1);
  if (token(first - 1) == "pub") --first;
  const size_t visibility = first;
  while (token(first - 1) == "]" && token(opener_of(first - 1) - 1) == "#")
    first = opener_of(first - 1) - 1;
  const std::string_view attributes = Span{offset_of(first), offset_of(visibility)}.of(text_);

  ImportLine& line = add_line(span_of(first, last), scope);
  line.is_anchor = first == keyword;
  line.is_kept = visibility < keyword || attributes.find("unused") != attributes.npos;
  line.is_certain = attributes.find("cfg") == attributes.npos;
  read_trees({keyword + 1, last});
  return last;
}

void UseTrees::read_trees(Span tokens) {
  std::vector<std::pair<Span, size_t>> pending = {{tokens, no_list}};
  while (!pending.empty()) {
    const auto [tree, parent] = pending.back();
    pending.pop_back();
    const std::string prefix = parent == no_list ? "" : prefixes_[parent];
    size_t brace = tree.begin;
    std::string path;
    for (; brace < tree.end && token(brace) != "{"; ++brace) path += token(brace);
    if (brace == tree.end) {
      read_leaf(tree, prefix, parent);
      continue;
    }
    if (path.ends_with("::")) path.resize(path.size() - 2);
    const size_t list = add_list(span_of(tree.begin, tree.end - 1), parent);
    prefixes_.push_back(below(prefix, path));
    const std::vector<Span> parts = split_at_commas(brace + 1, tree.end - 1);
    for (size_t left = parts.size(); left > 0; --left) pending.emplace_back(parts[left - 1], list);
  }
}

void UseTrees::read_leaf(Span tokens, const std::string& prefix, size_t list) {
  const bool has_alias = tokens.size() > 2 && token(tokens.end - 2) == "as";
  std::string own;
  for (size_t at = tokens.begin; at < tokens.end - (has_alias ? 2 : 0); ++at) own += token(at);
  const std::string path = below(prefix, own == "self" ? "" : own);
  const size_t cut = path.rfind("::");
  const std::string name = cut == path.npos ? path : path.substr(cut + 2);
  const std::string local = has_alias ? std::string(token(tokens.end - 1)) : name;
  add_item({.module = cut == path.npos ? "" : path.substr(0, cut),
            .name = name,
            .local = is_among(local, "* _") ? "" : local,
            .has_alias = has_alias,
            .span = span_of(tokens.begin, tokens.end - 1),
            .list = list});
}

std::string_view UseTrees::root_of(const Imported& item) {
  const std::string_view path = item.module.empty() ? item.name : item.module;
  return path.substr(0, path.find(':'));
}

Span UseTrees::home_of(size_t place) const {
  const auto inner =
      std::find_if(modules_.rbegin(), modules_.rend(),
                   [&](const InlineModule& each) { return each.body.contains(place); });
  return inner == modules_.rend() ? whole() : inner->body;
}

size_t UseTrees::start_of_code(size_t place) const {
  const auto home = std::ranges::find(modules_, home_of(place), &InlineModule::body);
  size_t at = home == modules_.end() ? 0 : home->first_token;
  while (token(at) == "#" && token(at + 1) == "!" && token(at + 2) == "[")
    at = end_of_group(at + 2) + 1;
  return offset_of(at);
}

std::string UseTrees::spell(const Imported& wanted) const {
  return "use " + below(wanted.module, leaf_of(wanted)) + ";";
}

ImportOrder UseTrees::order_of(const Imported& item) const {
  const bool is_own =
      item.line < lines_.size() && &item == items_.data() + lines_[item.line].first_item;
  const std::string statement =
      is_own ? std::string(lines_[item.line].span.of(text_)) : spell(item);
  const std::string path(trim(std::string_view(statement).substr(3, statement.size() - 4)));
  const std::string_view root = root_of(item);
  const int rank = is_among(root, "std core alloc")     ? 0
                   : is_among(root, "crate super self") ? 2
                                                        : 1;
  return {rank, {rustfmt_key(path), path}};
}

EditSet UseTrees::join(const Imported& wanted, size_t place) const {
  if (wanted.name == "*" || wanted.module.empty()) return {};
  for (size_t list = 0; list < lists_.size(); ++list) {
    const NameList& names = lists_[list];
    if (names.elements.empty() || !can_stand_beside(lines_[names.line], place)) continue;
    if (prefixes_[list] == wanted.module) {
      return insert_name(document_, names.elements, leaf_of(wanted), rustfmt_key);
    }
    if (prefixes_[list] == below(wanted.module, wanted.name) && !wanted.has_alias) {
      return insert_name(document_, names.elements, "self", rustfmt_key);
    }
  }
  // A crate's modules keep a line each, as `use std::fmt` and `use std::io` do.
  if (!is_one_of(':', wanted.module) && is_lower(wanted.name[0])) return {};
  for (const Imported& item : items_) {
    const std::string leaf = leaf_of(item);
    if (item.module != wanted.module || item.name == "*" ||
        !item.span.of(text_).ends_with("::" + leaf) ||
        !can_stand_beside(lines_[item.line], place)) {
      continue;
    }
    const std::string name = leaf_of(wanted);
    const bool is_first = rustfmt_key(name) < rustfmt_key(leaf);
    const size_t begin = item.span.end - leaf.size();
    EditSet edits = one_edit({begin, begin}, is_first ? "{" + name + ", " : "{");
    edits.add({item.span.end, item.span.end}, is_first ? "}" : ", " + name + "}");
    return edits;
  }
  return {};
}

/// Braces around one name go, as rustfmt has it.
EditSet UseTrees::remove(const Imported& item) const {
  if (item.list == no_list || lists_[item.list].elements.size() != 2)
    return FileImports::remove(item);
  const NameList& list = lists_[item.list];
  const Span other = list.elements[list.elements[0] == item.span ? 1 : 0];
  const size_t brace = text_.find('{', list.span.begin);
  if (is_one_of('/', list.span.of(text_)) || is_one_of('\n', other.of(text_)) ||
      other.of(text_).starts_with("self ") || prefixes_[item.list].empty() ||
      brace == list.span.begin) {
    return FileImports::remove(item);
  }
  if (other.of(text_) == "self") return one_edit({text_.rfind("::", brace), list.span.end}, "");
  EditSet edits = one_edit({brace, other.begin}, "");
  edits.add({other.end, list.span.end}, "");
  return edits;
}

EditSet add_twin(const syntax::Document& document, const ImportLine& line, const Imported& wanted) {
  const std::string_view text = document.text();
  const syntax::Tokens& tokens = document.tokens();
  size_t keyword =
      std::ranges::lower_bound(tokens.all, line.declaration.end, {}, &syntax::Token::begin) -
      tokens.all.begin() - 1;
  while (tokens[keyword] != "use") --keyword;
  const size_t begin = line.declaration.begin;
  const std::string twin = std::string(Span{begin, tokens.all[keyword].end}.of(text)) + " " +
                           below(wanted.module, leaf_of(wanted)) + ";";
  const size_t next = skip_while(text, line.declaration.end, is_blank);
  const size_t end = line_end(text, next);
  if (!is_first_on_line(text, begin) || (next < end && !text.substr(next).starts_with("//")))
    return one_edit({line.declaration.end, line.declaration.end}, " " + twin);
  return one_edit({end, end},
                  "\n" + std::string(Span{line_begin(text, begin), begin}.of(text)) + twin);
}

}  // namespace rewright::lang::rust
