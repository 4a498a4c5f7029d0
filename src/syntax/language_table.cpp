#include "syntax/hooks.h"

namespace rewright::syntax {
namespace rows {
namespace {

using namespace hooks;
using namespace trait;
using namespace feature;

/// What programming languages have in common.
constexpr Features program = quoted_text | minus_subtracts;

constexpr Construct line(std::string_view open, Traits traits = 0) {
  return {open, "", Region::Kind::line_comment, traits};
}

constexpr Construct block(std::string_view open, std::string_view close, Traits traits = 0) {
  return {open, close, Region::Kind::block_comment, traits};
}

constexpr Construct quoted(std::string_view quote, Traits traits = escapes,
                           std::array<std::string_view, 2> fields = {}) {
  return {quote, quote, Region::Kind::string, traits, fields};
}

constexpr Construct opener(std::string_view open, Traits traits = 0,
                           std::array<std::string_view, 2> fields = {}) {
  return {open, "", Region::Kind::string, traits, fields};
}

constexpr Construct by(Hook hook, Construct construct) {
  construct.hook = hook;
  return construct;
}

constexpr std::string_view double_quote = "\"";
constexpr std::string_view triple_quote = R"(""")";
constexpr Traits long_text = escapes | multiline;
constexpr Traits template_text = long_text | variables;

constexpr Construct slashes = line("//");
constexpr Construct stars = block("/*", "*/");
constexpr Construct nested_stars = block("/*", "*/", nests);
constexpr Construct hash = line("#");
constexpr Construct double_quoted = quoted(double_quote);
constexpr Construct single_quoted = quoted("'", escapes | must_close);
constexpr Construct character = by(one_character, single_quoted);
constexpr Construct backslash = by(escaped_byte, opener("\\"));
constexpr Construct heredoc_lines = by(heredoc_bodies, opener("\n"));
/// For formats in which a quote may as well be a character of some text.
constexpr Construct loose_double_quoted = quoted(double_quote, escapes | must_close);
constexpr Construct loose_single_quoted = quoted("'", must_close | not_after_name);

std::vector<Language> make_language_table() {
  const Grammar c{by(c_header_name, line("//", escapes)), stars, by(c_string, double_quoted),
                  by(c_character, single_quoted)};
  const Grammar plain_c{slashes, stars, double_quoted, single_quoted};
  const Grammar python{hash, by(python_string, quoted(triple_quote, long_text)),
                       by(python_string, quoted("'''", long_text)),
                       by(python_string, double_quoted), by(python_string, quoted("'"))};
  const Construct shebang = line("#!", column_one);
  const Construct regex = by(javascript_regex, opener("/"));
  const Construct template_literal = quoted("`", long_text, {"${"});
  const Grammar typescript{slashes,          stars,  regex, double_quoted, single_quoted,
                           template_literal, shebang};
  const Grammar jsx{slashes,       stars,
                    regex,         double_quoted,
                    single_quoted, template_literal,
                    shebang,       by(jsx_element, opener("<"))};
  const Grammar groovy{slashes,
                       stars,
                       quoted(triple_quote, template_text, {"${"}),
                       quoted("'''", long_text),
                       quoted(double_quote, escapes | variables, {"${"}),
                       single_quoted,
                       shebang};
  const Grammar hash_and_quotes{line("#", word_start), loose_double_quoted, loose_single_quoted};
  const Construct pod = by(documentation_lines, block("=", "\n=cut", column_one));
  const Construct end_of_code = by(data_section, opener("__END__", column_one));
  const auto perl_word = [](std::string_view letter) {
    return by(perl_quote, opener(letter, not_after_name));
  };

  return {
      {"c", program | includes, ".c .h .i .lds .cl", "opencl", c},
      {"cpp", program | includes,
       ".cpp .cc .cxx .c++ .C .hpp .hh .hxx .h++ .H .ipp .tpp .tcc .inl .cppm .ixx .ino", "", c},
      {"cuda", program | includes, ".cu .cuh .hip", "", c},
      {"objective-c", program | includes, ".m .mm", "objc objectivec objective-c++", c},
      {"shader", program | includes, ".glsl .hlsl .vert .frag .metal .wgsl", "", plain_c},
      {"protobuf", quoted_text, ".proto", "proto3", plain_c},
      {"devicetree", includes, ".dts .dtsi .dtso", "", plain_c},
      {"assembly",
       program | includes,
       ".S .s",
       "asm gas",
       {slashes, stars, loose_double_quoted, character, by(spaced_comment, line("#", line_start)),
        by(spaced_comment, line("@", word_start))}},
      {"java",
       program,
       ".java .aidl",
       "",
       {slashes, stars, quoted(triple_quote, long_text), double_quoted, single_quoted}},
      {"kotlin",
       program,
       ".kt .kts",
       "",
       {slashes, nested_stars,
        by(greedy_long_string, quoted(triple_quote, multiline | variables, {"${"})),
        quoted(double_quote, escapes | variables, {"${"}), single_quoted,
        quoted("`", must_close | stays_code)}},
      {"scala",
       program,
       ".scala .sbt",
       "",
       {slashes, nested_stars, by(greedy_long_string, quoted(triple_quote, multiline)),
        double_quoted, character}},
      {"groovy", program, ".groovy .gradle Jenkinsfile !groovy", "", groovy},
      {"csharp",
       program,
       ".cs .csx",
       "c#",
       {slashes, stars, by(csharp_string, double_quoted), single_quoted}},
      {"go",
       program,
       ".go go.mod go.work",
       "golang",
       {slashes, stars, double_quoted, single_quoted, quoted("`", multiline)},
       nullptr,
       DocStyle::indented},
      {"rust",
       program,
       ".rs",
       "",
       {slashes, nested_stars, by(rust_string, quoted(double_quote, long_text)), character}},
      {"swift",
       program,
       ".swift !swift",
       "",
       {slashes, nested_stars, by(swift_raw_string, opener("#")),
        quoted(triple_quote, long_text, {"\\("}), quoted(double_quote, escapes, {"\\("})}},
      {"javascript", program, ".js .mjs .cjs .jsx !node !nodejs", "node", jsx},
      {"typescript", program, ".ts .mts .cts !deno !ts-node", "", typescript},
      {"tsx", program, ".tsx", "", jsx},
      {"python", program | indented_blocks,
       ".py .pyi .pyw .pyx .pxd .pxi .gyp .gypi SConstruct SConscript !python !pypy",
       "python2 python3 py3 pycon ipython ipython3 cython doctest", python, read_python},
      {"bazel", program | indented_blocks, ".bzl .bazel .star .BUILD BUILD WORKSPACE BUCK Tiltfile",
       "starlark", python, read_python},
      {"ruby",
       program,
       ".rb .rake .gemspec .podspec .ru Gemfile Rakefile Podfile Vagrantfile Brewfile !ruby",
       "",
       {hash, quoted(double_quote, long_text, {"#{"}), quoted("'", long_text),
        quoted("`", escapes | must_close, {"#{"}), by(punctuation_variable, opener("$")),
        by(script_regex, quoted("/", escapes | must_close, {"#{"})),
        by(ruby_percent_literal, opener("%", long_text | must_close, {"#{"})),
        by(ruby_character, opener("?", not_after_name)),
        by(script_heredoc, opener("<<", long_text, {"#{"})), heredoc_lines,
        by(documentation_lines, block("=begin", "\n=end", column_one)), end_of_code}},
      {"perl",
       program,
       ".pl .pm .t .pod .PL !perl",
       "",
       {hash, quoted(double_quote, template_text), quoted("'", long_text),
        quoted("`", template_text), by(punctuation_variable, opener("$")),
        by(script_regex, quoted("/", escapes | must_close)), perl_word("q"), perl_word("m"),
        perl_word("s"), perl_word("t"), perl_word("y"),
        by(script_heredoc, opener("<<", template_text)), heredoc_lines, pod, end_of_code,
        by(data_section, opener("__DATA__", column_one))}},
      {"php",
       program,
       ".php .phtml !php",
       "",
       {by(php_comment, slashes), by(php_comment, hash), stars, quoted(double_quote, template_text),
        quoted("'", long_text), by(script_heredoc, opener("<<<", template_text)), heredoc_lines,
        by(php_end, opener("?>"))},
       read_php},
      {"lua",
       program,
       ".lua .rockspec !lua !luajit",
       "",
       {by(long_bracket, block("--[", "")), line("--"), by(long_bracket, opener("[")),
        quoted(double_quote, escapes | gaps), quoted("'", escapes | gaps), shebang}},
      {"shell",
       bare_paths,
       ".sh .bash .zsh .ksh .bats .ebuild .bashrc .bash_profile .profile .zshrc .envrc PKGBUILD "
       "!sh !bash !dash !zsh !ksh !ash !bats",
       "console shell-session shellsession",
       {by(shell_comment, line("#", word_start)),
        backslash,
        quoted(double_quote, template_text, {"$(", "${"}),
        {"$'", "'", Region::Kind::string, long_text},
        by(shell_expansion, opener("${")),
        by(shell_expansion, opener("$(", multiline)),
        by(shell_single_quoted, quoted("'", multiline | must_close)),
        by(shell_arithmetic, opener("((")),
        by(shell_heredoc, opener("<<", template_text, {"$(", "${"})),
        heredoc_lines}},
      {"awk", program, ".awk !awk !gawk", "", {hash, double_quoted, regex}},
      {"r",
       program,
       ".r .R !Rscript",
       "",
       {hash, quoted(double_quote, long_text), quoted("'", long_text)}},
      {"sql",
       program,
       ".sql .ddl .psql",
       "mysql postgresql postgres plpgsql sqlite",
       {line("--"), by(sql_comment, stars), by(sql_string, opener("'")),
        quoted(double_quote, doubled | must_close | stays_code),
        quoted("`", must_close | stays_code), by(sql_dollar_string, opener("$", not_after_name)),
        by(spaced_comment, line("#", line_start))}},
      {"cmake",
       bare_paths,
       ".cmake CMakeLists.txt",
       "",
       {by(long_bracket, block("#[", "")), hash, by(long_bracket, opener("[", word_start)),
        backslash, quoted(double_quote, long_text, {"${"})}},
      {"make",
       bare_paths | recipe_tabs,
       ".mk .mak .make .am Makefile makefile GNUmakefile Kbuild Build Makefile.* Kbuild.* !make",
       "makefile",
       {line("#", escapes), backslash, by(make_recipe, opener("\t", column_one)),
        loose_double_quoted, loose_single_quoted}},
      {"meson",
       quoted_text,
       "meson.build meson_options.txt meson.options",
       "",
       {hash, quoted("'''", multiline), quoted("'")}},
      {"m4",
       0,
       ".m4 .ac configure.in",
       "autoconf",
       {by(spaced_comment, line("dnl")), by(spaced_comment, line("#", word_start)),
        line("##", word_start), loose_double_quoted}},
      {"kconfig",
       0,
       "Kconfig Kconfig.* Config.in",
       "",
       {hash, loose_double_quoted, loose_single_quoted,
        by(kconfig_help, opener("help", line_start)),
        by(kconfig_help, opener("---help---", line_start))}},
      {"dockerfile",
       bare_paths,
       ".dockerfile Dockerfile Containerfile Dockerfile.*",
       "docker",
       {by(dockerfile_comment, line("#", word_start)), backslash, loose_double_quoted,
        loose_single_quoted, by(shell_heredoc, opener("<<", multiline)), heredoc_lines}},
      {"terraform",
       quoted_text,
       ".tf .tfvars .hcl",
       "",
       {hash, slashes, stars, quoted(double_quote, escapes, {"${"}),
        by(script_heredoc, opener("<<", multiline, {"${"})), heredoc_lines}},
      {"yaml",
       bare_paths | plain_parentheses,
       ".yaml .yml .cff .clang-format .clang-tidy",
       "",
       {line("#", word_start), by(yaml_string, quoted(double_quote, long_text | must_close)),
        by(yaml_string, quoted("'", multiline | doubled | must_close)),
        by(yaml_block_scalar, opener("|")), by(yaml_block_scalar, opener(">"))}},
      {"toml",
       0,
       ".toml Pipfile Cargo.lock poetry.lock uv.lock",
       "",
       {hash, by(greedy_long_string, quoted(triple_quote, long_text)),
        by(greedy_long_string, quoted("'''", multiline)), double_quoted, quoted("'", 0)}},
      {"ini",
       bare_paths,
       ".ini .cfg .editorconfig .gitconfig .gitmodules .flake8 .pylintrc pylintrc .coveragerc "
       ".service .desktop",
       "dosini",
       {line("#", word_start), line(";", line_start), by(spaced_comment, line(";", word_start)),
        loose_double_quoted}},
      {"config", bare_paths,
       ".conf .config .env .pbtxt .textproto .bazelrc .npmrc Doxyfile Procfile defconfig "
       "MANIFEST.in robots.txt CMakeCache.txt",
       "", hash_and_quotes},
      {"list",
       bare_paths,
       ".properties .gitignore .gitattributes .dockerignore .rewrightignore .npmignore .mailmap "
       "CODEOWNERS",
       "",
       {line("#", line_start)}},
      {"json", 0, ".json .jsonc .json5 .jsonl .ipynb .webmanifest .babelrc .eslintrc", "", plain_c},
      {"css",
       bare_paths,
       ".css",
       "",
       {stars, double_quoted, single_quoted, backslash, by(css_url, opener("("))},
       nullptr,
       DocStyle::mixed,
       Format::css},
      {"scss",
       0,
       ".scss .sass .less",
       "",
       {slashes, stars, double_quoted, single_quoted, backslash, by(css_url, opener("("))},
       nullptr,
       DocStyle::mixed,
       Format::css},
      {"html",
       bare_paths,
       ".html .htm .xhtml .vue .svelte",
       "",
       {},
       read_html,
       DocStyle::mixed,
       Format::html},
      {"xml",
       bare_paths,
       ".xml .xsd .xsl .xslt .svg .plist .csproj .vcxproj .props .xaml .ui .rss",
       "",
       {},
       read_xml,
       DocStyle::mixed,
       Format::xml},
      {"markdown",
       0,
       ".md .markdown .mdx .mkd .qmd .rmd",
       "",
       {},
       read_markdown,
       DocStyle::markdown,
       Format::markdown},
      {"rst", 0, ".rst .rest", "restructuredtext", {}, read_rst, DocStyle::rst, Format::rst},
      {"text",
       0,
       ".txt .text .adoc .asciidoc README.* LICENSE.* COPYING.* ChangeLog.*",
       "plain plaintext",
       {},
       read_plain_text,
       DocStyle::mixed,
       Format::text},
  };
}

}  // namespace
}  // namespace rows

const std::vector<Language>& language_table() {
  static const std::vector<Language> table = rows::make_language_table();
  return table;
}

}  // namespace rewright::syntax
