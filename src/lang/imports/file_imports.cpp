// Reading imports, and what their names mean.

#include "rewright/lang/file_imports.h"

#include <algorithm>
#include <cassert>

#include "lang/imports/bindings.h"
#include "rewright/syntax/tokens.h"
#include "rewright/text/ascii.h"
#include "rewright/text/span_list.h"
#include "rewright/text/word_list.h"

namespace rewright::lang {

using syntax::Token;

FileImports::FileImports(const syntax::Document& document, const ImportContext& context)
    : document_(document), context_(context), text_(document.text()) {}

FileImports::~FileImports() = default;

std::string_view FileImports::token(size_t index) const { return document_.tokens()[index]; }

Span FileImports::span_of(size_t first_token, size_t last_token) const {
  const std::vector<Token>& all = document_.tokens().all;
  assert(first_token <= last_token && last_token < all.size());
  return {all[first_token].begin, all[last_token].end};
}

size_t FileImports::token_at(size_t offset) const { return document_.tokens().index_at(offset); }

size_t FileImports::offset_of(size_t index) const {
  return token(index).empty() ? text_.size() : span_of(index, index).begin;
}

bool FileImports::is_word(size_t index) const {
  return !token(index).empty() && document_.tokens().all[index].kind == Token::Kind::word;
}

bool FileImports::is_string(size_t index) const {
  return token(index).size() >= 2 && document_.tokens().all[index].kind == Token::Kind::string;
}

size_t FileImports::end_of_group(size_t index) const {
  return document_.tokens().end_of_group(index);
}

std::vector<Span> FileImports::split_at_commas(size_t first, size_t end) const {
  std::vector<Span> pieces;
  for (size_t at = first; first < end; at = end_of_group(at) + 1) {
    if (at < end && token(at) != ",") continue;
    if (at > first) pieces.push_back({first, std::min(at, end)});
    first = at + 1;
  }
  return pieces;
}

ImportLine& FileImports::add_line(Span span, Span scope) {
  return lines_.emplace_back(ImportLine{span, span, scope, true, false, true, items_.size()});
}

void FileImports::add_item(Imported item) {
  item.line = lines_.size() - 1;
  if (item.list != no_list) lists_[item.list].elements.push_back(item.span);
  items_.push_back(std::move(item));
}

size_t FileImports::add_list(Span span, size_t parent) {
  if (parent != no_list) lists_[parent].elements.push_back(span);
  lists_.push_back({span, {}, parent, lines_.size() - 1});
  return lists_.size() - 1;
}

std::vector<Span> FileImports::mentions(std::string_view name) const {
  std::vector<Span> found = find_word(text_, name);
  std::erase_if(found, [&](Span word) {
    const size_t index = token_at(word.begin);
    return token(index) != name || offset_of(index) != word.begin ||
           is_among(token(index - 1), ". ?.") ||
           find_overlapping(lines_, word, &ImportLine::span) != nullptr;
  });
  return found;
}

std::vector<Span> FileImports::mentions_in_text(std::string_view name,
                                                bool (*counts)(const syntax::Region&,
                                                               std::string_view before)) const {
  std::vector<Span> found = find_word(text_, name);
  std::erase_if(found, [&](Span word) {
    const syntax::Region* region = document_.region_at(word.begin);
    return region == nullptr || !counts(*region, Span{region->span.begin, word.begin}.of(text_));
  });
  return found;
}

std::vector<Span> FileImports::uses(const Imported& item) const { return mentions(item.local); }

bool FileImports::may_drop(const Imported& item, const FileImports& /*before*/) const {
  if (lines_[item.line].is_kept || !find_word(context_.outside, item.local).empty()) return false;
  // A template writes `CartRow` as `cart-row`.
  std::string joined = ascii_lowercase(context_.outside);
  std::erase(joined, '-');
  return find_word(joined, ascii_lowercase(item.local)).empty();
}

bool FileImports::is_seen_at(const ImportLine& line, size_t place) const {
  return line.scope.contains(place);
}

bool FileImports::provides(const Imported& item, const Imported& wanted) const {
  return item.is_same_as(wanted);
}

const std::vector<Binding>& FileImports::bindings_of(std::string_view name) const {
  const auto [entry, is_new] = bindings_.try_emplace(std::string(name));
  if (!is_new || binding_rules() == nullptr) return entry->second;
  std::vector<Span> places = mentions(name);
  // Most files have the name only where the rule wrote it, and need no parse.
  const auto is_written = [&](Span place) { return any_overlaps(context_.written, place); };
  const auto is_new_use = [&](Span place) {
    return is_written(place) && is_among(token(token_at(place.begin) + 1), ". :: (");
  };
  if (std::ranges::all_of(places, is_new_use)) return entry->second;
  std::vector<Binding>& all = entry->second;
  all = find_bindings(document_, *binding_rules(), places);
  // A use only matters when nothing here explains it.
  std::vector<Binding> declarations;
  std::ranges::copy_if(all, std::back_inserter(declarations), &Binding::declares);
  std::erase_if(all, [&](const Binding& use) {
    const auto holds_it = [&](const Binding& each) { return each.scope.contains(use.span); };
    const auto imports_it = [&](const Imported& item) {
      return item.local == name && is_seen_at(lines_[item.line], use.span.begin);
    };
    return !use.declares && (is_written(use.span) || std::ranges::any_of(declarations, holds_it) ||
                             std::ranges::any_of(items_, imports_it));
  });
  return all;
}

std::optional<Span> FileImports::declaration_scope(std::string_view name, size_t place) const {
  std::optional<Span> innermost;
  for (const Binding& binding : bindings_of(name)) {
    if (binding.scope.contains(place) && namespace_at(binding.span.begin) == namespace_at(place) &&
        (!innermost || binding.scope.size() < innermost->size())) {
      innermost = binding.scope;
    }
  }
  return innermost;
}

/// A name that is used and not declared comes from elsewhere, and an import would capture it.
bool FileImports::has_other_meaning(const Imported& wanted, size_t place) const {
  return std::ranges::any_of(bindings_of(wanted.local), [&](const Binding& use) {
    return !use.declares && home_of(place).contains(use.span) &&
           namespace_at(use.span.begin) == namespace_at(place);
  });
}

NameState FileImports::state_of(const Imported& wanted, size_t place) const {
  if (declaration_scope(wanted.local, place)) return {NameState::Kind::taken};
  std::optional<size_t> rival;
  const Imported* provider = nullptr;
  for (size_t index = 0; index < items_.size(); ++index) {
    const Imported& item = items_[index];
    if (!is_seen_at(lines_[item.line], place)) continue;
    if (lines_[item.line].is_certain && provides(item, wanted)) {
      if (provider == nullptr || item.name != "*") provider = &item;
    } else if (!item.local.empty() && item.local == wanted.local) {
      rival = index;
    }
  }
  // A name that is spelled out wins over `*`, and an inner scope over an outer one.
  const bool is_outdone =
      provider != nullptr && rival &&
      (provider->local != wanted.local ||
       lines_[items_[*rival].line].scope.size() < lines_[provider->line].scope.size());
  if (provider != nullptr && !is_outdone) return {NameState::Kind::imported};
  if (rival) return {NameState::Kind::taken, rival};
  for (const Imported& item : context_.inherited) {
    if (item.is_same_as(wanted)) return {NameState::Kind::imported};
    if (!item.local.empty() && item.local == wanted.local) return {NameState::Kind::taken};
  }
  return {has_other_meaning(wanted, place) ? NameState::Kind::taken : NameState::Kind::free};
}

}  // namespace rewright::lang
