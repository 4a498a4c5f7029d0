#include <algorithm>
#include <span>
#include <string>

#include "rewright/syntax/fragments.h"
#include "rewright/text/word_list.h"
#include "syntax/lexer.h"

namespace rewright::syntax {

struct Frame {
  Fragment::Place place;
  std::string_view prefix;
  std::string_view suffix;
  /// When not empty, it is only for code that starts with one of these.
  std::string_view words;
};

namespace {

constexpr auto in_file = Fragment::Place::file;
constexpr auto in_block = Fragment::Place::block;
constexpr auto in_list = Fragment::Place::list;
constexpr auto in_macro = Fragment::Place::macro;

constexpr Frame c_frames[] = {
    {in_file, "", "#endif\n", "#if #ifdef #ifndef"},
    {in_file, "#if 1\n", "#endif\n", "#else #elif"},
    {in_file, "#if 1\n", "", "#endif"},
    {in_file, "", ""},
    {in_block, "void _(){\n", "}"},
    {in_block, "struct _{\n", "};"},
    {in_list, "int _[]={\n", "};"},
    {in_list, "int _=_(\n", ");"},
    {in_list, "void _(\n", ");"},
    {in_list, "enum _{\n", "};"},
    {in_macro, "void _(){\n", ";}"},
    {in_macro, "int _[]={\n", "};"},
    {in_macro, "struct _{\n", "};"},
};

constexpr Frame go_frames[] = {
    {in_block, "func _(){switch _{\n", "}}", "case default"},
    {in_block, "func _(){select{\n", "}}", "case"},
    {in_block, "func _(){switch _.(type){\n", "}}", "case"},
    {in_file, "", ""},
    {in_block, "func _(){\n", "}"},
    {in_block, "type _ struct{\n", "}"},
    {in_block, "type _ interface{\n", "}"},
    {in_list, "var _=_{", "}"},
    {in_list, "var _=_(", ")"},
    {in_list, "const(\n", ")"},
    {in_list, "var(\n", ")"},
    {in_list, "import(\n", ")"},
};

constexpr Frame java_frames[] = {
    {in_block, "class A{void f(){switch(a){\n", "}}}", "case default"},
    {in_file, "", ""},
    {in_block, "class A{A(){\n", "}}"},
    {in_block, "class A{\n", "}"},
    {in_block, "enum A{\n", "}"},
    {in_block, "@interface A{\n", "}"},
    {in_list, "int[] a={\n", "};"},
    {in_list, "int a=f(\n", ");"},
};

constexpr Frame script_frames[] = {
    {in_block, "switch(_){\n", "}", "case default"},
    {in_file, "", ""},
    {in_block, "{;\n", "}"},
    {in_block, "_={\n", "}"},
    {in_block, "class _{\n", "}"},
    {in_block, "interface _{\n", "}"},
    {in_block, "enum _{\n", "}"},
    {in_block, "import{\n", "}from'_'"},
    {in_list, "_(\n", ")"},
    {in_list, "function _(\n", "){}"},
};

constexpr Frame python_frames[] = {
    {in_file, "if _:pass\n", "", "elif else"},
    {in_file, "try:pass\n", "", "except finally"},
    {in_file, "", "finally:pass\n", "try"},
    {in_file, "", "def _():pass\n", "@"},
    {in_file, "match _:\n ", "", "case"},
    {in_file, "", ""},
    {in_list, "[\n", "]"},
    {in_list, "{\n", "}"},
    {in_list, "_(\n", ")"},
    {in_list, "def _(\n", "):pass"},
};

constexpr Frame rust_frames[] = {
    {in_file, "", ""},
    {in_block, "fn f(){\n", "}"},
    {in_block, "fn f(){match a{\n", "}}"},
    {in_block, "fn f(){A{\n", "}}"},
    {in_block, "struct A{\n", "}"},
    {in_block, "enum A{\n", "}"},
    {in_block, "use a::{\n", "};"},
    {in_list, "fn f(){f(\n", ")}"},
    {in_list, "fn f(\n", "){}"},
};

std::span<const Frame> frames_of(Parser parser) {
  if (parser == Parser::c || parser == Parser::cpp) return c_frames;
  if (parser == Parser::go) return go_frames;
  if (parser == Parser::java) return java_frames;
  if (parser == Parser::python) return python_frames;
  if (parser == Parser::rust) return rust_frames;
  return script_frames;
}

/// Such as `else`, `#if` or `@`.
std::string first_word(std::string_view code) {
  code = trim_left(code);
  if (code.starts_with('@')) return "@";
  const std::string sign = code.starts_with('#') ? "#" : "";
  const size_t begin = skip_while(code, sign.size(), is_blank);
  return sign + std::string(Span{begin, skip_while(code, begin, is_name_byte)}.of(code));
}

/// Makes one name of `a ## b`, and of `#a`.
void paste_tokens(std::string& text) {
  for (size_t at = text.find('#'); at != text.npos; at = text.find('#', at)) {
    const bool pastes = byte_at(text, at + 1) == '#';
    const size_t begin = pastes ? skip_back_while(text, at, is_blank) : at;
    const size_t end = skip_while(text, at + (pastes ? 2 : 1), is_blank);
    text.replace(begin, end - begin, end - begin, '_');
  }
}

}  // namespace

std::vector<const Frame*> frames_for(std::string_view code, Fragment::Place place,
                                     const Language& language) {
  const std::string word = first_word(code);
  // Only Python's brackets cannot be mistaken; elsewhere braces hold statements or lists.
  const bool is_sure = place == in_macro || language.syntax.parser == Parser::python;
  std::vector<const Frame*> frames;
  for (const Frame& frame : frames_of(language.syntax.parser)) {
    if (!frame.words.empty() && !is_among(word, frame.words)) continue;
    if (frame.place == place || (!is_sure && frame.place != in_macro)) frames.push_back(&frame);
  }
  std::stable_partition(frames.begin(), frames.end(), [&](const Frame* frame) {
    return !frame->words.empty() || frame->place == place;
  });
  return frames;
}

std::optional<Tree> parse_in(const Frame& frame, std::string_view code, const Language& language) {
  const size_t indent = frame.words.empty() ? 0 : skip_while(code, 0, is_space);
  std::string text(frame.prefix);
  text += code.substr(indent);
  if (frame.place == in_macro) paste_tokens(text);
  // In Go a line break would end the statement that a list is part of.
  if (language.syntax.parser != Parser::go || frame.place != in_list) text += '\n';
  text += frame.suffix;

  Tree tree = parse(text, language, OnError::give_up);
  if (tree.has_error() || !follows_language(tree, text, language)) return std::nullopt;
  const auto in_code = [&](size_t offset) {
    offset = std::max(offset, frame.prefix.size()) - frame.prefix.size() + indent;
    return static_cast<uint32_t>(std::min(offset, code.size()));
  };
  for (Node& node : tree.nodes) {
    node.begin = in_code(node.begin);
    node.end = in_code(node.end);
  }
  return tree;
}

std::optional<Tree> parse_fragment(std::string_view code, Fragment::Place place,
                                   const Language& language) {
  for (const Frame* frame : frames_for(code, place, language)) {
    if (std::optional<Tree> tree = parse_in(*frame, code, language)) return tree;
  }
  return std::nullopt;
}

}  // namespace rewright::syntax
