#include <algorithm>
#include <set>

#include "rewright/match/literal_set.h"
#include "rewright/rules/registry.h"
#include "rewright/syntax/escapes.h"
#include "rewright/text/ascii.h"
#include "rewright/text/case_style.h"
#include "rewright/text/escape.h"
#include "rewright/text/unicode.h"
#include "rewright/text/word_list.h"

namespace rewright::rules {
namespace identifier {
namespace {

/// The same for every style of one name. `sha_256` is `sha256`, as camel case cannot tell them
/// apart.
std::string neutral_form(std::string_view name) {
  std::string form;
  for (const std::string_view part : name_parts(name)) {
    if (!form.empty() && !is_digit(part.front())) form += '_';
    form += to_lowercase(part);
  }
  return form;
}

bool is_capitals(std::string_view text) { return to_uppercase(text) == text; }
bool starts_with_capital(std::string_view text) { return is_uppercase(character_at(text, 0).code); }

bool is_part_boundary(std::string_view text, size_t offset) {
  if (!is_word_before(text, offset) || !is_word_at(text, offset)) return true;
  if (text[offset - 1] == '_' || text[offset] == '_') return true;
  if (byte_at(text, offset - 2) == '\\' && is_one_of(text[offset - 1], "nrt")) return true;
  // One character before and three after decide.
  const size_t begin = offset - character_before(text, offset).size;
  size_t end = offset;
  for (int i = 0; i < 3; ++i) end += character_at(text, end).size;
  return std::ranges::any_of(name_parts(Span{begin, end}.of(text)), [&](std::string_view part) {
    return part.data() == text.data() + offset;
  });
}

/// Whether a `-` in or beside `name` is an operator, so that `user-id` is two names.
bool hyphen_subtracts(const syntax::Document& document, Span name) {
  const syntax::Language* language = document.language();
  if (language == nullptr) return false;
  const syntax::Scopes scopes = document.scopes().at(name.begin);
  if ((scopes & syntax::scope::code) == 0) return false;
  if (const syntax::Sample* sample = document.sample_at(name.begin)) language = sample->language;
  if (!syntax::has_feature(language, syntax::feature::minus_subtracts)) return false;

  // Nothing assigns to a difference: this is a JSX attribute.
  const std::string_view text = document.text();
  const std::string_view rest = text.substr(name.end, 80);
  const size_t end = skip_while(rest, 0, [](char c) { return is_name_byte(c) || c == '-'; });
  return byte_at(rest, end) != '=' || byte_at(rest, end + 1) == '=';
}

struct Style {
  std::string_view separator;
  bool capitals = false;       ///< USER_ID
  bool first_capital = false;  ///< UserId
  bool later_capital = false;  ///< userId
};

/// What joins a name of one part to the rest of a longer name; nothing when it stands alone.
std::optional<std::string_view> joint_around(const syntax::Document& document, Span span) {
  const std::string_view text = document.text();
  const char before = byte_at(text, span.begin - 1);
  const char after = byte_at(text, span.end);
  const bool follows_escape =
      byte_at(text, span.begin - 2) == '\\' || syntax::follows_string_escape(document, span.begin);
  if ((is_alnum(before) && !follows_escape) || is_alnum(after)) return "";
  const auto joins = [&](char joint) {
    return (before == joint && is_alnum(byte_at(text, span.begin - 2))) ||
           (after == joint && is_alnum(byte_at(text, span.end + 1)));
  };
  if (joins('_')) return "_";
  const bool is_option = before == '-' && byte_at(text, span.begin - 2) == '-';
  if ((joins('-') || is_option) && !hyphen_subtracts(document, span)) return "-";
  return std::nullopt;
}

Style style_found(const syntax::Document& document, Span span, std::string_view new_name) {
  const std::string_view found = span.of(document.text());
  const std::vector<std::string_view> parts = name_parts(found);
  Style style{.first_capital = starts_with_capital(found)};
  const bool is_shouted = style.first_capital && is_capitals(found);
  if (parts.size() > 1) {
    const size_t joint = parts.front().size();
    style.separator = is_one_of(found[joint], "_-") ? found.substr(joint, 1) : "";
    style.later_capital = starts_with_capital(parts.back());
  } else {
    // One part shows no separator, so the longer name decides, or else the new name as given.
    const bool is_camel = style.first_capital || (!is_capitals(new_name) &&
                                                  new_name.find_first_of("_- ") == new_name.npos);
    style.separator = joint_around(document, span).value_or(is_camel && !is_shouted ? "" : "_");
    style.later_capital = style.first_capital;
  }
  style.capitals = is_shouted && !style.separator.empty();
  style.later_capital = style.later_capital || style.separator.empty();
  return style;
}

/// A part keeps the capitals that it had in the old name, or has in the new: `userID`, `accountID`.
std::string capitalized(std::string_view part, std::string_view found, std::string_view new_name) {
  const std::string lower = to_lowercase(part);
  for (const std::string_view old_part : name_parts(found)) {
    if (starts_with_capital(old_part) && to_lowercase(old_part) == lower)
      return std::string(old_part);
  }
  return capitalize(is_capitals(new_name) ? lower : part);
}

std::string written_in(Style style, std::string_view new_name, std::string_view found) {
  std::string written;
  for (const std::string_view part : name_parts(new_name)) {
    const bool has_capital = written.empty() ? style.first_capital : style.later_capital;
    if (!written.empty()) written += style.separator;
    if (style.capitals) {
      written += to_uppercase(part);
    } else {
      written += has_capital ? capitalized(part, found, new_name) : to_lowercase(part);
    }
  }
  return written;
}

void require_name(const std::string& name, const Value& value) {
  bool is_name = !name.empty() && !is_one_of(name.front(), "_- ") && !is_one_of(name.back(), "_- ");
  for (size_t offset = 0; offset < name.size(); offset += character_at(name, offset).size) {
    is_name = is_name && (is_word_at(name, offset) || is_one_of(name[offset], "- "));
  }
  if (is_name) return;
  value.fail(in_quotes(name) + " is not a name that has case styles",
             "give words of letters and digits, such as user_id; for anything else, and for "
             "underscores at either end, use a \"text\" rule with \"word\": true");
}

/// Every way to write a name, for a search that ignores the case of ASCII letters.
std::set<std::string> spellings(std::string_view name) {
  const std::string snake = restyle(name, CaseStyle::snake);
  const std::string kebab = restyle(name, CaseStyle::kebab);
  std::set<std::string> all;
  for (const std::string& spelling :
       {snake, kebab, to_uppercase(snake), to_uppercase(kebab), restyle(name, CaseStyle::camel),
        restyle(name, CaseStyle::pascal)}) {
    all.insert(ascii_lowercase(spelling));
  }
  return all;
}

class IdentifierFinder : public Finder {
 public:
  explicit IdentifierFinder(const RuleSpec& spec) : literals_(read_literals(spec)) {}

