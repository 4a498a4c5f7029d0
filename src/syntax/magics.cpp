// IPython's additions to Python: `%magic`, `%%magic`, `!shell` and `name?`.

#include <algorithm>
#include <optional>

#include "rewright/text/lines.h"
#include "syntax/hooks.h"

namespace rewright::syntax {
namespace {

/// A magic that runs the Python statement after its options.
struct Runner {
  std::string_view name;
  std::string_view options_with_values;
};

constexpr Runner runners[] = {{"time", ""},       {"timeit", "nrp"}, {"prun", "lsTD"},
                              {"lprun", "fmuTD"}, {"mprun", "fT"},   {"memit", "rti"}};

/// The cell magics whose further lines are Python.
constexpr std::string_view python_cell_magics =
    "time timeit prun memit mprun capture debug python python3";

Span magic_name(std::string_view text, size_t magic) {
  const size_t begin = skip_while(text, magic, [](char c) { return c == '%'; });
  return {begin, skip_while(text, begin, is_name_byte)};
}

/// Where the statement starts that the magic runs.
std::optional<size_t> statement_run_by(std::string_view text, size_t magic) {
  const Span name = magic_name(text, magic);
  const Runner* runner = std::ranges::find(runners, name.of(text), &Runner::name);
  if (text[magic] != '%' || runner == std::end(runners) || !is_blank(byte_at(text, name.end))) {
    return std::nullopt;
  }
  const auto after_word = [&](size_t word) {
    return skip_while(text, skip_while(text, word, [](char c) { return !is_space(c); }), is_blank);
  };
  size_t at = skip_while(text, name.end, is_blank);
  while (byte_at(text, at) == '-' && !is_digit(byte_at(text, at + 1))) {
    const bool takes_next = is_one_of(byte_at(text, at + 1), runner->options_with_values) &&
                            is_blank(byte_at(text, at + 2));
    at = after_word(takes_next ? after_word(at) : at);
  }
  if (at == text.size() || is_one_of(text[at], "\n#%!?\\")) return std::nullopt;
  return at;
}

/// Where the magic starts in the statement at `begin`.
std::optional<size_t> find_magic(std::string_view text, size_t begin) {
  if (is_one_of(byte_at(text, begin), "%!?")) return begin;
  const size_t asked =
      skip_while(text, begin, [](char c) { return is_name_byte(c) || is_one_of(c, ".*[]"); });
  const size_t rest = skip_while(text, asked, [](char c) { return c == '?' || is_blank(c); });
  if (byte_at(text, asked) == '?' && (rest == text.size() || text[rest] == '\n')) return begin;
  const size_t equals =
      skip_while(text, begin, [](char c) { return is_name_byte(c) || is_one_of(c, ".,*()[] \t"); });
  if (byte_at(text, equals) != '=') return std::nullopt;
  const size_t value = skip_while(text, equals + 1, is_blank);
  return is_one_of(byte_at(text, value), "%!") ? std::optional(value) : std::nullopt;
}

/// Makes a string of the magic in the statement at the position, if there is one.
void read_magic(Lexer& lexer, bool is_first) {
  const std::string_view text = lexer.text;
  const std::optional<size_t> magic = find_magic(text, skip_while(text, lexer.position, is_blank));
  if (!magic) return;
  size_t end = line_end(text, *magic);
  while (end < text.size() && text[end - 1] == '\\') end = line_end(text, end + 1);
  if (is_first && lexer.sees("%%", *magic) &&
      !is_among(magic_name(text, *magic).of(text), python_cell_magics)) {
    end = text.size();
  }
  const Span span{*magic, statement_run_by(text, *magic).value_or(end)};
  lexer.add(Region::Kind::string, span, span);
}

/// Reads up to the start of the next statement that has a line of its own.
void read_logical_line(Lexer& lexer) {
  const std::string_view text = lexer.text;
  size_t depth = 0;
  bool goes_on = true;
  while (goes_on && lexer.position < text.size()) {
    size_t at = lexer.position;
    size_t region = lexer.out.regions.size();
    lexer.read_code();
    goes_on = false;
    for (; at < lexer.position; ++at) {
      if (region < lexer.out.regions.size() && lexer.out.regions[region].span.begin == at) {
        at = lexer.out.regions[region++].span.end - 1;
        continue;
      }
      if (is_one_of(text[at], "([{")) ++depth;
      if (is_one_of(text[at], ")]}") && depth > 0) --depth;
      if (text[at] == '\\' && at + 2 == lexer.position) goes_on = true;
    }
    goes_on = goes_on || depth > 0;
  }
}

void mask_magic(std::string& text, Span magic) {
  const size_t line = line_begin(text, magic.begin);
  const std::string indent = text.substr(line, magic.begin - line);
  std::replace_if(
      text.begin() + static_cast<std::ptrdiff_t>(magic.begin),
      text.begin() + static_cast<std::ptrdiff_t>(magic.end), [](char c) { return c != '\n'; }, ' ');
  if (magic.end == text.size() || text[magic.end] == '\n') {
    text[magic.begin] = '0';
    return;
  }
  if (!trim(indent).empty()) return;  // The statement is the value that is assigned.
  const Span word{magic.end, skip_while(text, magic.end, is_name_byte)};
  if (is_among(word.of(text), "for while with if") && indent.size() < magic.size()) {
    // A compound statement cannot follow a `;`.
    text.replace(magic.end - indent.size() - 1, indent.size() + 1, '\n' + indent);
  } else {
    text.replace(magic.begin, 2, "0;");
  }
}

}  // namespace

bool hooks::cell_line_end(Lexer& lexer, const Construct& /*construct*/) {
  if (lexer.field_bracket != 0) return false;
  ++lexer.position;
  lexer.stop();
  return true;
}

void hooks::read_python_cell(Lexer& lexer) {
  const size_t begin = lexer.position;
  const size_t first = lexer.out.regions.size();
  const size_t first_word = skip_while(lexer.text, begin, is_space);
  while (lexer.position < lexer.text.size()) {
    read_magic(lexer, lexer.position <= first_word);
    read_logical_line(lexer);
  }
  mark_docstrings(lexer, begin, first);
}

std::string without_magics(std::string_view text) {
  static const Language& cell = *language_named("python-cell");
  std::string python(text);
  for (const Region& region : lex(text, cell).regions) {
    const bool has_no_quotes = region.piece == Region::Piece::whole && region.span == region.body;
    if (has_no_quotes) mask_magic(python, region.span);
  }
  return python;
}

}  // namespace rewright::syntax
