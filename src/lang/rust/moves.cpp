#include "lang/rust/moves.h"

#include <fmt/format.h>

#include <algorithm>

#include "lang/moves/moved_tree.h"
#include "lang/rust/manifests.h"
#include "lang/rust/path_repair.h"
#include "rewright/links/config.h"
#include "rewright/syntax/tokens.h"
#include "rewright/text/ascii.h"
#include "rewright/text/escape.h"
#include "rewright/text/lines.h"
#include "rewright/text/path.h"
#include "rewright/text/word_list.h"

namespace rewright::lang::rust {
namespace {

/// Whether a place in code lies between a `use` and its `;`. It needs no tokens.
bool is_in_use(const syntax::Document& file, size_t place) {
  const std::string_view text = file.text();
  while (place-- > 0) {
    const bool is_keyword = text.substr(place, 3) == "use" &&
                            !is_name_byte(byte_at(text, place - 1)) &&
                            !is_name_byte(byte_at(text, place + 3));
    if ((is_keyword || text[place] == ';') && file.region_at(place) == nullptr) return is_keyword;
  }
  return false;
}

class CrateMoves final : public MoveFollower {
 public:
  CrateMoves(const finder::TreeView& tree, finder::TreeWork& work)
      : files_(tree), moves_(work.moves) {
    const auto is_rust = [](std::string_view path) { return path.ends_with(".rs"); };
    if (std::ranges::none_of(moved_files(tree, moves_), is_rust)) return;
    crates_ = std::make_unique<Crates>(tree);
    places_ = std::make_unique<NewPlaces>(*crates_, moves_, tree, work);
    find_strays(tree);
    std::set<const Module*> roots;
    for (const auto& [name, module] : places_->changed()) {
      parents_.insert(places_->parent_of(*module)->file);
      if (roots.insert(&module->root()).second) report_namesake(module->root(), work);
    }
  }

  match::Needles needles() const override {
    match::Needles needles;
    if (places_) {
      for (const std::string& name : places_->old_names()) needles.add(name);
      for (const auto& [name, module] : places_->changed()) needles.add(name + "::");
    }
    for (const auto& [name, file] : strays_) {
      needles.add("mod " + name);
      needles.add("mod r#" + name);
    }
    for (const finder::Move& move : moves_.moves()) needles.add(file_name(move.from));
    return needles;
  }

  bool always_reads(std::string_view path) const override {
    return is_cargo_manifest(path) || parents_.contains(path);
  }

  void follow(const syntax::Document& document, Repairs& repairs) const override {
    if (is_cargo_manifest(document.path())) {
      const std::vector<Setting> settings = settings_in(document);
      for (const Setting& setting : settings) {
        if (setting.is_path()) mend_path(document, setting.value, repairs);
      }
      if (crates_) add_target_paths(document, settings, repairs);
      if (!may_concern(document, moves_)) return;
      if (const std::optional<size_t> error = links::read_config(document).error)
        repairs.report({*error, *error},
                       "it does not parse here, so its crates and paths may not all be followed",
                       finder::Code::unparsed);
    }
    if (!document.path().ends_with(".rs") || !document.is_in("rust")) return;
    const std::string_view text = document.text();
    if (find_text(text, "include!") != text.npos || find_text(text, "include_") != text.npos ||
        find_text(text, "[path") != text.npos || find_text(text, " path = \"") != text.npos ||
        find_text(text, "path=\"") != text.npos)
      mend_files(document, repairs);
    report_strays(document, repairs);
    if (may_name_modules(document))
      repair_paths(document, crates_->module_of(document), *crates_, *places_, repairs);
  }

 private:
  /// What lies deeper in a folder that moves keeps its name and its parent.
  void find_strays(const finder::TreeView& tree) {
    std::set<std::string_view> reached;
    for (const Module& module : crates_->modules()) reached.insert(module.file);
    for (const std::string_view file : moved_files(tree, moves_)) {
      if (!file.ends_with(".rs") || reached.contains(file)) continue;
      const std::string own = folder_below(file);
      const std::string& source = moves_.find(file)->from;
      if ((source == file || source == own) && folder_below(moves_.destination_of(file)) != own)
        strays_.emplace(file_name(own), file);
    }
  }

  void report_strays(const syntax::Document& document, Repairs& repairs) const {
    for (const auto& [name, file] : strays_) {
      if (!is_within(file, parent_path(document.path()))) continue;
      std::vector<Span> lines = find_word(document.text(), "mod " + name);
      std::ranges::copy(find_word(document.text(), "mod r#" + name), std::back_inserter(lines));
      for (const Span line : lines) {
        if (byte_at(document.text(), line.end) != ';' || document.region_at(line.begin) != nullptr)
          continue;
        const auto& children = Crates::module_at(crates_->module_of(document), line.begin).children;
        if (const auto child = children.find(name);
            child == children.end() || child->second->file == file)
          repairs.report(line,
                         fmt::format("this may declare {}, but no plain `mod`s lead there from a "
                                     "crate's root; mend it and the paths to it by hand",
                                     file));
      }
    }
  }

