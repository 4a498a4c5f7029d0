#include "lang/rust/manifests.h"

#include <fmt/format.h>

#include <algorithm>

#include "rewright/links/config.h"
#include "rewright/syntax/tokens.h"
#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"
#include "rewright/text/path.h"
#include "rewright/text/word_list.h"

namespace rewright::lang::rust {
namespace {

constexpr std::pair<std::string_view, std::string_view> target_folders[] = {
    {"bin", "src/bin"}, {"test", "tests"}, {"example", "examples"}, {"bench", "benches"}};

/// The path starts at the package's folder.
std::string_view implied_target(std::string_view path) {
  if (path == "src/lib.rs") return "lib";
  if (path == "src/main.rs") return "bin";
  if (path == "build.rs") return "build";
  const std::string_view above = parent_path(path);
  for (const auto& [kind, folder] : target_folders) {
    if (above == folder ? path.ends_with(".rs")
                        : parent_path(above) == folder && is_named(path, "main.rs"))
      return kind;
  }
  return {};
}

}  // namespace

std::string_view target_at(const FileSystem& tree, std::string_view file) {
  for (std::string_view folder = file; !folder.empty();) {
    const std::string manifest = join_path(folder = parent_path(folder), "Cargo.toml");
    if (!tree.is_file(manifest)) continue;
    const std::string_view kind = implied_target(relative_path(file, folder));
    if (kind.empty()) return {};
    const std::string text = tree.read(manifest).value_or("");
    const std::string key = fmt::format("auto{}{}", kind, kind == "bench" ? "es" : "s");
    return links::read_toml(text, {0, text.size()}).root["package"][key].is_on(true) ? kind : "";
  }
  return {};
}

std::vector<std::string> implied_roots_in(const finder::TreeView& tree, std::string_view package) {
  std::vector<std::string> roots{join_path(package, "src/main.rs"), join_path(package, "build.rs")};
  std::erase_if(roots, [&](const std::string& file) {
    return !std::ranges::binary_search(tree.files(), file);
  });
  for (const auto& [kind, folder] : target_folders) {
    for (const std::string& file : tree.files_under(join_path(package, folder))) {
      if (!implied_target(relative_path(file, package)).empty()) roots.push_back(file);
    }
  }
  return roots;
}

bool is_cargo_manifest(std::string_view path) { return is_named(path, "Cargo.toml"); }

bool Setting::is_path() const {
  if (table.find("metadata") != std::string::npos || table == "features") return false;
  if (table == "package") return is_among(key, "build readme license-file workspace");
  return key == "path" ||
         (table == "workspace" && is_among(key, "members default-members exclude"));
}

std::vector<Setting> settings_in(const syntax::Document& manifest) {
  std::vector<Setting> settings;
  const syntax::Tokens& tokens = manifest.tokens();
  const std::string_view text = manifest.text();
  Setting current;
  for (size_t at = 0; at < tokens.all.size(); ++at) {
    const syntax::Token& token = tokens.all[at];
    if (tokens[at] == "[" && line_begin(text, token.begin) == token.begin) {
      current.table =
          Span{token.begin, std::min(text.find(']', token.begin), text.size())}.of(text);
      std::erase(current.table, '[');
      current.header = token.begin;
    } else if (tokens[at] == "=") {
      const size_t end =
          skip_back_while(text, token.begin, [](char c) { return is_one_of(c, " \t\"'"); });
      current.key =
          Span{skip_back_while(text, end, [](char c) { return is_name_byte(c) || c == '-'; }), end}
              .of(text);
    } else if (const syntax::Region* string = manifest.region_at(token.begin);
               string != nullptr && tokens[at + 1] != "=") {
      settings.push_back({current.table, current.key, string->body, current.header});
    }
  }
  return settings;
}

std::vector<NamedTarget> targets_without_path(const syntax::Document& manifest,
                                              const std::vector<Setting>& settings) {
  std::vector<NamedTarget> targets;
  for (const Setting& name : settings) {
    const auto is_its_path = [&](const Setting& other) {
      return other.header == name.header && other.key == "path";
    };
    const auto* row =
        std::ranges::find(target_folders, name.table, [](const auto& each) { return each.first; });
    if (name.key != "name" || row == std::end(target_folders) ||
        std::ranges::any_of(settings, is_its_path))
      continue;
    const std::string stem = join_path(row->second, name.value.of(manifest.text()));
    targets.push_back({name.value, {stem + ".rs", stem + "/main.rs"}});
    const auto is_same_package = [&](const Setting& other) {
      return other.table == "package" && other.key == "name" &&
             other.value.of(manifest.text()) == name.value.of(manifest.text());
    };
    if (name.table == "bin" && std::ranges::any_of(settings, is_same_package))
      targets.back().places.emplace_back("src/main.rs");
  }
  return targets;
}

}  // namespace rewright::lang::rust