  match::Needles needles() const override { return needles_; }

  void find(const syntax::Document& document, Matches& matches) const override {
    const std::string_view text = document.text();
    size_t free_from = 0;
    for (const auto& [span, literal] : literals_.find_all(text)) {
      if (span.begin < free_from) continue;
      if (!is_part_boundary(text, span.end) || syntax::starts_in_escape(document, span)) continue;
      if (!is_part_boundary(text, span.begin) &&
          !syntax::follows_string_escape(document, span.begin))
        continue;
      const Rename& rename = renames_[literal];
      const std::string_view found = span.of(text);
      if (neutral_form(found) != rename.neutral_from) continue;
      if (is_one_of('-', found) && hyphen_subtracts(document, span)) continue;
      if (!matches.admits(span)) continue;
      std::optional<std::string> to;
      if (rename.to) to = written_in(style_found(document, span, *rename.to), *rename.to, found);
      matches.add(span, to);
      free_from = span.end;
    }
  }

 private:
  struct Rename {
    std::string neutral_from;
    std::optional<std::string> to;
  };

  std::vector<match::Literal> read_literals(const RuleSpec& spec) {
    std::vector<match::Literal> literals;
    std::set<std::string> seen;
    for (const Pair& pair : spec.pairs()) {
      require_name(pair.from, *pair.from_value);
      if (pair.to) require_name(*pair.to, *pair.to_value);
      const Rename rename{neutral_form(pair.from), pair.to};
      if (!seen.insert(rename.neutral_from).second) {
        pair.from_value->fail(in_quotes(pair.from) + " comes twice, in different case styles",
                              "keep one of the pairs: it covers every style");
      }
      for (const std::string& spelling : spellings(pair.from)) {
        needles_.add(spelling, true);
        literals.push_back({spelling, true});
        renames_.push_back(rename);
      }
    }
    return literals;
  }

  match::Needles needles_;
  std::vector<Rename> renames_;  ///< One for each literal.
  match::LiteralSet literals_;
};

}  // namespace
}  // namespace identifier

Behaviour make_identifier_rule(const RuleSpec& spec) {
  return std::make_shared<const identifier::IdentifierFinder>(spec);
}

}  // namespace rewright::rules