  /// Most files with a module's name have it as a plain word.
  bool may_name_modules(const syntax::Document& document) const {
    if (!places_ || places_->old_names().empty()) return false;
    if (moves_.find(document.path()) != nullptr || parents_.contains(document.path())) return true;
    const std::string_view text = document.text();
    const auto is_in_path = [&](Span word) {
      const std::string_view before = trim_right(text.substr(0, word.begin));
      const std::string_view after = trim_left(text.substr(word.end));
      if (before.ends_with("::") || after.starts_with("::") || before.ends_with("mod") ||
          before.ends_with("with = \""))
        return true;
      if (document.region_at(word.begin) == nullptr) return is_in_use(document, word.begin);
      return before.ends_with('[') || before.ends_with("[`") || before.ends_with('@') ||
             before.ends_with("](") || before.ends_with("]:");
    };
    const auto may_clash = [&](const auto& entry) {
      return find_text(text, entry.first + "::") != text.npos &&
             find_text(text, "::*") != text.npos;
    };
    return std::ranges::any_of(places_->changed(), may_clash) ||
           std::ranges::any_of(places_->old_names(), [&](const std::string& name) {
             return std::ranges::any_of(find_word(text, name), is_in_path);
           });
  }

  void mend_files(const syntax::Document& document, Repairs& repairs) const {
    const syntax::Tokens& tokens = document.tokens();
    for (size_t at = 3; at < tokens.all.size(); ++at) {
      const bool is_included =
          is_among(tokens[at - 3], "include include_str include_bytes") && tokens[at - 2] == "!";
      const bool is_attribute = is_path_attribute(tokens, at);
      const syntax::Region* string =
          is_included || is_attribute ? document.region_at(tokens.all[at].begin) : nullptr;
      if (string == nullptr) continue;
      const Module* scope =
          is_attribute && crates_
              ? &Crates::module_at(crates_->module_of(document), string->body.begin)
              : nullptr;
      if (scope != nullptr && scope->is_inline()) {
        check_inline_path(*scope, document, string->body, repairs);
      } else {
        mend_path(document, string->body, repairs);
      }
    }
  }

  /// There it starts at a folder that is named for the module, and that may be gone afterwards.
  void check_inline_path(const Module& scope, const syntax::Document& document, Span span,
                         Repairs& repairs) const {
    const std::string_view written = span.of(document.text());
    const std::string file = moves_.destination_of(resolve_path(scope.folder, written));
    if (resolve_path(places_->folder_after(scope), written) == file)
      return repairs.intact.push_back(span);
    repairs.report(span, fmt::format("{} must now lead to {}, from the folder of the module {}",
                                     in_quotes(written), file, in_quotes(scope.name)));
  }

  void report_namesake(const Module& root, finder::TreeWork& work) const {
    for (const Module* library : crates_->libraries_named(root.name)) {
      if (library == &root) continue;
      work.findings.push_back(
          {root.file,
           fmt::format("the crate of {} is called {} too, so its users are taken to mean the "
                       "nearer one; check them",
                       library->file, in_quotes(root.name)),
           finder::Code::uncertain});
      return;
    }
  }

  /// A target keeps its name, which commands and scripts know it by.
  void add_target_paths(const syntax::Document& manifest, const std::vector<Setting>& settings,
                        Repairs& repairs) const {
    const std::string_view folder = parent_path(manifest.path());
    const std::string new_folder(parent_path(moves_.destination_of(manifest.path())));
    for (const NamedTarget& target : targets_without_path(manifest, settings)) {
      const auto place = std::ranges::find_if(target.places, [&](const std::string& each) {
        return files_.is_file(join_path(folder, each));
      });
      if (place == target.places.end()) continue;
      const std::string way =
          relative_path(moves_.destination_of(join_path(folder, *place)), new_folder);
      repairs.intact.push_back(target.name);
      if (std::ranges::count(target.places, way) > 0) continue;
      const size_t end = line_end(manifest.text(), target.name.end);
      const std::string_view line =
          line_around(manifest.text(), target.name.end).of(manifest.text());
      repairs.mend({end, end},
                   fmt::format("\n{}path = {}", line.substr(0, skip_while(line, 0, is_blank)),
                               json_string(way)));
    }
  }

  /// One that starts at the file's folder. It may end in a pattern.
  void mend_path(const syntax::Document& document, Span span, Repairs& repairs) const {
    const std::string_view written = span.of(document.text());
    const std::string_view literal = literal_part(written);
    const std::string folder(parent_path(moves_.destination_of(document.path())));
    const std::string place =
        moves_.destination_of(resolve_path(parent_path(document.path()), literal));
    if (written.starts_with('/') || resolve_path(folder, literal) == place)
      return repairs.intact.push_back(span);
    std::string way = relative_path(place, folder);
    if (way.empty()) way = ".";
    if (literal.starts_with("./") && !way.starts_with('.')) way.insert(0, "./");
    if (literal.empty() || literal.ends_with('/')) way += '/';
    if (way.find_first_of("\"'\\\n") == way.npos)
      return repairs.mend(span, way.append(written.substr(literal.size())));
    repairs.report(
        span, fmt::format("{} must become {}, which cannot be written here; choose a plainer name",
                          in_quotes(written), in_quotes(way)));
  }

  PresentTree files_;
  finder::MoveMap moves_;
  std::unique_ptr<Crates> crates_;  ///< Null unless a Rust file moves.
  std::unique_ptr<NewPlaces> places_;
  std::set<std::string, std::less<>> parents_;
  /// Files that move and are in no known crate, by the names that they would have as modules.
  std::multimap<std::string, std::string> strays_;
};

}  // namespace

std::unique_ptr<MoveFollower> follow_crate_moves(const finder::TreeView& tree,
                                                 finder::TreeWork& work) {
  const auto is_rust = [](std::string_view path) { return path.ends_with(".rs"); };
  if (std::ranges::none_of(tree.files(), is_rust)) return nullptr;
  return std::make_unique<CrateMoves>(tree, work);
}

}  // namespace rewright::lang::rust
