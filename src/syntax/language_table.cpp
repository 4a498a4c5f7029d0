#include "syntax/hooks.h"
#include "syntax/keywords.h"

namespace rewright::syntax {
namespace rows {
namespace {

using namespace hooks;
using namespace trait;
using namespace feature;

/// What programming languages have in common.
constexpr Features program = quoted_text | minus_subtracts;
constexpr Features pythonic = program | indented_blocks | plain_angles;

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
  const Construct long_double = by(python_string, quoted(triple_quote, long_text));
  const Construct long_single = by(python_string, quoted("'''", long_text));
  const Construct short_double = by(python_string, double_quoted);
  const Construct short_single = by(python_string, quoted("'"));
  const Grammar python{hash, long_double, long_single, short_double, short_single};
  const Grammar python_cell{hash,         long_double,  long_single,
                            short_double, short_single, by(cell_line_end, opener("\n"))};
  const Syntax python_syntax{keywords::python, Parser::python, ".pyx .pxd .pxi .in", "."};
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
                       quoted(double_quote, escapes | variables | long_fields, {"${"}),
                       single_quoted,
                       shebang};
  const Grammar hash_and_quotes{line("#", word_start), loose_double_quoted, loose_single_quoted};
  const Construct pod = by(documentation_lines, block("=", "\n=cut", column_one));
  const Construct end_of_code = by(data_section, opener("__END__", column_one));
  const auto perl_word = [](std::string_view letter) {
    return by(perl_quote, opener(letter, not_after_name));
  };

