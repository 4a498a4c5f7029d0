#include "lang/build_files/names.h"

#include <algorithm>
#include <array>

#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
#include "rewright/text/path.h"
#include "rewright/text/word_list.h"

namespace rewright::lang::build_files {
namespace {

using Role = Name::Role;

bool is_in_name(char c) { return is_name_byte(c) || is_one_of(c, "./-+*"); }

/// Whether `before` ends with a variable for the file's own folder.
bool ends_with_own_folder(std::string_view before) {
  const size_t dollar = before.rfind('$');
  return dollar != before.npos && is_among(before.substr(dollar),
                                           "${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_LIST_DIR} "
                                           "$(srcdir) ${srcdir} $(CURDIR) $(src) $(obj)");
}

/// The command or function in whose brackets a word stands, in lower case.
std::string callee_at(std::string_view text, size_t offset) {
  const size_t bracket = text.find_last_of("()", offset);
  if (bracket == text.npos || text[bracket] == ')') return {};
  const size_t end = skip_back_while(text, bracket, is_blank);
  return ascii_lowercase(Span{skip_back_while(text, end, is_name_byte), end}.of(text));
}

/// Whether the next word of a recipe is a command, a message or a goal of make.
bool expects_no_path(std::string_view recipe) {
  const size_t inner = recipe.rfind("$$(");
  if (inner != recipe.npos) recipe.remove_prefix(inner + 3);
  std::string command(recipe.substr(recipe.find_last_of(";&|`") + 1));
  std::ranges::replace_if(
      command, [](char c) { return is_one_of(c, "\t\n\\@"); }, ' ');
  std::vector<std::string_view> words = split(command, ' ');
  std::erase_if(words, [](std::string_view word) {
    return word.empty() || is_among(word, "- + ( ! if elif then else while do");
  });
  if (words.empty()) return true;
  const bool is_make = is_among(words[0], "make $(MAKE) ${MAKE}");
  return !words.back().ends_with('>') &&
         (is_make ? !words.back().starts_with('-') : words[0] == "echo");
}

Role role_at(std::string_view text, size_t offset, Tool tool) {
  if (tool == Tool::make) {
    const std::string_view statement = statement_before(text, offset);
    const std::string_view variable = trim(statement.substr(0, statement.find_first_of("+:?=")));
    const std::string_view line = line_around(text, offset).of(text);
    if (statement.starts_with(".PHONY") ||
        (statement.starts_with('\t') && expects_no_path(statement)) ||
        (statement.empty() && line.find_first_of(":=") == line.find(':') && is_one_of(':', line) &&
         line.find(":=") == line.npos))
      return Role::target;
    const bool is_value =
        is_one_of('=', statement) && (variable.ends_with("SUBDIRS") || variable == "VPATH");
    return is_value || statement.ends_with(" -C ") || statement.ends_with(" -I ") ? Role::folder
                                                                                  : Role::any;
  }
  const std::string callee = callee_at(text, offset);
  const bool is_first = is_one_of(
      byte_at(text, skip_back_while(text, offset,
                                    [](char c) { return is_space(c) || is_one_of(c, "'\""); }) -
                        1),
      "(");
  if (is_among(callee, "project target_link_libraries add_dependencies set_target_properties") ||
      (is_first && (callee.starts_with("target_") ||
                    is_among(callee, "add_library add_executable add_custom_target"))))
    return Role::target;
  if (trim_right(text.substr(0, offset)).ends_with("DESTINATION")) return Role::target;
  if (callee == "include" && is_first) return Role::module;
  if (callee == "aux_source_directory" && is_first) return Role::sources;
  if (is_among(callee, "add_subdirectory subdir") && is_first) return Role::subfolder;
  return callee == "include_directories" || (callee == "target_include_directories" && !is_first)
             ? Role::folder
             : Role::any;
}

/// `-Llib` for the linker, but not the `-Lo` of curl. `-L.` stays with its Makefile.
bool is_library_folder(std::string_view text, Span word) {
  const std::string_view option = word.of(text);
  if (!option.starts_with("-L") || is_among(option, "-L. -L./")) return false;
  const std::string_view line = line_around(text, word.begin).of(text);
  return is_one_of('/', option) ||
         std::ranges::any_of(std::array{"LDFLAGS", "LDADD", "LIBS", "$(CC)", "$(CXX)", "cc "},
                             [&](const char* sign) { return line.find(sign) != line.npos; });
}

/// Nothing for a word that goes on from something else, or starts somewhere else.
std::optional<Name> name_at(std::string_view text, Span word, Tool tool) {
  const std::string_view before = Span{line_begin(text, word.begin), word.begin}.of(text);
  if (tool == Tool::cmake && byte_at(text, word.end) == '(' && trim(before).empty())
    return Name{word, Role::target};
  if (is_one_of(byte_at(text, word.end), "$%@") || is_one_of(byte_at(text, word.end), "({"))
    return std::nullopt;
  if (text[word.begin] == '/') {
    const bool is_label = tool == Tool::bazel && word.of(text).starts_with("//");
    if (is_label)
      return Name{{word.begin,
                   skip_while(text, word.end, [](char c) { return is_in_name(c) || c == ':'; })}};
    if (word.size() == 1 || !ends_with_own_folder(before)) return std::nullopt;
    return Name{{word.begin + 1, word.end}, Role::folder};
  }
  if (tool == Tool::make &&
      (before.find("cd ") != before.npos || before.ends_with("$(") || before.ends_with("${")))
    return std::nullopt;
  if ((word.of(text).starts_with("-I") || (tool == Tool::make && is_library_folder(text, word))) &&
      word.size() > 2)
    return Name{{word.begin + 2, word.end}, Role::folder};
  // An `@` at the start of a recipe only keeps it quiet.
  if (is_one_of(byte_at(text, word.begin - 1), "$%@)}{") && before != "\t@") return std::nullopt;
  const Role role = role_at(text, word.begin, tool);
  const bool is_plain = word.of(text).find_first_of("./*") == text.npos;
  return Name{word, (role == Role::target || role == Role::module) && !is_plain ? Role::any : role};
}

}  // namespace

std::string_view statement_before(std::string_view text, size_t offset) {
  constexpr size_t reach = 4096;
  size_t begin = line_begin(text, offset);
  while (begin > 1 && text[begin - 2] == '\\' && offset - begin < reach)
    begin = line_begin(text, begin - 1);
  return Span{begin, offset}.of(text);
}

std::optional<Tool> tool_of(std::string_view path) {
  const std::string_view name = file_name(path);
  if (name == "CMakeLists.txt") return Tool::cmake;
  if (name == "meson.build") return Tool::meson;
  if (name == "BUILD" || name == "BUILD.bazel") return Tool::bazel;
  return is_among(name, "Makefile makefile GNUmakefile Makefile.am Makefile.in Kbuild")
             ? std::optional(Tool::make)
             : std::nullopt;
}

std::vector<Name> names_in(const syntax::Document& file, Tool tool) {
  std::vector<Name> names;
  const std::string_view text = file.text();
  const bool needs_quotes = tool == Tool::meson || tool == Tool::bazel;
  for (size_t at = 0;
       (at = skip_while(text, at, [](char c) { return !is_in_name(c); })) < text.size();) {
    const Span word{at, skip_while(text, at, is_in_name)};
    const syntax::Region* region = file.region_at(at);
    at = word.end;
    if (region == nullptr ? needs_quotes : region->kind != syntax::Region::Kind::string) continue;
    if (const std::optional<Name> name = name_at(text, word, tool)) {
      names.push_back(*name);
      at = name->span.end;
    }
  }
  return names;
}

}  // namespace rewright::lang::build_files
