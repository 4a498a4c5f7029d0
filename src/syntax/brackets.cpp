#include "rewright/syntax/brackets.h"

#include "rewright/syntax/document.h"
#include "rewright/syntax/memory_limit.h"
#include "rewright/text/ascii.h"

namespace rewright::syntax {
namespace {

constexpr ByteSet brackets_and_line_feed("()[]{}\n");

}  // namespace

void BracketStack::open(size_t shape, size_t place) {
  open_.push_back({shape, place});
  ++open_of_shape_[shape];
}

std::optional<size_t> BracketStack::close(size_t shape) {
  if (open_of_shape_[shape] == 0) return std::nullopt;
  size_t passed = 0;
  while (open_[open_.size() - 1 - passed].shape != shape) {
    if (++passed == reach_) return std::nullopt;
  }
  const size_t place = open_[open_.size() - 1 - passed].place;
  for (size_t i = 0; i <= passed; ++i) {
    --open_of_shape_[open_.back().shape];
    open_.pop_back();
  }
  return place;
}

std::vector<size_t> BracketStack::unclosed() const {
  std::vector<size_t> places;
  places.reserve(open_.size());
  for (const Open& open : open_) places.push_back(open.place);
  return places;
}

std::vector<Bracket> find_brackets(std::string_view code, const std::vector<Span>& skipped,
                                   bool unclosed) {
  std::vector<Bracket> pairs;
  BracketStack stack;
  size_t line = 0;
  size_t at = 0;
  const auto read_up_to = [&](size_t end) {
    for (; at < end; ++at) {
      if (!brackets_and_line_feed.has(code[at])) continue;
      const std::optional<size_t> shape = bracket_shape(code[at]);
      if (!shape) {
        line = at + 1;
      } else if (is_opener(code[at])) {
        stack.open(*shape, pairs.size());
        make_room(pairs, code.size());
        pairs.push_back({at, 0});
      } else if (const std::optional<size_t> pair = stack.close(*shape)) {
        pairs[*pair] = {pairs[*pair].open, at, pairs[*pair].open < line};
      }
    }
  };
  for (const Span span : skipped) {
    read_up_to(span.begin);
    if (span.of(code).find('\n') != code.npos) line = span.end;
    at = span.end;
  }
  read_up_to(code.size());
  if (unclosed) {
    for (const size_t pair : stack.unclosed()) pairs[pair] = {pairs[pair].open, code.size(), true};
  }
  std::erase_if(pairs, [](const Bracket& pair) { return pair.close == 0; });
  return pairs;
}

std::vector<Bracket> find_brackets(const Document& document) {
  std::vector<Span> skipped;
  skipped.reserve(document.regions().size());
  for (const Region& region : document.regions()) skipped.push_back(region.span);
  return find_brackets(document.text(), skipped);
}

}  // namespace rewright::syntax
