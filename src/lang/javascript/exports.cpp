#include "lang/javascript/exports.h"

#include <algorithm>

#include "lang/javascript/import_statements.h"
#include "lang/javascript/specifiers.h"
#include "rewright/syntax/tokens.h"
#include "rewright/text/ascii.h"
#include "rewright/text/word_list.h"

namespace rewright::lang::javascript {
namespace {

using syntax::Token;

/// Tokens are enough for this, and far quicker than a parse.
class OutlineReader {
 public:
  explicit OutlineReader(const syntax::Document& document)
      : tokens_(document.tokens()), imports_(read_import_statements(document, alone_)) {}

  Exports::Outline run() {
    outline_.is_in_tree = true;
    for (size_t at = 0; at < tokens_.all.size(); at = end_of(at) + 1) {
      if (tokens_[at] == "export" && tokens_[at - 1] != ".") read_export(at + 1);
    }
    for (size_t at = 0; at < tokens_.all.size(); ++at) {
      if (tokens_[at] == "exports") read_commonjs(at);
    }
    return std::move(outline_);
  }

 private:
  using Origin = Exports::Outline::Origin;

  size_t end_of(size_t at) const {
    const bool opens = at < tokens_.all.size() && tokens_.all[at].kind == Token::Kind::opener &&
                       tokens_.all[at].partner != Token::none;
    return opens ? std::max<size_t>(at, tokens_.all[at].partner) : at;
  }

  bool is_word(size_t at) const {
    return at < tokens_.all.size() && tokens_.all[at].kind == Token::Kind::word;
  }

  std::string unquoted(size_t at) const {
    const std::string_view token = tokens_[at];
    return std::string(is_word(at) || token.size() < 2 ? token : token.substr(1, token.size() - 2));
  }

  /// Of the value that starts here.
  Origin origin_at(size_t at) const {
    if (tokens_[at] == "require" && tokens_[at + 3] == ")" && tokens_[at + 4] != ".")
      return {unquoted(at + 2)};
    for (const Imported& item : imports_->items()) {
      if (item.local != tokens_[at] || is_among(tokens_[at + 1], ". (")) continue;
      return {item.module, item.name == "default" ? "" : item.name};
    }
    return {};
  }

  void read_export(size_t at) {
    if (tokens_[at] == "type" && is_among(tokens_[at + 1], "* {")) ++at;
    if (tokens_[at] == "*" && tokens_[at + 1] == "from")
      return outline_.stars.push_back(unquoted(at + 2));
    if (tokens_[at] == "*") {
      outline_.names[unquoted(at + 2)] = {unquoted(at + 4)};
    } else if (tokens_[at] == "{") {
      read_list(at);
    }
    while (is_among(tokens_[at], "declare async abstract") || tokens_[at + 1] == "enum") ++at;
    if (is_among(tokens_[at], "const let var")) return read_declarators(at + 1);
    if (is_among(tokens_[at], "function class interface type enum namespace module import"))
      outline_.names[unquoted(at + (tokens_[at + 1] == "*" ? 2 : 1))];
  }

  void read_list(size_t brace) {
    const size_t end = end_of(brace);
    for (size_t at = brace + 1; at < end; ++at) {
      if (tokens_[at] == "," || (at + 1 != end && tokens_[at + 1] != ",")) continue;
      const size_t inner = tokens_[at - 1] == "as" ? at - 2 : at;
      outline_.names[unquoted(at)] = tokens_[end + 1] == "from"
                                         ? Origin{unquoted(end + 2), unquoted(inner)}
                                         : origin_at(inner);
    }
  }

  void read_declarators(size_t first) {
    for (size_t at = first; at < tokens_.all.size() && tokens_[at] != ";"; at = end_of(at) + 1) {
      if (at > first && tokens_.all[at].starts_line &&
          is_among(tokens_[at], "export import const let var function class")) {
        return;
      }
      const bool follows_comma =
          tokens_[at - 1] == "," && is_among(tokens_[end_of(at) + 1], "= : ;");
      if (at > first && !follows_comma) continue;
      if (is_word(at)) outline_.names[unquoted(at)] = origin_at(at + 2);
      for (size_t inner = at + 1; inner < end_of(at); ++inner) {
        if (is_word(inner) && tokens_[inner + 1] != ":" && tokens_[inner - 1] != "=")
          outline_.names[unquoted(inner)];
      }
    }
  }

  void read_commonjs(size_t at) {
    if (tokens_[at - 1] == "." && tokens_[at - 2] != "module") return;
    if (tokens_[at + 1] == "." && tokens_[at + 3] == "=") {
      outline_.names[unquoted(at + 2)] = origin_at(at + 4);
    } else if (tokens_[at + 1] != "=") {
      return;
    } else if (tokens_[at + 2] == "{") {
      read_object(at + 2);
    } else {
      add_star(at + 2);
    }
    outline_.is_commonjs = true;
  }

