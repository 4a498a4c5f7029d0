#include "syntax/tree_sitter.h"

#include <tree_sitter/api.h>

#include <array>
#include <cassert>
#include <cstdlib>
#include <memory>
#include <mutex>
#include <new>

#include "rewright/syntax/memory_limit.h"
#include "rewright/text/error.h"

extern "C" {
const TSLanguage* tree_sitter_c();
const TSLanguage* tree_sitter_cpp();
const TSLanguage* tree_sitter_go();
const TSLanguage* tree_sitter_java();
const TSLanguage* tree_sitter_javascript();
const TSLanguage* tree_sitter_python();
const TSLanguage* tree_sitter_rust();
const TSLanguage* tree_sitter_tsx();
const TSLanguage* tree_sitter_typescript();
}

namespace rewright::syntax::tree_sitter {
namespace {

/// In the order of Parser.
constexpr std::array grammars{tree_sitter_c,    tree_sitter_cpp,        tree_sitter_go,
                              tree_sitter_java, tree_sitter_javascript, tree_sitter_python,
                              tree_sitter_rust, tree_sitter_tsx,        tree_sitter_typescript};

size_t index_of(Parser parser) {
  assert(parser != Parser::none);
  return static_cast<size_t>(parser) - 1;
}

thread_local size_t allocated = 0;
thread_local ptrdiff_t blocks_in_use = 0;

void* checked(void* memory, size_t size, bool is_new) {
  allocated += size;
  blocks_in_use += is_new ? 1 : 0;
  if (memory == nullptr && size > 0) throw std::bad_alloc();
  return memory;
}

/// tree-sitter's own allocator exits with 1, which scripts read as "has findings".
bool set_allocator() {
  ts_set_allocator([](size_t size) { return checked(std::malloc(size), size, true); },
                   [](size_t count, size_t size) {
                     return checked(std::calloc(count, size), count * size, true);
                   },
                   [](void* memory, size_t size) {
                     const bool is_new = memory == nullptr;
                     return checked(std::realloc(memory, size), size, is_new);
                   },
                   [](void* memory) {
                     blocks_in_use -= memory != nullptr ? 1 : 0;
                     std::free(memory);
                   });
  return true;
}

NodeNames read_names(const TSLanguage* grammar) {
  NodeNames names{{{"ERROR", true}}, {""}};
  for (uint32_t number = 1; number < ts_language_symbol_count(grammar); ++number) {
    const auto symbol = static_cast<TSSymbol>(number);
    const TSSymbolType type = ts_language_symbol_type(grammar, symbol);
    names.kinds.push_back({ts_language_symbol_name(grammar, symbol), type == TSSymbolTypeRegular,
                           type == TSSymbolTypeAnonymous});
  }
  for (uint32_t number = 1; number <= ts_language_field_count(grammar); ++number) {
    names.fields.emplace_back(
        ts_language_field_name_for_id(grammar, static_cast<TSFieldId>(number)));
  }
  return names;
}

class Cursor {
 public:
  explicit Cursor(TSNode node) : cursor_(ts_tree_cursor_new(node)) {}
  ~Cursor() { ts_tree_cursor_delete(&cursor_); }
  Cursor(const Cursor&) = delete;
  Cursor& operator=(const Cursor&) = delete;

  TSNode node() const { return ts_tree_cursor_current_node(&cursor_); }
  TSFieldId field() const { return ts_tree_cursor_current_field_id(&cursor_); }
  bool down() { return ts_tree_cursor_goto_first_child(&cursor_); }
  bool next() { return ts_tree_cursor_goto_next_sibling(&cursor_); }
  bool up() { return ts_tree_cursor_goto_parent(&cursor_); }

