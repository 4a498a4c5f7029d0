#include "lang/javascript/specifiers.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
#include "rewright/text/path.h"
#include "rewright/text/word_list.h"

namespace rewright::lang::javascript {
namespace {

using syntax::Region;

bool is_comment(const Region* region) {
  return region != nullptr && region->kind != Region::Kind::string;
}

/// Reads the code before a place backwards, past white space and comments.
class CodeBefore {
 public:
  CodeBefore(const syntax::Document& document, size_t offset)
      : document_(&document), text_(document.text()), end_(offset) {}
  /// This one knows no comments.
  CodeBefore(std::string_view text, size_t offset) : text_(text), end_(offset) {}

  bool may_have_met_comment() const { return may_have_met_comment_; }

  /// Passes `mark` if it comes next.
  bool take(char mark) {
    skip_gap();
    if (byte_at(text_, end_ - 1) != mark) return false;
    --end_;
    return true;
  }

  /// Passes a name with all that it is a member of, such as `import.meta.resolve`.
  std::string take_name() {
    // `vi.importActual<typeof import("./a")>("./a")`
    if (take('>')) end_ = std::min(end_, text_.rfind('<', end_));
    std::string name;
    for (;;) {
      skip_gap();
      const size_t begin =
          skip_back_while(text_, end_, [](char c) { return is_name_byte(c) || c == '$'; });
      name.insert(0, Span{begin, end_}.of(text_));
      end_ = begin;
      if (text_.substr(0, end_).ends_with("...") || !take('.')) return name;
      name.insert(0, ".");
    }
  }

 private:
  void skip_gap() {
    if (document_ == nullptr) {
      const size_t start = std::exchange(end_, skip_back_while(text_, end_, is_space));
      may_have_met_comment_ |=
          text_.substr(0, end_).ends_with("*/") ||
          (is_one_of('\n', Span{end_, start}.of(text_)) &&
           Span{line_begin(text_, end_), end_}.of(text_).find("//") != text_.npos);
      return;
    }
    while ((end_ = skip_back_while(text_, end_, is_space)) > 0) {
      const Region* region = document_->region_at(end_ - 1);
      if (!is_comment(region)) break;
      end_ = region->span.begin;
    }
  }

