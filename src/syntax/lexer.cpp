#include "syntax/lexer.h"

#include <algorithm>
#include <utility>

#include "rewright/syntax/memory_limit.h"
#include "rewright/text/lines.h"
#include "syntax/byte_search.h"
#include "syntax/markup/readers.h"

namespace rewright::syntax {
namespace {

/// Fields nested deeper than this are read as text, so that no input overflows the stack.
constexpr size_t deepest_field = 48;

size_t next_opener(const Grammar& grammar, std::string_view text, size_t offset) {
  if (const auto& few = grammar.few_openers()) return find_one_of(text, offset, *few);
  const auto opens = [&](size_t i) { return static_cast<unsigned>(grammar.can_open(text[i])); };
  while (offset + 4 <= text.size() &&
         (opens(offset) | opens(offset + 1) | opens(offset + 2) | opens(offset + 3)) == 0) {
    offset += 4;
  }
  while (offset < text.size() && opens(offset) == 0) ++offset;
  return offset;
}

}  // namespace

Grammar::Grammar(std::initializer_list<Construct> constructs) : constructs_(constructs) {
  for (size_t i = constructs_.size(); i > 0; --i) {
    first_[static_cast<unsigned char>(constructs_[i - 1].open.front())] = static_cast<uint8_t>(i);
  }
  std::string openers;
  for (const Construct& construct : constructs_) {
    if (first(construct.open.front()) == &construct) openers += construct.open.front();
  }
  std::array<char, 4> few{};
  if (openers.empty() || openers.size() > few.size()) return;
  few.fill(openers.front());
  openers.copy(few.data(), few.size());
  few_openers_ = few;
}

Lexed lex(std::string_view text, const Language& language) {
  if (language.format == Format::markdown || language.format == Format::rst ||
      language.format == Format::text) {
    require_room_for_markup(text);
  }
  Lexed found;
  found.regions.reserve(std::min<size_t>(text.size() / 16, 256));
  Lexer(text, language, found).read_all();
  return found;
}

Lexer::Lexer(std::string_view source, const Language& language, Lexed& found)
    : text(source), out(found), language_(language), allowance_(8 * source.size() + 4096) {}

void Lexer::read_all() {
  if (language_.read != nullptr) {
    language_.read(*this);
  } else {
    read_code();
  }
}

void Lexer::read_code() {
  stopped_ = false;
  while (!stopped_) {
    position = next_opener(language_.grammar, text, position);
    if (position >= text.size()) break;
    if (!read_construct()) ++position;
  }
}

bool Lexer::read_field(const Construct& host) {
  if (depth_ >= deepest_field) return false;
  const char opener = previous();
  const char closer = opener == '(' ? ')' : '}';
  const bool formatted = host.has(trait::formatted);
  size_t nesting = 0;
  const char outer_bracket = std::exchange(field_bracket, opener);
  ++depth_;
  while (position < text.size()) {
    const char c = text[position];
    if (c == '\n' && !host.has(trait::multiline | trait::long_fields)) break;
    const bool starts_format =
        formatted && (c == ':' || (c == '!' && is_alpha(peek(1)) && is_one_of(peek(2), ":}")));
    if (nesting == 0 && (c == closer || starts_format)) break;
    if (language_.grammar.can_open(c) && read_construct()) continue;
    if (c == opener || (formatted && is_one_of(c, "(["))) ++nesting;
    if (nesting > 0 && (c == closer || (formatted && is_one_of(c, ")]")))) --nesting;
    ++position;
  }
  --depth_;
  field_bracket = outer_bracket;
  return position < text.size() && text[position] != '\n';
}

bool Lexer::read_construct() {
  const char c = text[position];
  for (const Construct* it = language_.grammar.first(c); it != language_.grammar.end(); ++it) {
    if (it->open.front() != c || !opens_here(*it)) continue;
    if (it->hook != nullptr) {
      if (it->hook(*this, *it)) return true;
    } else if (it->kind != Region::Kind::string) {
      return read_comment(*it);
    } else if (read_string({position, position + it->open.size()}, *it)) {
      return true;
    }
  }
  return false;
}

bool Lexer::opens_here(const Construct& construct) const {
  for (size_t i = 1; i < construct.open.size(); ++i) {
    if (peek(i) != construct.open[i]) return false;
  }
  if (position == 0) return true;
  if (construct.has(trait::column_one)) return previous() == '\n';
  if (construct.has(trait::word_start)) {
    return is_space(previous()) || is_one_of(previous(), ";&|(");
  }
  if (construct.has(trait::not_after_name)) return !is_name_byte(previous());
  if (construct.has(trait::line_start)) {
    const size_t indent = skip_back_while(text, position, is_blank);
    return indent == 0 || text[indent - 1] == '\n';
  }
  return true;
}

size_t Lexer::line_comment_end(const Construct& construct) const {
  size_t end = line_end(text, position);
  while (construct.has(trait::escapes) && end < text.size() && text[end - 1] == '\\') {
    end = line_end(text, end + 1);
  }
  return end;
}

size_t Lexer::block_comment_close(const Construct& construct) const {
  const std::string_view close = construct.close;
  size_t offset = position + construct.open.size();
  if (!construct.has(trait::nests)) {
    // A closer's last byte is the rarer one: every line of a C comment has a star.
    const size_t lead = close.size() - 1;
    for (offset += lead; (offset = text.find(close.back(), offset)) != text.npos; ++offset) {
      if (sees(close, offset - lead)) return offset - lead;
    }
    return text.size();
  }
  for (size_t nesting = 0; offset < text.size(); ++offset) {
    if (text[offset] == close.front() && sees(close, offset)) {
      if (nesting-- == 0) return offset;
      offset += close.size() - 1;
    } else if (text[offset] == construct.open.front() && sees(construct.open, offset)) {
      ++nesting;
      offset += construct.open.size() - 1;
    }
  }
  return text.size();
}

bool Lexer::read_comment(const Construct& construct) {
  const bool is_line = construct.kind == Region::Kind::line_comment;
  const size_t close = is_line ? line_comment_end(construct) : block_comment_close(construct);
  // `///`, `##`, `/**` and `//!` are markers as a whole.
  size_t body = position + construct.open.size();
  const char last = construct.open.back();
  while (body < close && text[body] == last && !is_alpha(last)) ++body;
  if (body < close && text[body] == '!' && construct.open.front() == '/') ++body;
  add(construct.kind, {position, std::min(close + construct.close.size(), text.size())},
      {body, close});
  return true;
}

size_t Lexer::field_opener_size(const Construct& construct) const {
  if (depth_ >= deepest_field) return 0;
  for (const std::string_view field : construct.fields) {
    if (!field.empty() && peek() == field.front() && sees(field, position)) return field.size();
  }
  return 0;
}

/// At a field or a variable: ends the string's `piece`, reads the code, and begins the next piece.
bool Lexer::interpolate(const Construct& construct, Region& piece) {
  const size_t start = position;
  const size_t opener = field_opener_size(construct);
  if (opener == 1 && peek(1) == '{') {
    position += 2;
    return true;
  }
  const bool is_variable =
      construct.has(trait::variables) && peek() == '$' && (is_alpha(peek(1)) || peek(1) == '_');
  if (opener == 0 && !is_variable) return false;
  if (piece.piece == Region::Piece::whole) piece.piece = Region::Piece::first;
  add(Region::Kind::string, {piece.span.begin, start + opener}, {piece.body.begin, start},
      piece.piece);
  piece.piece = Region::Piece::middle;
  bool closed = false;
  if (is_variable) {
    position = skip_while(text, start + 1, is_name_byte);
  } else {
    closed = read_field(construct);
  }
  piece.span.begin = position;
  if (closed) ++position;
  piece.body.begin = position;
  return true;
}

void Lexer::skip_string_byte(const Construct& construct, size_t& nesting) {
  size_t size = 1;
  if (peek() == '\\' && construct.has(trait::escapes)) {
    // Python's `\N{DASH}` holds no field, while the brace of `\{x}` opens one.
    const bool formatted = construct.has(trait::formatted);
    size = formatted && peek(1) == '{' ? 1 : 2;
    if (formatted && peek(1) == 'N' && peek(2) == '{') size = 3;
    if (construct.has(trait::gaps) && peek(1) == 'z') {
      size = skip_while(text, position + 2, is_space) - position;
    }
  } else if (construct.has(trait::dollar_escapes) && sees("$$", position)) {
    size = 2;
  } else if (construct.has(trait::nests)) {
    if (peek() == construct.open.back()) ++nesting;
    if (peek() == construct.close.front()) --nesting;
  }
  position = std::min(position + size, text.size());
}

bool Lexer::read_string(Span opener, const Construct& construct) {
  if (!construct.has(trait::long_fields) || construct.has(trait::multiline)) {
    return read_pieces(opener, construct);
  }
  // A field that never closes should spoil no more than its line.
  Construct tried = construct;
  tried.traits |= trait::must_close;
  if (read_pieces(opener, tried)) return true;
  tried.traits = construct.traits & ~trait::long_fields;
  return read_pieces(opener, tried);
}

bool Lexer::read_pieces(Span opener, const Construct& construct) {
  if (construct.has(trait::must_close) && !may_look_ahead()) return false;
  const size_t start = position;
  const std::string_view close = construct.close;
  const bool has_code = !construct.fields[0].empty() || construct.has(trait::variables);
  Region piece{opener, {opener.end, opener.end}};
  size_t nesting = 0;
  bool closed = false;
  position = opener.end;
  while (position < text.size() && !closed) {
    const char c = text[position];
    if (c == '\n' && !construct.has(trait::multiline)) break;
    if (nesting == 0 && !close.empty() && c == close.front() && sees(close, position)) {
      closed = !construct.has(trait::doubled) || !sees(close, position + close.size());
      if (!closed) position += 2 * close.size();
    } else if (!has_code || !interpolate(construct, piece)) {
      skip_string_byte(construct, nesting);
    }
  }
  if (!closed && construct.has(trait::must_close)) {
    back_up(start);
    return false;
  }
  const size_t body_end = position;
  if (closed) position += close.size();
  if (!construct.has(trait::stays_code)) {
    add(Region::Kind::string, {piece.span.begin, position}, {piece.body.begin, body_end},
        piece.piece == Region::Piece::whole ? piece.piece : Region::Piece::last);
  }
  return true;
}

void Lexer::embed(Span span, const Language& language) {
  Lexer inner(text.substr(0, span.end), language, out);
  inner.position = span.begin;
  inner.depth_ = depth_ + 1;
  inner.allowance_ = 8 * span.size();
  inner.read_all();
  position = span.end;
}

void Lexer::read_body(Span span, const Construct& construct) {
  const std::string_view whole = std::exchange(text, text.substr(0, span.end));
  read_string({span.begin, span.begin}, construct);
  text = whole;
}

void Lexer::add(Region::Kind kind, Span span, Span body, Region::Piece piece) {
  make_room(out.regions, text.size());
  if (!span.empty()) out.regions.push_back({span, body, kind, piece});
  position = span.end;
}

void Lexer::add_prose(Span span) {
  if (!span.empty()) out.prose.push_back(span);
}

std::string_view Lexer::name_before(size_t end) const {
  const size_t floor = out.regions.empty() ? 0 : out.regions.back().span.end;
  size_t begin = end;
  while (begin > floor && is_name_byte(text[begin - 1])) --begin;
  return text.substr(begin, end - begin);
}

size_t Lexer::previous_token_end() const {
  size_t end = skip_back_while(text, position, is_space);
  for (size_t i = out.regions.size(); i > 0; --i) {
    const Region& region = out.regions[i - 1];
    if (!region.is_comment() || region.span.end < end) break;
    end = skip_back_while(text, region.span.begin, is_space);
  }
  return end;
}

void Lexer::back_up(size_t offset) {
  wasted_ += position - offset;
  while (!out.regions.empty() && out.regions.back().span.end > offset) out.regions.pop_back();
  position = offset;
}

}  // namespace rewright::syntax
