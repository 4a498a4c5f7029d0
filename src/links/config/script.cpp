#include <algorithm>

#include "rewright/links/config.h"
#include "rewright/syntax/tree.h"
#include "rewright/text/ascii.h"
#include "rewright/text/word_list.h"

namespace rewright::links {
namespace {

using syntax::NodeId;

class ScriptSettings {
 public:
  ScriptSettings(const syntax::Tree& tree, std::string_view text) : tree_(tree), text_(text) {}

  Config read() {
    config_.error = tree_.first_error();
    config_.root.kind = Setting::Kind::map;
    add_inner(0, 0, config_.root.items);
    return std::move(config_);
  }

 private:
  bool is(NodeId node, std::string_view kinds) const {
    return tree_[node].is_named && is_among(tree_.kind_name(node), kinds);
  }

  std::vector<NodeId> parts_of(NodeId node) const {
    std::vector<NodeId> parts = tree_.children(node);
    std::erase_if(parts, [&](NodeId part) { return !tree_[part].is_named || is(part, "comment"); });
    return parts;
  }

  bool is_plain_string(NodeId node) const {
    return is(node, "string template_string") &&
           std::ranges::none_of(tree_.children(node), [&](NodeId part) {
             return is(part, "interpolation template_substitution");
           });
  }

  Setting::Text text_of(NodeId node) const {
    Span span = tree_[node].span();
    if (!is_plain_string(node)) return {std::string(span.of(text_)), span, Link::Quoting::literal};
    const std::vector<NodeId> parts = tree_.children(node);
    span = {tree_[parts.front()].end,
            std::max(tree_[parts.front()].end, tree_[parts.back()].begin)};
    const auto quoting = tree_[parts.front()].span().of(text_) == "\"" ? Link::Quoting::yaml_double
                                                                       : Link::Quoting::literal;
    return {decode_link(span.of(text_), quoting), span, quoting};
  }

  /// Passes what leaves a value as it is: `(x)`, `x as T`, `require.resolve(x)`.
  NodeId unwrapped(NodeId node) const {
    for (;;) {
      std::vector<NodeId> parts = parts_of(node);
      if (parts.size() == 2 && tree_[parts[0]].span().of(text_) == "require.resolve") {
        parts = parts_of(parts[1]);
      } else if (
          !is(node, "parenthesized_expression as_expression satisfies_expression jsx_expression")) {
        return node;
      }
      if (parts.empty()) return node;
      node = parts.front();
    }
  }

  Setting setting_of(NodeId whole, size_t depth) {
    const NodeId node = unwrapped(whole);
    Setting setting{.kind = Setting::Kind::code, .entry = tree_[whole].span()};
    setting.text.span = tree_[node].span();
    if (is_plain_string(node) || is(node, "true false")) {
      setting.kind = Setting::Kind::scalar;
      setting.text = text_of(node);
    } else if (is(node, "array list tuple") && depth < deepest_setting) {
      setting.kind = Setting::Kind::list;
      setting.is_bracketed = true;
      for (const NodeId part : parts_of(node)) setting.items.push_back(setting_of(part, depth + 1));
    } else {
      setting.is_bracketed = is(node, "object dictionary");
      if (setting.is_bracketed) setting.kind = Setting::Kind::map;
      add_inner(node, depth + 1, setting.items);
    }
    return setting;
  }

  /// Adds the keyed values, lists and maps below a node. A string that is only an operand is none.
  void add_inner(NodeId parent, size_t depth, std::vector<Setting>& items) {
    if (depth > deepest_setting) {
      config_.error = tree_[parent].begin;
      return;
    }
    for (NodeId node = parent + 1; node < tree_[parent].after;) {
      const bool is_keyed = is(node,
                               "pair assignment assignment_expression variable_declarator "
                               "keyword_argument jsx_attribute");
      const std::vector<NodeId> parts = is_keyed ? parts_of(node) : std::vector<NodeId>();
      if (parts.size() >= 2) {
        Setting& item = items.emplace_back(setting_of(parts.back(), depth));
        item.key = text_of(parts.front());
        item.entry = tree_[node].span();
      } else if (is(node, "array list tuple object dictionary")) {
        items.push_back(setting_of(node, depth));
      } else {
        ++node;
        continue;
      }
      node = tree_[node].after;
    }
  }

  const syntax::Tree& tree_;
  std::string_view text_;
  Config config_;
};

}  // namespace

Config read_script(const syntax::Document& script) {
  const syntax::Tree* tree = script.tree();
  return tree == nullptr ? Config() : ScriptSettings(*tree, script.text()).read();
}

}  // namespace rewright::links