  const syntax::Document* document_ = nullptr;
  std::string_view text_;
  size_t end_;
  bool may_have_met_comment_ = false;
};

/// What the code before a string would make of it, if the string is whole.
std::optional<Specifier::Kind> kind_after(CodeBefore& code, char quote) {
  using Kind = Specifier::Kind;
  if (code.take(',') || code.take('+')) {
    if (code.take_name() != "__dirname" || !code.take('(')) return std::nullopt;
    const bool is_loaded =
        code.take_name() == "require" || (code.take('(') && code.take_name() == "require");
    return is_loaded ? std::optional(Kind::beside) : std::nullopt;
  }
  if (!code.take('(')) {
    if (code.take('>') || quote == '`') return std::nullopt;
    return is_among(code.take_name(), "from import module") ? std::optional(Kind::module)
                                                            : std::nullopt;
  }
  const std::string callee = code.take_name();
  if (is_among(callee, "import.meta.glob import.meta.globEager require.context"))
    return Kind::prefix;
  if (word_list("javascript_loaders").contains(callee)) return Kind::module;
  return callee == "URL" ? std::optional(Kind::file) : std::nullopt;
}

std::optional<Specifier::Kind> kind_of_string(const syntax::Document& document,
                                              const Region& string) {
  using Kind = Specifier::Kind;
  const std::string_view text = document.text();
  CodeBefore code(document, string.span.begin);
  const std::optional<Kind> kind = kind_after(code, text[string.span.begin]);
  if ((kind != Kind::module && kind != Kind::file) ||
      !CodeBefore(document, string.span.begin).take('('))
    return kind;
  const size_t next = skip_while(text, string.span.end, is_space);
  const bool is_whole =
      string.piece == Region::Piece::whole &&
      (is_one_of(byte_at(text, next), "),") || is_comment(document.region_at(next)));
  if (kind == Kind::module) return is_whole ? Kind::module : Kind::prefix;
  const bool is_url =
      byte_at(text, next) == ',' && trim_left(text.substr(next + 1)).starts_with("import.meta.url");
  return is_url && is_whole ? kind : std::nullopt;
}

/// JSDoc's `import("./a")` and `@import { A } from "./a"`, and `/// <reference path="a.ts" />`.
void add_from_comment(std::string_view text, const Region& comment, std::vector<Specifier>& found) {
  const std::string_view words = comment.span.of(text);
  const bool is_directive = words.starts_with("///") && words.find("<reference") != words.npos;
  if (!is_directive && !words.starts_with("/**")) return;
  for (size_t open = 0; (open = words.find_first_of("'\"", open)) != words.npos; ++open) {
    const std::string_view before = words.substr(0, open);
    const bool is_file = is_directive && (before.ends_with("path=") || before.ends_with("path = "));
    const bool is_module =
        before.ends_with("import(") ||
        (before.ends_with(" from ") && before.substr(before.rfind('@') + 1).starts_with("import "));
    if (!is_file && !is_module) continue;
    const size_t close = words.find(words[open], open + 1);
    if (close == words.npos) return;
    found.push_back({{comment.span.begin + open + 1, comment.span.begin + close},
                     is_file ? Specifier::Kind::file : Specifier::Kind::module,
                     true});
    open = close;
  }
}

std::vector<Specifier> in_script(const syntax::Document& document) {
  std::vector<Specifier> found;
  for (const Region& region : document.regions()) {
    if (is_comment(&region)) {
      add_from_comment(document.text(), region, found);
    } else if (const std::string_view before = document.text().substr(0, region.body.begin);
               before.ends_with("(`${__dirname}")) {
      CodeBefore code(document, before.rfind('`'));
      if (kind_after(code, '`') == Specifier::Kind::module)
        found.push_back({region.body, Specifier::Kind::beside});
    } else if (region.piece == Region::Piece::whole || region.piece == Region::Piece::first) {
      if (const auto kind = kind_of_string(document, region)) found.push_back({region.body, *kind});
    }
  }
  return found;
}

/// In MDX, a paragraph that starts with `import` or `export` is a script.
std::vector<syntax::Embedded> statements_of_mdx(const syntax::Document& page) {
  std::vector<syntax::Embedded> scripts;
  const std::string_view text = page.text();
  for (size_t at = 0; at < text.size();) {
    const bool is_statement = is_among(text.substr(at, 6), "import export") &&
                              is_one_of(byte_at(text, at + 6), " {*") &&
                              page.sample_at(at) == nullptr;
    const size_t end = std::min(text.find(is_statement ? "\n\n" : "\n", at), text.size());
    if (is_statement)
      scripts.emplace_back(text, Span{at, end}, syntax::language_named("javascript"));
    at = end + 1;
  }
  return scripts;
}

}  // namespace

bool is_script(const syntax::Document& document) {
  return document.is_in("javascript") || document.is_in("typescript") || document.is_in("tsx");
}

std::vector<syntax::Embedded> scripts_in(const syntax::Document& page) {
  if (page.has(syntax::feature::mdx)) return statements_of_mdx(page);
  std::vector<syntax::Embedded> scripts;
  if (page.format() != syntax::Format::html) return scripts;
  std::ranges::copy_if(page.embedded(), std::back_inserter(scripts),
                       [](const syntax::Embedded& code) {
                         return is_script(syntax::Document("", code.text(), code.language));
                       });
  return scripts;
}

std::vector<Specifier> specifiers_in(const syntax::Document& document) {
  if (is_script(document)) return in_script(document);
  std::vector<Specifier> found;
  for (const syntax::Embedded& script : scripts_in(document)) {
    for (Specifier specifier : in_script(syntax::Document("", script.text(), script.language))) {
      specifier.span = script.to_host(specifier.span);
      found.push_back(specifier);
    }
  }
  return found;
}

bool may_lie_in_specifier(std::string_view text, size_t offset) {
  constexpr size_t longest = 4096;
  const size_t first = offset - std::min(offset, longest);
  std::string seen;
  for (size_t at = offset; at-- > first && text[at] != '\n';) {
    // Only the last quote of each kind can have opened it.
    if (!is_one_of(text[at], "'\"`") || is_one_of(text[at], seen)) continue;
    seen += text[at];
    CodeBefore code(text, at);
    const std::string_view before = text.substr(0, at);
    if (kind_after(code, text[at]) || code.may_have_met_comment() || before.ends_with("path=") ||
        before.ends_with("path = "))
      return true;
  }
  return false;
}

bool may_be_put_together(std::string_view text, size_t argument) {
  constexpr size_t reach = 200;
  const std::string_view rest = trim_left(text.substr(argument, reach));
  const char quote = byte_at(rest, 0);
  if (!is_one_of(quote, "'\""))
    return is_one_of(quote, "`/") || rest.substr(0, rest.find(')')).find("__dirname") != rest.npos;
  return !is_one_of(byte_at(rest, skip_while(rest, rest.find(quote, 1) + 1, is_space)), "),");
}

std::pair<std::string, bool> path_beside(const syntax::Document& document, const Specifier& first) {
  const std::string_view text = document.text();
  std::string way;
  for (Span body = first.span;;) {
    way += body.of(text);
    way.erase(0, way.starts_with('/') ? 1 : 0);
    const size_t mark = skip_while(text, body.end + 1, is_space);
    if (byte_at(text, body.end) == '$' || byte_at(text, mark) != ',')
      return {way, byte_at(text, body.end) != '$' && byte_at(text, mark) == ')'};
    const size_t next = skip_while(text, mark + 1, is_space);
    if (byte_at(text, next) == ')') return {way, true};
    way += '/';
    if (!is_one_of(byte_at(text, next), "'\"")) return {way, false};
    body = {next + 1, std::min(text.find(text[next], next + 1), text.size())};
  }
}

bool is_relative(std::string_view specifier) {
  const std::string_view first = specifier.substr(0, specifier.find('/'));
  return first == "." || first == "..";
}

std::string_view package_name_of(std::string_view specifier) {
  return specifier.substr(
      0, specifier.find('/', specifier.starts_with('@') ? specifier.find('/') + 1 : 0));
}

}  // namespace rewright::lang::javascript
