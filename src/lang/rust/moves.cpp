#include "lang/rust/moves.h"

#include <fmt/core.h>

#include <algorithm>

#include "lang/moves/moved_tree.h"
#include "lang/rust/manifests.h"
#include "lang/rust/path_repair.h"
#include "rewright/syntax/tokens.h"
#include "rewright/text/escape.h"
#include "rewright/text/path.h"
#include "rewright/text/word_list.h"

namespace rewright::lang::rust {
namespace {

bool is_cargo_manifest(std::string_view path) { return file_name(path) == "Cargo.toml"; }

class CrateMoves final : public MoveFollower {
 public:
  CrateMoves(const finder::TreeView& tree, finder::TreeWork& work) : moves_(work.moves) {
    const auto is_rust = [](std::string_view path) { return path.ends_with(".rs"); };
    if (std::ranges::none_of(moved_files(tree, moves_), is_rust)) return;
    crates_ = std::make_unique<Crates>(tree);
    places_ = std::make_unique<NewPlaces>(*crates_, moves_, tree, work);
    for (const Module* module : places_->changed()) {
      names_.insert(module->name);
      parents_.insert(places_->parent_of(*module)->file);
    }
  }

  match::Needles needles() const override {
    match::Needles needles;
    for (const std::string& name : names_) needles.add(name);
    for (const finder::Move& move : moves_.moves()) needles.add(file_name(move.from));
    return needles;
  }

  bool always_reads(std::string_view path) const override {
    return is_cargo_manifest(path) || parents_.contains(path);
  }

  void follow(const syntax::Document& document, Repairs& repairs) const override {
    if (is_cargo_manifest(document.path())) {
      for (const Setting& setting : settings_in(document)) {
        if (setting.is_path()) mend_path(document, setting.value, repairs);
      }
    }
    if (!document.path().ends_with(".rs") || !document.is_in("rust")) return;
    const syntax::Tokens& tokens = document.tokens();
    for (size_t at = 3; at < tokens.all.size(); ++at) {
      const bool is_included =
          is_among(tokens[at - 3], "include include_str include_bytes") && tokens[at - 2] == "!";
      const bool is_attribute =
          tokens[at - 2] == "path" && tokens[at - 1] == "=" && tokens[at - 3] == "[";
      const syntax::Region* string =
          is_included || is_attribute ? document.region_at(tokens.all[at].begin) : nullptr;
      if (string != nullptr) mend_path(document, string->body, repairs);
    }
    const Module* top = names_.empty() ? nullptr : crates_->module_of(document.path());
    if (top != nullptr) repair_paths(document, *top, *crates_, *places_, repairs);
  }

 private:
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

  finder::MoveMap moves_;
  std::unique_ptr<Crates> crates_;  ///< Null unless a Rust file moves.
  std::unique_ptr<NewPlaces> places_;
  std::set<std::string> names_;  ///< Of the modules that change.
  std::set<std::string, std::less<>> parents_;
};

}  // namespace

std::unique_ptr<MoveFollower> follow_crate_moves(const finder::TreeView& tree,
                                                 finder::TreeWork& work) {
  const auto is_rust = [](std::string_view path) { return path.ends_with(".rs"); };
  if (std::ranges::none_of(tree.files(), is_rust)) return nullptr;
  return std::make_unique<CrateMoves>(tree, work);
}

}  // namespace rewright::lang::rust
