#include <algorithm>
#include <utility>

#include "lang/python/index/walk.h"
#include "rewright/text/ascii.h"

namespace rewright::lang::python::index {
namespace {

void add_export(Walk& walk, Span name, const Context& context) {
  walk.module.strings.push_back({name, context.scope, context.argument_of, true});
  walk.module.exports.insert(walk.module.at(name));
}

/// As in `__all__ = "a b".split()`, where the string may be in parts and in parentheses.
bool is_split_into_exports(const Walk& walk, Id string) {
  Id at = walk.node(string).parent;
  for (int level = 0; level < 4 && at != no_id; ++level, at = walk.node(at).parent) {
    if (walk.node(at).kind != Kind::call) continue;
    return walk.contexts[at].mode == Mode::exports && walk.text_of(at + 1).ends_with(".split");
  }
  return false;
}

/// The names in a type that is written as a string.
void add_quoted_type(Walk& walk, Id id, Span body) {
  const std::string_view text = std::string_view(walk.module.text).substr(0, body.end);
  for (size_t at = body.begin; at < body.end; ++at) {
    if (is_one_of(text[at], "'\"")) at = std::min(text.find(text[at], at + 1), body.end);
    std::vector<Span> parts;
    while (is_name_byte(byte_at(text, at))) {
      parts.push_back({at, skip_while(text, at, is_name_byte)});
      at = parts.back().end + (byte_at(text, parts.back().end) == '.' ? 1 : 0);
    }
    if (parts.empty()) continue;
    const bool is_whole = parts.front().begin == body.begin && at == body.end;
    walk.add_reference(id, Reference::Head::name, Reference::Role::use, std::move(parts));
    if (!is_whole) walk.contexts[id].reference = no_id;
  }
}

}  // namespace

void visit_string(Walk& walk, Id id) {
  bool is_plain = true;
  for (const Id child : walk.tree.children(id)) {
    if (walk.node(child).kind != Kind::interpolation) continue;
    is_plain = false;
    const Id second = walk.node(child + 1).end;
    if (second < walk.node(child).end && walk.node(second).kind == Kind::echo) {
      walk.echoes.push_back(walk.node(child + 1).span);
    }
  }
  if (!is_plain) return;
  const Context& context = walk.contexts[id];
  const Span body = walk.body_of(id);
  if (context.mode == Mode::annotation) return add_quoted_type(walk, id, body);
  if (context.mode == Mode::exports) return add_export(walk, body, context);
  if (!is_split_into_exports(walk, id)) {
    return walk.module.strings.push_back({body, context.scope, context.argument_of});
  }
  for (size_t at = body.begin; at < body.end; ++at) {
    const Span word{at, skip_while(walk.module.text, at, is_name_byte)};
    if (!word.empty()) add_export(walk, word, context);
    at = word.end;
  }
}

}  // namespace rewright::lang::python::index