 private:
  TSTreeCursor cursor_;
};

std::vector<Node> flatten(TSNode root, const NodeNames& names) {
  std::vector<Node> nodes;
  nodes.reserve(ts_node_descendant_count(root));
  Cursor cursor(root);
  NodeId parent = no_node;
  while (true) {
    const TSNode node = cursor.node();
    const auto id = static_cast<NodeId>(nodes.size());
    const TSSymbol symbol = ts_node_symbol(node);
    const KindId kind = symbol < names.kinds.size() ? symbol : error_kind;
    nodes.push_back({ts_node_start_byte(node), ts_node_end_byte(node), parent, id + 1, kind,
                     cursor.field(), names.kinds[kind].is_named, ts_node_has_error(node)});
    if (cursor.down()) {
      parent = id;
      continue;
    }
    while (!cursor.next()) {
      if (!cursor.up()) return nodes;
      nodes[parent].after = static_cast<NodeId>(nodes.size());
      parent = nodes[parent].parent;
    }
  }
}

/// Recovery from a long run of errors copies its nodes again and again. Bytes that it allocates
/// measure that work, and unlike time they are the same in every run.
struct Budget {
  size_t last_byte = 0;
  OnError on_error = OnError::recover;
  ptrdiff_t most_blocks = 0;

  /// A block is mostly a node. With its copy it takes some 150 bytes, but is soon freed, so a tree
  /// may take half as much again as the views that last.
  static ptrdiff_t blocks_for(std::string_view text) {
    return static_cast<ptrdiff_t>(room_for(text.size()) / 100);
  }
  bool is_too_large() const { return blocks_in_use > most_blocks; }

  static bool is_spent(TSParseState* state) {
    const auto& self = *static_cast<const Budget*>(state->payload);
    return allocated > self.last_byte || self.is_too_large() ||
           (state->has_error && self.on_error == OnError::give_up);
  }
};

const char* read_from(void* payload, uint32_t offset, TSPoint /*point*/, uint32_t* size) {
  const std::string_view text = *static_cast<const std::string_view*>(payload);
  *size = offset < text.size() ? static_cast<uint32_t>(text.size()) - offset : 0;
  return *size == 0 ? "" : text.data() + offset;
}

struct Delete {
  void operator()(TSParser* parser) const { ts_parser_delete(parser); }
  void operator()(TSTree* tree) const { ts_tree_delete(tree); }
};

}  // namespace

const NodeNames& names_in(Parser parser) {
  static std::array<NodeNames, grammars.size()> all;
  static std::array<std::once_flag, grammars.size()> are_read;
  const size_t index = index_of(parser);
  std::call_once(are_read[index], [&] { all[index] = read_names(grammars[index]()); });
  return all[index];
}

Tree parse(std::string_view text, Parser parser, OnError on_error) {
  [[maybe_unused]] static const bool has_allocator = set_allocator();
  if (text.size() >= no_node) throw std::bad_alloc();
  thread_local std::array<std::unique_ptr<TSParser, Delete>, grammars.size()> parsers;
  std::unique_ptr<TSParser, Delete>& kept = parsers[index_of(parser)];
  if (!kept) {
    kept.reset(ts_parser_new());
    if (!ts_parser_set_language(kept.get(), grammars[index_of(parser)]())) {
      kept.reset();
      fail("tree-sitter cannot load a grammar; rebuild rewright with versions that fit");
    }
  }
  // A parser that runs out of memory is in no state to be used or deleted, and so is abandoned.
  TSParser* working = kept.release();
  Budget budget{allocated + 2000 * text.size() + 20'000'000, on_error,
                blocks_in_use + Budget::blocks_for(text)};
  const std::unique_ptr<TSTree, Delete> tree(ts_parser_parse_with_options(
      working, nullptr, {&text, read_from, TSInputEncodingUTF8}, {&budget, Budget::is_spent}));
  const bool is_too_large = !tree && budget.is_too_large();
  if (!tree) ts_parser_reset(working);
  kept.reset(working);
  if (is_too_large) throw TooDense();
  const NodeNames& names = names_in(parser);
  if (!tree) {
    const auto size = static_cast<uint32_t>(text.size());
    return {{{.end = size, .after = 1, .is_named = true, .has_error = true}}, &names};
  }
  return {flatten(ts_tree_root_node(tree.get()), names), &names};
}

}  // namespace rewright::syntax::tree_sitter