  return {
      {"c",
       program | includes | directives,
       ".c .h .i .lds .cl",
       "opencl",
       c,
       {keywords::c, Parser::c, ".lds .cl .in"}},
      {"cpp",
       program | includes | directives,
       ".cpp .cc .cxx .c++ .C .hpp .hh .hxx .h++ .H .ipp .tpp .tcc .inl .cppm .ixx .ino",
       "",
       c,
       {keywords::cpp, Parser::cpp, ".in"}},
      {"cuda", program | includes | directives, ".cu .cuh .hip", "", c, {keywords::cpp}},
      {"objective-c",
       program | includes | directives,
       ".m .mm",
       "objc objectivec objective-c++",
       c,
       {keywords::c}},
      {"shader", program | includes | directives, ".glsl .hlsl .vert .frag .metal .wgsl", "",
       plain_c},
      {"protobuf", quoted_text, ".proto", "proto3", plain_c},
      {"devicetree", includes, ".dts .dtsi .dtso", "", plain_c},
      {"assembly",
       program | includes,
       ".S .s",
       "asm gas",
       {slashes, stars, loose_double_quoted, character, by(spaced_comment, line("#", line_start)),
        by(spaced_comment, line("@", word_start))}},
      {"java",
       program | dollar_names,
       ".java .aidl",
       "",
       {slashes, stars, quoted(triple_quote, long_text), double_quoted, single_quoted},
       {keywords::java, Parser::java, ".aidl .in"}},
      {"kotlin",
       program | line_statements,
       ".kt .kts",
       "",
       {slashes, nested_stars,
        by(greedy_long_string, quoted(triple_quote, multiline | variables, {"${"})),
        quoted(double_quote, escapes | variables | long_fields, {"${"}), single_quoted,
        quoted("`", must_close | stays_code)}},
      {"scala",
       program,
       ".scala .sbt",
       "",
       {slashes, nested_stars, by(scala_string, quoted(triple_quote, multiline)),
        by(scala_string, double_quoted), character}},
      {"groovy", program, ".groovy .gradle Jenkinsfile !groovy", "", groovy},
      {"csharp",
       program | directives,
       ".cs .csx",
       "c#",
       {slashes, stars, by(csharp_string, double_quoted), single_quoted}},
      {"go",
       program | plain_angles | line_statements | bracket_types | optional_semicolons,
       ".go go.mod go.work",
       "golang",
       {slashes, stars, double_quoted, single_quoted, quoted("`", multiline)},
       {keywords::go, Parser::go, ".mod .work .in"},
       nullptr,
       DocStyle::indented},
      {"rust",
       program | closure_bars | try_operator,
       ".rs",
       "",
       {slashes, nested_stars, by(rust_string, quoted(double_quote, long_text)), character},
       {keywords::rust, Parser::rust, ".in"}},
      {"swift",
       program | directives | line_statements,
       ".swift !swift",
       "",
       {slashes, nested_stars, by(swift_raw_string, opener("#")),
        quoted(triple_quote, long_text, {"\\("}), quoted(double_quote, escapes, {"\\("})}},
      {"javascript",
       program | optional_semicolons | dollar_names,
       ".js .mjs .cjs .jsx !node !nodejs",
       "node",
       jsx,
       {keywords::javascript, Parser::javascript, ".in"}},
      {"typescript",
       program | optional_semicolons | dollar_names,
       ".ts .mts .cts !deno !ts-node",
       "",
       typescript,
       {keywords::javascript, Parser::typescript, ".in"}},
      {"tsx",
       program | optional_semicolons | dollar_names,
       ".tsx",
       "",
       jsx,
       {keywords::javascript, Parser::tsx, ".in"}},
      {"python", pythonic,
       ".py .pyi .pyw .pyx .pxd .pxi .gyp .gypi SConstruct SConscript !python !pypy",
       "python2 python3 py3 pycon ipython ipython3 cython doctest", python, python_syntax,
       read_python},
      {"python-cell", pythonic | magics, "", "", python_cell, python_syntax, read_python_cell},
      {"bazel", pythonic, ".bzl .bazel .star .BUILD BUILD WORKSPACE BUCK Tiltfile", "starlark",
       python, python_syntax, read_python},
      {"ruby",
       program | plain_angles | line_statements | closure_bars | heredocs,
       ".rb .rake .gemspec .podspec .ru Gemfile Rakefile Podfile Vagrantfile Brewfile !ruby",
       "",
       {hash, quoted(double_quote, long_text, {"#{"}), quoted("'", long_text),
        quoted("`", escapes | must_close, {"#{"}), by(punctuation_variable, opener("$")),
        by(script_regex, quoted("/", escapes | must_close, {"#{"})),
        by(ruby_percent_literal, opener("%", long_text | must_close, {"#{"})),
        by(ruby_character, opener("?", not_after_name)),
        by(script_heredoc, opener("<<", long_text, {"#{"})), heredoc_lines,
        by(documentation_lines, block("=begin", "\n=end", column_one)), end_of_code},
       {.selectors = ". ::"}},
      {"perl",
       program | plain_angles | heredocs,
       ".pl .pm .t .pod .PL !perl",
       "",
       {hash, quoted(double_quote, template_text), quoted("'", long_text),
        quoted("`", template_text), by(punctuation_variable, opener("$")),
        by(script_regex, quoted("/", escapes | must_close)), perl_word("q"), perl_word("m"),
        perl_word("s"), perl_word("t"), perl_word("y"),
        by(script_heredoc, opener("<<", template_text)), heredoc_lines, pod, end_of_code,
        by(data_section, opener("__DATA__", column_one))},
       {.selectors = "-> ?-> ::"}},
      {"php",
       program | plain_angles | heredocs,
       ".php .phtml !php",
       "",
       {by(php_comment, slashes), by(php_comment, hash), stars, quoted(double_quote, template_text),
        quoted("'", long_text), by(php_heredoc, opener("<<<", template_text)), heredoc_lines,
        by(php_end, opener("?>"))},
       {.selectors = "-> ?-> ::"},
       read_php},
      {"lua",
       program | plain_angles,
       ".lua .rockspec !lua !luajit",
       "",
       {by(long_bracket, block("--[", "")), line("--"), by(long_bracket, opener("[")),
        quoted(double_quote, escapes | gaps), quoted("'", escapes | gaps), shebang},
       {.selectors = ". :"}},
      {"shell",
       bare_paths | plain_angles | heredocs,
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
       program | plain_angles,
       ".r .R !Rscript",
       "",
       {hash, quoted(double_quote, long_text), quoted("'", long_text)}},
      {"sql",
       program | plain_angles,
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
       bare_paths,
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
       bare_paths | heredocs,
       ".dockerfile Dockerfile Containerfile Dockerfile.*",
       "docker",
       {by(dockerfile_comment, line("#", word_start)), backslash, loose_double_quoted,
        loose_single_quoted, by(shell_heredoc, opener("<<", multiline)), heredoc_lines}},
      {"terraform",
       quoted_text | heredocs,
       ".tf .tfvars .hcl",
       "",
       {hash, slashes, stars, quoted(double_quote, escapes | long_fields | dollar_escapes, {"${"}),
        by(terraform_heredoc, opener("<<", multiline | dollar_escapes, {"${"})), heredoc_lines}},
      {"yaml",
       bare_paths | plain_parentheses,
       ".yaml .yml .cff .clang-format .clang-tidy",
       "",
       {line("#", word_start), by(yaml_string, quoted(double_quote, long_text | must_close)),
        by(yaml_string, quoted("'", multiline | doubled | must_close)),
        by(yaml_block_scalar, opener("|")), by(yaml_block_scalar, opener(">"))},
       {.data = DataFormat::yaml}},
      {"toml",
       0,
       ".toml Pipfile Cargo.lock poetry.lock uv.lock",
       "",
       {hash, by(greedy_long_string, quoted(triple_quote, long_text)),
        by(greedy_long_string, quoted("'''", multiline)), double_quoted, quoted("'", 0)},
       {.data = DataFormat::toml}},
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
      {"json",
       0,
       ".json .jsonc .json5 .jsonl .webmanifest .babelrc .eslintrc",
       "",
       plain_c,
       {.data = DataFormat::json}},
      {"notebook",
       0,
       ".ipynb",
       "",
       plain_c,
       {.data = DataFormat::json},
       nullptr,
       DocStyle::mixed,
       Format::notebook},
      {"css",
       bare_paths,
       ".css",
       "",
       {stars, double_quoted, single_quoted, backslash, by(css_url, opener("("))},
       {},
       nullptr,
       DocStyle::mixed,
       Format::css},
      {"scss",
       0,
       ".scss .sass .less",
       "",
       {slashes, stars, double_quoted, single_quoted, backslash, by(css_url, opener("("))},
       {},
       nullptr,
       DocStyle::mixed,
       Format::css},
      {"html",
       bare_paths,
       ".html .htm .xhtml .vue .svelte",
       "",
       {},
       {},
       read_html,
       DocStyle::mixed,
       Format::html},
      {"xml",
       bare_paths,
       ".xml .xsd .xsl .xslt .svg .plist .csproj .vcxproj .props .xaml .ui .rss",
       "",
       {},
       {.data = DataFormat::xml},
       read_xml,
       DocStyle::mixed,
       Format::xml},
      {"markdown",
       0,
       ".md .markdown .mkd .qmd .rmd",
       "",
       {},
       {},
       read_markdown,
       DocStyle::markdown,
       Format::markdown},
      {"mdx", mdx, ".mdx", "", {}, {}, read_markdown, DocStyle::markdown, Format::markdown},
      {"rst", 0, ".rst .rest", "restructuredtext", {}, {}, read_rst, DocStyle::rst, Format::rst},
      {"text",
       0,
       ".txt .text .adoc .asciidoc README.* LICENSE.* COPYING.* ChangeLog.*",
       "plain plaintext",
       {},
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