  void add_star(size_t value) {
    const Origin origin = origin_at(value);
    if (!origin.specifier.empty() && origin.name.empty())
      outline_.stars.push_back(origin.specifier);
  }

  void read_object(size_t brace) {
    for (size_t at = brace + 1; at < end_of(brace); at = end_of(at) + 1) {
      if (at > brace + 1 && tokens_[at - 1] != ",") continue;
      if (tokens_[at] == "...") {
        add_star(at + 1);
        continue;
      }
      while (tokens_[at] == "*" ||
             (is_among(tokens_[at], "async get set") && !is_among(tokens_[at + 1], "( : , }")))
        ++at;
      outline_.names[unquoted(at)] = origin_at(tokens_[at + 1] == ":" ? at + 2 : at);
    }
  }

  const syntax::Tokens& tokens_;
  ImportContext alone_;
  std::unique_ptr<FileImports> imports_;
  Exports::Outline outline_;
};

}  // namespace

const Exports::Outline& Exports::outline_of(std::string_view module) const {
  {
    const std::lock_guard lock(mutex_);
    const auto known = outlines_.find(module);
    if (known != outlines_.end()) return known->second;
  }
  Outline outline;
  if (const std::optional<std::string> text = tree_.read(module)) {
    const syntax::Document document(module, *text);
    outline = is_script(document) ? OutlineReader(document).run() : Outline{.is_in_tree = true};
  }
  const std::lock_guard lock(mutex_);
  return outlines_.emplace(module, std::move(outline)).first->second;
}

bool Exports::may_have_stars(const std::string& module) const {
  {
    const std::lock_guard lock(mutex_);
    const auto known = may_have_stars_.find(module);
    if (known != may_have_stars_.end()) return known->second;
  }
  const std::string text = tree_.read(module).value_or("");
  bool may = false;
  for (size_t at = text.find("export"); !may && at != text.npos; at = text.find("export", at + 1)) {
    size_t next = skip_while(text, at + 6, is_space);
    if (text.compare(next, 4, "type") == 0) next = skip_while(text, next + 4, is_space);
    may = is_one_of(byte_at(text, next), "*/=") || byte_at(text, at + 6) == 's';
  }
  const std::lock_guard lock(mutex_);
  return may_have_stars_[module] = may;
}

Modules Exports::modules_for(std::string_view importer, std::string_view specifier) const {
  const std::vector<std::string> files = project_.sources(importer, specifier);
  Modules modules(files.begin(), files.end());
  if (!is_relative(specifier))
    modules.emplace(specifier.substr(specifier.starts_with("node:") ? 5 : 0));
  return modules;
}

Modules Exports::suppliers_of(const Modules& modules, std::string_view name) const {
  Modules seen = modules;
  std::vector<std::string> pending(modules.begin(), modules.end());
  while (!pending.empty()) {
    const std::string module = std::move(pending.back());
    pending.pop_back();
    if (!may_have_stars(module)) continue;
    const Outline& outline = outline_of(module);
    if (outline.names.contains(name)) continue;
    for (const std::string& star : outline.stars) {
      for (const std::string& next : modules_for(module, star)) {
        if (seen.insert(next).second) pending.push_back(next);
      }
    }
  }
  return seen;
}

bool Exports::supplies(const Modules& modules, const Modules& wanted, std::string_view name) const {
  const Modules all = suppliers_of(modules, name);
  return std::ranges::any_of(wanted,
                             [&](const std::string& module) { return all.contains(module); });
}

Modules Exports::namespace_at(const Modules& modules, std::string_view name) const {
  Modules found;
  std::set<std::pair<std::string, std::string>> seen;
  std::vector<std::pair<Modules, std::string>> pending{{modules, std::string(name)}};
  while (!pending.empty()) {
    const auto [within, wanted] = std::move(pending.back());
    pending.pop_back();
    for (const std::string& owner : suppliers_of(within, wanted)) {
      const auto& names = outline_of(owner).names;
      const auto entry = names.find(wanted);
      if (entry == names.end() || entry->second.specifier.empty() ||
          !seen.emplace(owner, wanted).second)
        continue;
      Modules next = modules_for(owner, entry->second.specifier);
      if (entry->second.name.empty()) {
        found.merge(next);
      } else {
        pending.emplace_back(std::move(next), entry->second.name);
      }
    }
  }
  return found;
}

bool Exports::has_own(std::string_view file, std::string_view name) const {
  return outline_of(file).names.contains(name);
}

bool Exports::is_whole_by_default(const Modules& modules) const {
  const auto is_esm = [&](const std::string& module) {
    return outline_of(module).is_in_tree && !outline_of(module).is_commonjs;
  };
  return std::ranges::none_of(modules, is_esm);
}

}  // namespace rewright::lang::javascript
