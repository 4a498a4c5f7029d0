#include "rewright/match/template.h"

#include <algorithm>
#include <charconv>

#include "match/filters.h"
#include "rewright/match/regex.h"
#include "rewright/text/ascii.h"
#include "rewright/text/escape.h"
#include "rewright/text/nearest.h"

namespace rewright::match {

class Template::Parser {
 public:
  Parser(std::string_view text, const std::vector<std::string>& captures, const Params& params,
         const Tables& tables)
      : text_(text), captures_(captures), params_(params), tables_(tables) {}

  std::vector<Piece> parse() {
    while (at_ < text_.size()) {
      const char next = byte_at(text_, at_ + 1);
      if (text_[at_] != '$') {
        add_plain_byte();
      } else if (next == '{') {
        add_braced();
      } else if (is_digit(next)) {
        const size_t end = skip_while(text_, at_ + 1, is_digit);
        pieces_.push_back(piece_named(text_.substr(at_ + 1, end - at_ - 1)));
        at_ = end;
      } else {
        refuse_bare_name();
        add_plain_byte();
        if (next == '$') ++at_;
      }
    }
    return std::move(pieces_);
  }

 private:
  void add_plain_byte() {
    if (pieces_.empty() || !pieces_.back().captures.empty() || !pieces_.back().filters.empty()) {
      pieces_.emplace_back();
    }
    pieces_.back().text += text_[at_++];
  }

  /// `$name` is how other tools write a capture, so writing it out as text would be a surprise.
  void refuse_bare_name() const {
    const size_t end = skip_while(text_, at_ + 1, is_name_byte);
    const std::string_view name = text_.substr(at_ + 1, end - at_ - 1);
    if (name.empty() || std::ranges::count(captures_, name) == 0) return;
    throw SyntaxError(fmt::format("${} would be written as plain text", name),
                      fmt::format("write ${{{0}}} for the capture, or $${0} for the text", name),
                      at_);
  }

  void add_braced() {
    const size_t close = text_.find('}', at_);
    if (close == std::string_view::npos) {
      throw SyntaxError("this \"${\" is never closed",
                        "add the \"}\", or write $$ for a dollar sign", at_);
    }
    const std::vector<std::string_view> parts = split(text_.substr(at_ + 2, close - at_ - 2), '|');
    Piece piece = piece_named(trim(parts[0]));
    for (size_t i = 1; i < parts.size(); ++i) {
      const auto offset = static_cast<size_t>(parts[i].data() - text_.data());
      piece.filters.push_back(make_filter(trim(parts[i]), tables_, offset));
    }
    pieces_.push_back(std::move(piece));
    at_ = close + 1;
  }

  Piece piece_named(std::string_view name) const {
    if (const std::string* value = params_.use(name)) return {*value};
    if (!name.empty() && std::ranges::all_of(name, is_digit)) return numbered(name);

    // `${rest...}` is how a pattern declares the hole, and may be how its template names it.
    if (name.ends_with("...")) name.remove_suffix(3);
    Piece piece;
    std::vector<std::string_view> known = params_.names();
    for (size_t number = 0; number < captures_.size(); ++number) {
      if (captures_[number].empty()) continue;
      if (captures_[number] == name) piece.captures.push_back(number);
      known.emplace_back(captures_[number]);
    }
    if (!piece.captures.empty()) return piece;
    throw SyntaxError("there is no capture or param " + in_quotes(name),
                      suggest_choice(name, known) + " ($$ writes a dollar sign)", at_);
  }

  Piece numbered(std::string_view digits) const {
    size_t number = captures_.size();
    std::from_chars(digits.data(), digits.data() + digits.size(), number);
    if (number < captures_.size()) return {"", {number}};
    throw SyntaxError(fmt::format("there is no capture {}: the rule has {}", abbreviate(digits, 20),
                                  counted(captures_.size() - 1, "capture")),
                      "write ${1}0 for a capture before a digit, and $$ for a dollar sign", at_);
  }

  std::string_view text_;
  const std::vector<std::string>& captures_;
  const Params& params_;
  const Tables& tables_;
  std::vector<Piece> pieces_;
  size_t at_ = 0;
};

Template::Template(std::string_view text, const std::vector<std::string>& captures,
                   const Params& params, const Tables& tables)
    : pieces_(Parser(text, captures, params, tables).parse()) {}

Expansion Template::expand(const std::vector<std::string_view>& captures) const {
  return expand(captures, captures);
}

Expansion Template::expand(const std::vector<std::string_view>& captures,
                           const std::vector<std::string_view>& for_filters) const {
  Expansion result;
  for (const Piece& piece : pieces_) {
    std::string_view value = piece.text;
    for (const size_t number : piece.captures) {
      if (value.empty()) value = (piece.filters.empty() ? captures : for_filters)[number];
    }
    Expansion filtered;
    for (const auto& filter : piece.filters) {
      filtered = filter(value);
      if (!filtered.problem.empty()) return filtered;
      value = filtered.text;
    }
    if (!piece.filters.empty() && !piece.captures.empty()) {
      const size_t begin = result.text.size();
      result.filtered.emplace_back(piece.captures.front(), Span{begin, begin + value.size()});
    }
    result.text += value;
  }
  return result;
}

bool Template::uses(size_t capture) const {
  return std::ranges::any_of(
      pieces_, [&](const Piece& piece) { return std::ranges::count(piece.captures, capture) > 0; });
}

bool Template::filters(size_t capture) const {
  return std::ranges::any_of(pieces_, [&](const Piece& piece) {
    return !piece.filters.empty() && std::ranges::count(piece.captures, capture) > 0;
  });
}

std::string escape_template(std::string_view text) {
  std::string escaped;
  for (const char c : text) escaped.append(c == '$' ? 2 : 1, c);
  return escaped;
}

}  // namespace rewright::match
