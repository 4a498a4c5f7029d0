// Runs what README.md and the pages in docs/ show. Each page gets a new git work tree that holds
// only a copy of testdata/demo, and its fenced blocks are taken in order:
//
//   ```LANG file=PATH  is written to PATH.
//   ```console         runs each `$ ` line (continued by a final `\`) in the page's one shell. The
//                      lines below a command are its whole output, both streams, where `...`
//                      stands for any text. With no lines below, the command must succeed.
//   ```json, ```jsonc  must load and pass its examples, when it is a transform, a rule, or several
//                      rules that each start a line. Other JSON is left alone.
//   ```sh              is not run, but each `rewright` in it must have its command and options.
//                      So must each backtick span, anywhere, of `rewright` and two more words.
//
// A further word, as in ```json unchecked, exempts a block. One page: cli_test '[docs]' -c PAGE.

#include <fmt/format.h>

#include <filesystem>
#include <set>

#include "rewright/rules/registry.h"
#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
#include "rewright/text/path.h"
#include "testing/catch.h"
#include "testing/sandbox.h"

namespace rewright::cli::manual {
namespace {

using testing::shell_quote;

struct Block {
  size_t line = 0;
  std::string language;
  std::string attribute;
  std::string text;
};

/// One command, and what the page says that it prints.
struct Step {
  size_t line = 0;
  std::string command;
  std::string output;
};

std::set<std::string> pages() {
  std::set<std::string> found = {"README.md"};
  for (const auto& file :
       std::filesystem::directory_iterator(testing::source_directory() + "/docs")) {
    if (file.path().extension() == ".md") found.insert("docs/" + file.path().filename().string());
  }
  return found;
}

std::string page_text(const std::string& page) {
  return testing::read_file(testing::source_directory() + "/" + page);
}

std::vector<Block> fenced_blocks(std::string_view page) {
  std::vector<Block> blocks;
  std::string_view fence;
  size_t number = 0;
  for (const std::string_view line : split_lines(page)) {
    ++number;
    if (fence.empty() && line.starts_with("```")) {
      fence = line.substr(0, line.find_first_not_of('`'));
      const std::vector<std::string_view> words = split(line.substr(fence.size()), ' ');
      blocks.push_back(
          {number, std::string(words[0]), std::string(words.size() > 1 ? words[1] : "")});
    } else if (line == fence) {
      fence = {};
    } else if (!fence.empty()) {
      blocks.back().text.append(line).append("\n");
    }
  }
  return blocks;
}

void add_session(const Block& block, std::vector<Step>& steps) {
  size_t number = block.line;
  REQUIRE(block.text.starts_with("$ "));
  for (const std::string_view line : split_lines(block.text)) {
    ++number;
    if (line.starts_with("$ ")) {
      steps.push_back({number, std::string(line.substr(2))});
    } else if (steps.back().command.ends_with('\\')) {
      steps.back().command.append("\n").append(line);
    } else {
      steps.back().output.append(line).append("\n");
    }
  }
}

/// The transform that a block of JSON stands for; empty when it is something else.
std::string as_transform(const std::string& json) {
  const auto has_key = [&](std::string_view key) {
    return json.find(fmt::format("\"{}\":", key)) != std::string::npos;
  };
  if (has_key("summary")) return {};  // A report.
  if (has_key("rules")) return json;
  const auto& kinds = rules::rule_kinds();
  const auto is_used = [&](const rules::RuleKind& kind) { return has_key(kind.key); };
  if (!has_key("use") && std::none_of(kinds.begin(), kinds.end(), is_used)) return {};

  std::string rules;
  for (const std::string_view line : split_lines(json)) {
    if (line.starts_with('{') && trim_right(rules).ends_with('}')) rules += ',';
    rules.append(line).append("\n");
  }
  return "{\"rules\": [\n" + rules + "]}";
}

void add_option_checks(const Block& block, std::vector<Step>& steps) {
  for (const std::string_view line : split_lines(block.text)) {
    std::string help;
    std::string_view previous;
    for (const std::string_view word : split(line, ' ')) {
      if (word == "|" || word == "&&" || word == "#") help.clear();
      if (previous == "rewright" && is_lower(byte_at(word, 0))) {
        help = fmt::format("rewright {} --help", shell_quote(word));
        steps.push_back({block.line, help});
      } else if (!help.empty() && word.starts_with("--")) {
        const std::string_view option = word.substr(0, word.find('='));
        steps.push_back({block.line, fmt::format("{} | grep -Fwe {}", help, shell_quote(option))});
      }
      previous = word;
    }
  }
}

std::vector<Step> steps_of(std::string_view page) {
  std::vector<Step> steps;
  for (const Block& block : fenced_blocks(page)) {
    const auto write = [&](const std::string& path, const std::string& text) {
      steps.push_back({block.line, fmt::format("printf %s {} | install -D /dev/stdin {}",
                                               shell_quote(text), shell_quote(path))});
    };
    if (block.attribute.starts_with("file=")) {
      write(block.attribute.substr(5), block.text);
    } else if (!block.attribute.empty()) {
      continue;
    }
    if (block.language == "console") add_session(block, steps);
    if (block.language == "sh") add_option_checks(block, steps);
    if (block.language.starts_with("json") && !as_transform(block.text).empty()) {
      write(".shown.json", as_transform(block.text));
      steps.push_back({block.line, "test_shown_transform"});
    }
  }
  size_t number = 0;
  for (const std::string_view line : split_lines(page)) {
    ++number;
    const std::vector<std::string_view> pieces = split(line, '`');
    for (size_t i = 1; i + 1 < pieces.size(); i += 2) {
      if (!pieces[i].starts_with("rewright ") || split(pieces[i], ' ').size() < 3) continue;
      add_option_checks({.line = number, .text = std::string(pieces[i])}, steps);
    }
  }
  return steps;
}

// A param without a default is given a value when the error asks for one.
constexpr std::string_view shell_prelude = R"sh(
git init -q && git config user.name Reader && git config user.email reader@example.org
./dev() { [[ $1 == run ]] && rewright "${@:2}"; }
test_shown_transform() {
  local given=() said status
  while said=$(rewright test .shown.json "${given[@]}" 2>&1); status=$?
        [[ $said =~ "add --set "([^=]+)=VALUE ]]; do
    given+=(--set "${BASH_REMATCH[1]}=1")
  done
  rm .shown.json; echo "$said"; return $status
}
)sh";

/// Whether `actual` is `shown`, in which `...` is any text. White space that ends a line is free.
bool reads_as(std::string_view shown, std::string_view actual) {
  const auto tidy = [](std::string_view text) {
    std::vector<std::string_view> lines = split_lines(trim_right(text));
    for (std::string_view& line : lines) line = trim_right(line);
    return join(lines, "\n");
  };
  const std::string pattern = tidy(shown);
  const std::string text = tidy(actual);
  for (size_t from = 0, at = 0;;) {
    const size_t gap = pattern.find("...", from);
    const std::string piece = pattern.substr(from, gap - from);
    if (gap == std::string::npos)
      return from == 0 ? text == piece : text.substr(at).ends_with(piece);
    at = text.find(piece, at);
    if (at == std::string::npos || (from == 0 && at != 0)) return false;
    at += piece.size();
    from = gap + 3;
  }
}

void run_page(const std::string& page) {
  const std::vector<Step> steps = steps_of(page_text(page));
  std::string script = fmt::format("mkdir testdata && cp -R {}/testdata/demo testdata{}",
                                   shell_quote(testing::source_directory()), shell_prelude);
  for (size_t i = 0; i < steps.size(); ++i) {
    // The status is set again, for a page that goes on with `echo $?`.
    script += fmt::format("{{ {}\n}} >$TMP/{}.out 2>&1; s=$?; echo $s >$TMP/{}.status; (exit $s)\n",
                          steps[i].command, i, i);
  }
  const testing::Sandbox sandbox;
  testing::write_file(sandbox.scratch() + "/page", script);
  sandbox.must_run("source $TMP/page; true");

  for (size_t i = 0; i < steps.size(); ++i) {
    const std::string result = fmt::format("{}/{}", sandbox.scratch(), i);
    const std::string output = testing::read_file(result + ".out");
    INFO(fmt::format("{}:{}\n$ {}\n{}", page, steps[i].line, steps[i].command, output));
    if (steps[i].output.empty()) {
      CHECK(testing::read_file(result + ".status") == "0\n");
    } else {
      CHECK(reads_as(steps[i].output, output));
    }
  }
}

TEST_CASE("the manual's commands and transforms do what it shows", "[docs]") {
  for (const std::string& page : pages()) {
    DYNAMIC_SECTION(file_name(page)) { run_page(page); }
  }
}

TEST_CASE("the README links every page, and every link to a page resolves", "[docs]") {
  const std::string readme = page_text("README.md");
  for (const std::string& page : pages()) {
    CAPTURE(page);
    if (page != "README.md") CHECK(readme.find("](" + page + ")") != std::string::npos);

    std::string text = page_text(page);
    for (const Block& block : fenced_blocks(text))
      text.erase(text.find(block.text), block.text.size());
    for (const std::string_view line : split_lines(text)) {
      for (size_t at = 0; (at = line.find("](", at)) != std::string_view::npos;) {
        at += 2;
        const std::string_view target = line.substr(at, line.find_first_of(")#", at) - at);
        const bool is_in_code = std::count(line.begin(), line.begin() + at, '`') % 2 == 1;
        if (is_in_code || target.find(':') != std::string_view::npos) continue;
        CAPTURE(target);
        CHECK(std::filesystem::exists(
            join_path(testing::source_directory(), join_path(parent_path(page), target))));
      }
    }
  }
}

}  // namespace
}  // namespace rewright::cli::manual
