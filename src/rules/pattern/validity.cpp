#include "rules/pattern/validity.h"

#include <algorithm>
#include <array>

#include "rewright/syntax/fragments.h"
#include "rewright/text/ascii.h"

namespace rewright::rules::pattern {
namespace {

using Languages = std::vector<const syntax::Language*>;

using Literals = std::vector<std::string>;

/// What may have to follow a part of some code. The first two leave it whole.
constexpr std::array<std::string_view, 7> endings = {"",        ";", " x",     " x;",
                                                     " { x; }", ":", " x() {}"};

/// Whether the text parses with something in its holes and before it, and `ending` after it.
bool can_be_code(const Literals& literals, std::string_view ending,
                 const syntax::Language& language) {
  const syntax::Document document("", literals.front(), &language);
  const std::string_view first = document.operands()[0];
  // Of `else if (a)` or `public static`, it cannot be told what is missing.
  if (is_name_byte(byte_at(first, 0)) && syntax::is_special_word(language, first)) return true;
  using Place = syntax::Fragment::Place;
  for (const std::string_view filling : {"x", "x;", "\"x\"", "", "+", "int x", "x: x", "x=x"}) {
    const std::string code = join(literals, filling);
    for (const std::string_view before : {"", "x ", "x ? ", "x = ", "let x: ", "x: ", "def "}) {
      const std::string text = fmt::format("{}{}{}", before, code, ending);
      if (syntax::parse_fragment(text, Place::file, language)) return true;
      if (before.empty() && syntax::parse_fragment(text, Place::list, language)) return true;
    }
    if (literals.size() == 1) break;
  }
  return false;
}

template <typename Test>
bool holds_somewhere(const Languages& languages, Test test) {
  for (const std::string_view ending : endings) {
    for (const syntax::Language* language : languages) {
      if (test(ending, *language)) return true;
    }
  }
  return false;
}

bool can_be_code(const Literals& literals, const Languages& languages) {
  return holds_somewhere(languages, [&](std::string_view ending, const syntax::Language& language) {
    return can_be_code(literals, ending, language);
  });
}

/// `${a} +` is part of some code, but of none in which `f(${a})` stood.
bool can_replace(const Literals& to, const Pattern& pattern, const Languages& languages) {
  return holds_somewhere(languages, [&](std::string_view ending, const syntax::Language& language) {
    const bool leaves_whole = ending == endings[0] || ending == endings[1] || ending == ":";
    return can_be_code(to, ending, language) &&
           (leaves_whole || can_be_code(pattern.literals, ending, language));
  });
}

/// Empty when the rule may edit a file that no grammar reads.
Languages reached_languages(const RuleSpec& spec, const Query& query) {
  Languages languages;
  for (const std::string& glob : spec.files) {
    if (glob.starts_with('!')) continue;
    const syntax::Language* language = syntax::language_of(glob, "");
    if (!syntax::has_grammar(language)) {
      languages.clear();
      break;
    }
    languages.push_back(language);
    // A header may be C++.
    if (syntax::has_feature(language, syntax::feature::directives)) {
      languages.push_back(syntax::language_of("a.hpp", ""));
    }
  }
  if (!languages.empty() || !query.narrowing.needs_grammar()) return languages;
  for (const std::string_view name : syntax::language_names()) {
    const syntax::Language* language = syntax::language_named(name);
    if (syntax::has_grammar(language)) languages.push_back(language);
  }
  return languages;
}

/// Nothing when a filter would have to be given the real text.
std::optional<Literals> literals_of(const match::Template& to, size_t captures) {
  for (size_t capture = 0; capture < captures; ++capture) {
    if (to.filters(capture)) return std::nullopt;
  }
  const std::string text = to.expand(std::vector<std::string_view>(captures, "\xFF")).text;
  const std::vector<std::string_view> pieces = split(text, '\xFF');
  return Literals(pieces.begin(), pieces.end());
}

/// Whether a closer meets an opener of another shape, as in `f(a]`.
bool has_crossed_brackets(std::string_view strays) {
  const size_t opener = strays.find_first_of("([{");
  return opener != strays.npos && strays.find_first_of(")]}", opener) != strays.npos;
}

/// Comments, character literals and the like may hide a bracket from stray_brackets().
bool has_plain_brackets(const Literals& literals) {
  return std::ranges::none_of(literals, [](const std::string& literal) {
    return literal.find_first_of("/#\\'") != literal.npos;
  });
}

void check_template(const Value& value, const Query& query, const Languages& languages) {
  const auto literals = literals_of(*query.to, query.captures.size());
  if (!literals || query.to->uses(0)) return;
  const Pattern& pattern = query.patterns.front();
  const std::string strays = stray_brackets(join(*literals, "_"));
  if (has_plain_brackets(*literals) && has_plain_brackets(pattern.literals) &&
      strays != pattern.strays && (pattern.is_balanced() || strays.empty())) {
    value.fail("this leaves other brackets open than the pattern does, so it cannot be code",
               "balance the brackets of both, or use a text or regex rule");
  }
  if (!languages.empty() && pattern.is_balanced() && !can_replace(*literals, pattern, languages)) {
    value.fail("this cannot be code in any language that the rule reaches",
               "correct it, or use a text or regex rule");
  }
}

}  // namespace

void check_is_code(const RuleSpec& spec, const Query& query) {
  if (spec.scope.in != syntax::scope::code) return;
  const Languages languages = reached_languages(spec, query);
  const std::vector<const Value*> values = spec.subject.as_strings();
  for (size_t i = 0; i < values.size(); ++i) {
    const Pattern& pattern = query.patterns[i];
    if (has_plain_brackets(pattern.literals) && has_crossed_brackets(pattern.strays)) {
      values[i]->fail("these brackets do not pair, so this cannot be code",
                      "correct them, or use a text or regex rule");
    }
    const bool must_be_whole = pattern.is_balanced() || spec.object.find("as") != nullptr;
    if (!languages.empty() && must_be_whole && !can_be_code(pattern.literals, languages)) {
      values[i]->fail("this cannot be code in any language that the rule reaches",
                      "correct it, or use a text or regex rule");
    }
  }
  if (query.to) check_template(*spec.object.find("to"), query, languages);
}

}  // namespace rewright::rules::pattern
