#include "lang/rust/paths.h"

#include <algorithm>
#include <set>

#include "rewright/syntax/tokens.h"
#include "rewright/text/ascii.h"
#include "rewright/text/word_list.h"

namespace rewright::lang::rust {
namespace {

bool is_name_token(const syntax::Tokens& tokens, size_t at) {
  return at < tokens.all.size() && tokens.all[at].kind == syntax::Token::Kind::word;
}

/// `::std` starts one, but `<T>::new` and `Vec::<T>::new` go on from a type.
bool starts_path(const syntax::Tokens& tokens, size_t at) {
  if (is_among(tokens[at], "return break as in mut dyn impl for if else match while where"))
    return false;
  if (tokens[at - 1] != "::") return tokens[at - 1] != ".";
  return !tokens[at - 2].ends_with('>') || !tokens.touches_previous(at - 1);
}

/// Returns the token after it.
size_t read_use_tree(const syntax::Tokens& tokens, size_t at, std::vector<Path>& found) {
  std::vector<Path> open{{.is_in_use = true, .is_global = tokens[at] == "::"}};
  Path path = open.back();
  for (; is_name_token(tokens, at) || is_among(tokens[at], ":: * { } , $"); ++at) {
    if (tokens[at] == "{") {
      path.branches.push_back(path.names.size());
      open.push_back(path);
    } else if (tokens[at] == "*") {
      path.is_glob = true;
    } else if (tokens[at] == "as") {
      ++at;
    } else if (is_name_token(tokens, at)) {
      path.names.push_back(tokens.all[at].span());
    } else if (is_among(tokens[at], ", }")) {
      if (path.names.size() > open.back().names.size() || path.is_glob) found.push_back(path);
      if (tokens[at] == "}" && open.size() > 1) open.pop_back();
      path = open.back();
    }
  }
  if (!path.names.empty()) found.push_back(path);
  return at;
}

/// In a comment's text or in a string, as in `[crate::a]` or `#[serde(with = "crate::a")]`.
void read_text(std::string_view text, const syntax::Region& region, std::vector<Path>& found) {
  const std::string_view start = text.substr(0, region.span.end);
  const std::string_view before = text.substr(0, region.span.begin);
  const bool is_for_serde =
      region.kind == syntax::Region::Kind::string &&
      (before.ends_with("with = ") || before.ends_with("default = ") || before.ends_with("_if = "));
  for (size_t at = region.span.begin; (at = start.find("::", at)) != start.npos;) {
    Path path{.names = {{skip_back_while(start, at, is_name_byte), at}}, .is_in_comment = true};
    while (start.substr(at).starts_with("::") && is_name_byte(byte_at(start, at + 2))) {
      path.names.push_back({at + 2, skip_while(start, at + 2, is_name_byte)});
      at = path.names.back().end;
    }
    const Span first = path.names[0];
    if (start.substr(at).starts_with("::<")) path.names.pop_back();
    // The `::` before a `{` or `*` is this path's, so its last name starts no other.
    if (start.substr(at).starts_with("::")) at += 2;
    if (first.empty() || path.names.empty() || byte_at(text, first.begin - 1) == '.') continue;
    if (region.kind != syntax::Region::Kind::string || first.of(text) == "crate" || is_for_serde)
      found.push_back(std::move(path));
  }
  if (is_for_serde && before.ends_with("with = ") && !before.ends_with("_with = ") &&
      !region.body.empty() && std::ranges::all_of(region.body.of(text), is_name_byte))
    found.push_back({.names = {region.body}, .is_in_comment = true});
}

bool starts_comment_line(std::string_view text, size_t offset) {
  const size_t begin = skip_back_while(text, offset, [](char c) { return is_one_of(c, " \t/!*"); });
  return begin == 0 || text[begin - 1] == '\n';
}

/// The doc links that are one name: `[a]`, `` [`mod@a`] ``, `[text](a)` and `[text]: a`.
void read_lone_links(const syntax::Document& file, std::vector<Path>& found) {
  const std::string_view text = file.text();
  std::set<std::string_view> defined;
  std::vector<Span> labels;
  std::vector<Span> targets;
  for (const syntax::Region& comment : file.regions()) {
    if (!comment.is_comment() || !is_one_of(byte_at(text, comment.span.begin + 2), "/*!")) continue;
    const std::string_view start = text.substr(0, comment.span.end);
    for (size_t open = start.find('[', comment.span.begin); open != start.npos;
         open = start.find('[', open + 1)) {
      const size_t close = start.find_first_of("[]", open + 1);
      if (byte_at(start, close) != ']' || file.sample_at(open) != nullptr) continue;
      const Span label{open + 1, close};
      const size_t target = skip_while(start, close + 2, is_blank);
      const Span word{target,
                      skip_while(start, target, [](char c) { return !is_space(c) && c != ')'; })};
      const bool is_definition = byte_at(start, close + 1) == ':' &&
                                 starts_comment_line(start, open) &&
                                 is_one_of(byte_at(start, skip_while(start, word.end, is_blank)),
                                           std::string_view("\n\"\0", 3));
      if (is_definition) defined.insert(label.of(text));
      if (is_definition || byte_at(start, close + 1) == '(') {
        targets.push_back(word);
      } else if (byte_at(start, close + 1) != '[') {
        labels.push_back(label);
      }
    }
  }
  std::ranges::copy_if(labels, std::back_inserter(targets),
                       [&](Span label) { return !defined.contains(label.of(text)); });
  for (Span name : targets) {
    if (name.size() > 2 && text[name.begin] == '`' && text[name.end - 1] == '`')
      name = {name.begin + 1, name.end - 1};
    if (name.of(text).starts_with("mod@")) name.begin += 4;
    if (!name.empty() && std::ranges::all_of(name.of(text), is_name_byte))
      found.push_back({.names = {name}, .is_in_comment = true});
  }
}

}  // namespace

std::vector<Path> paths_in(const syntax::Document& file) {
  std::vector<Path> found;
  const syntax::Tokens& tokens = file.tokens();
  for (size_t at = 0; at < tokens.all.size(); ++at) {
    if (!is_name_token(tokens, at)) continue;
    if (tokens[at] == "use") {
      at = read_use_tree(tokens, at + 1, found);
    } else if (tokens[at + 1] == "::" && starts_path(tokens, at) && tokens[at + 2] != "<") {
      Path& path = found.emplace_back(Path{{tokens.all[at].span()}});
      path.is_global = tokens[at - 1] == "::";
      path.may_end_in_module = tokens[at - 1] == "in" && tokens[at - 3] == "pub";
      for (; tokens[at + 1] == "::" && is_name_token(tokens, at + 2); at += 2)
        path.names.push_back(tokens.all[at + 2].span());
    }
  }
  for (const syntax::Region& region : file.regions()) read_text(file.text(), region, found);
  read_lone_links(file, found);
  return found;
}

}  // namespace rewright::lang::rust
