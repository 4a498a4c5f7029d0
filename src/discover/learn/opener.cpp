#include "discover/learn/opener.h"

#include <algorithm>

#include "rewright/syntax/document.h"
#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"

namespace rewright::discover::learning {
namespace {

constexpr size_t nowhere = std::string_view::npos;

bool is_python_keyword(std::string_view word) {
  constexpr std::string_view keywords =
      " and as assert async await case class def del elif else except exec for from global if "
      "import in is lambda match nonlocal not or print raise return while with yield ";
  return keywords.find(" " + std::string(word) + " ") != nowhere;
}

/// Counts what Python code never has: two names side by side, a backtick, a prompt, a full stop.
size_t signs_of_prose(std::string_view code) {
  size_t signs = 0;
  bool follows_name = false;
  for (size_t at = 0; at < code.size();) {
    const size_t end = skip_while(code, at, is_name_byte);
    const std::string_view rest = code.substr(at);
    const bool is_plain_name = end > at && !is_python_keyword(rest.substr(0, end - at));
    if ((is_plain_name && follows_name) || rest[0] == '`' || rest.starts_with(">>> ") ||
        rest.starts_with("@{") || (rest.starts_with(".\n") && is_alpha(byte_at(code, at - 1)))) {
      ++signs;
    }
    follows_name = is_plain_name || (follows_name && rest[0] == ' ');
    at = std::max(end, at + 1);
  }
  return signs;
}

size_t prose_read_as_code(std::string_view path, std::string_view text) {
  const syntax::Document document(path, text);
  size_t signs = 0;
  size_t at = 0;
  for (const syntax::Region& region : document.regions()) {
    signs += signs_of_prose(Span{at, region.span.begin}.of(text));
    at = region.span.end;
  }
  return signs + signs_of_prose(text.substr(at));
}

std::string python_opener(std::string_view path, std::string_view lines) {
  const size_t quotes = std::min(lines.find(R"(""")"), lines.find("'''"));
  const std::string opener =
      std::string(quotes == nowhere ? R"(""")" : lines.substr(quotes, 3)) + '\n';
  const size_t without = prose_read_as_code(path, lines);
  const size_t with = prose_read_as_code(path, opener + std::string(lines));
  if (with != without || quotes == nowhere) return with < without ? opener : "";
  const std::string_view before = trim_right(lines.substr(0, quotes));
  const bool closes =
      byte_at(lines, quotes + 3) == '\n' && !before.empty() && !is_one_of(before.back(), ":=(,r\\");
  return closes ? opener : "";
}

bool starts_in_block_comment(std::string_view path, std::string_view lines) {
  if (syntax::Document(path, "/* */").regions().empty()) return false;
  const size_t opener = lines.find("/*");
  if (lines.find("*/") < opener) return true;
  const std::vector<std::string_view> all = split_lines(lines);
  return std::all_of(all.begin(), all.end(), [](std::string_view line) {
    return trim(line) == "*" || trim(line).starts_with("* ") || trim(line).starts_with("*\t");
  });
}

/// A fence that closes has text above it and none below.
bool starts_in_fence(std::string_view lines) {
  const size_t fence = lines.find("```");
  return fence != nowhere && fence > 1 && lines.substr(fence - 1).starts_with("\n```\n\n") &&
         lines[fence - 2] != '\n';
}

}  // namespace

std::string missing_opener(std::string_view path, std::string_view lines) {
  const syntax::Document document(path, lines);
  if (document.has(syntax::feature::indented_blocks)) return python_opener(path, lines);
  if (document.format() == syntax::Format::markdown) return starts_in_fence(lines) ? "```\n" : "";
  return !lines.empty() && starts_in_block_comment(path, lines) ? "/*\n" : "";
}

}  // namespace rewright::discover::learning
