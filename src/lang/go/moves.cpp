#include "lang/go/moves.h"

#include <fmt/format.h>

#include <algorithm>

#include "lang/go/directives.h"
#include "lang/go/import_block.h"
#include "lang/go/names.h"
#include "lang/go/packages.h"
#include "rewright/links/mentions.h"
#include "rewright/match/literal_set.h"
#include "rewright/text/ascii.h"
#include "rewright/text/escape.h"
#include "rewright/text/path.h"
#include "rewright/text/span_list.h"
#include "rewright/text/word_list.h"

namespace rewright::lang::go {
namespace {

using finder::Code;

struct PackageMove {
  std::string new_path;
  std::string old_name;
  std::string new_name;
};

/// The end of a file's name, if that limits when it is built: `_test`, `_linux`, `_linux_amd64`.
std::string constraint_of(std::string_view path) {
  const std::string_view name = file_name(path);
  if (is_one_of(byte_at(name, 0), "_.") || !is_source(path)) return "never";
  const std::vector<std::string_view> words = split(name.substr(0, name.find('.')), '_');
  std::string constraint;
  for (size_t index = words.size() - 1;
       index > 0 && word_list("go_constraints").contains(words[index]); --index)
    constraint.append(words[index]).append(" ");
  return constraint;
}

bool is_manifest(std::string_view path) {
  return is_named(path, "go.mod") || is_named(path, "go.work");
}

class PackageMoves final : public MoveFollower {
 public:
  PackageMoves(const finder::TreeView& tree, finder::TreeWork& work)
      : tree_(tree),
        moves_(work.moves),
        moved_(moved_files(tree, moves_)),
        old_tree_(tree),
        new_tree_(old_tree_, moves_),
        before_(old_tree_),
        after_(new_tree_) {
    std::set<std::string_view> folders;
    for (const std::string_view file : moved_) {
      if (is_source(file)) folders.insert(parent_path(file));
      check_companion(file, work);
    }
    for (const std::string_view folder : folders) add_package(folder, work);
    for (const finder::Move& move : moves_.moves()) {
      const std::string path = before_.import_path_of(move.from);
      const auto inner = folders.lower_bound(move.from + '/');
      if (inner != folders.end() && is_within(*inner, move.from) && !path.empty())
        packages_.insert({path, {after_.import_path_of(move.to)}});
    }
    std::erase_if(packages_, [](const auto& entry) {
      return entry.second.new_path.empty() || entry.second.new_path == entry.first;
    });
    std::vector<match::Literal> literals;
    for (const auto& entry : packages_) literals.push_back({entry.first});
    if (!literals.empty()) paths_.emplace(std::move(literals));
  }

  match::Needles needles() const override {
    match::Needles needles;
    for (const auto& entry : packages_) needles.add(entry.first);
    needles.add("//go:embed");
    needles.add("//go:generate");
    return needles;
  }

  bool always_reads(std::string_view path) const override { return is_manifest(path); }

  void follow(const syntax::Document& document, Repairs& repairs) const override {
    if (is_manifest(document.path())) return mend_manifest(document, moves_, repairs);
    std::vector<Edit> mentions = mentions_in(document.text());
    if (!document.path().ends_with(".go") || !document.is_in("go")) {
      std::set<std::string_view> seen;
      for (Edit& edit : mentions) {
        const std::string_view path = edit.span.of(document.text());
        if (seen.insert(path).second) mend_samples(document, packages_.find(path)->second, repairs);
        repairs.mend(edit.span, std::move(edit.text));
      }
      return;
    }
    mend_embeds(document, moves_, moved_, repairs);
    mend_generators(document, moves_, old_tree_, repairs);
    if (moves_.find(document.path()) != nullptr || !mentions.empty() ||
        may_import_what_moves(document.text()))
      mend_source(document, std::move(mentions), repairs);
  }

 private:
  /// Nothing but a comment or a `)` follows an import's path in its statement.
  bool may_import_what_moves(std::string_view text) const {
    return paths_ && std::ranges::any_of(paths_->find_all(text), [&](const auto& found) {
             const size_t quote = text.find_first_of("\"`\n", found.span.end);
             if (quote == text.npos || text[quote] == '\n') return false;
             const size_t next = skip_while(text, quote + 1, is_blank);
             return next == text.size() || is_one_of(text[next], "\r\n;)/");
           });
  }

  /// Assembly and C are compiled with the package in whose folder they lie.
  void check_companion(std::string_view file, finder::TreeWork& work) const {
    if (!is_among(extension(file), ".s .c .h .cc .syso") && file_name(file) != "go.mod") return;
    const std::vector<std::string_view> sources = sources_in(tree_, parent_path(file));
    const std::string new_file = moves_.destination_of(file);
    const bool is_module = file_name(file) == "go.mod";
    const std::string beside =
        sources.empty() ? std::string(file) + ".go" : std::string(sources[0]);
    if ((is_module || (!sources.empty() && is_source(beside))) &&
        parent_path(moves_.destination_of(beside)) != parent_path(new_file)) {
      work.findings.push_back({std::string(file),
                               is_module ? "it leaves its module's packages behind"
                                         : "it leaves the Go package that it is built with",
                               Code::broken_import});
    }
  }

  /// Other folders with the same import path.
  void report_twins(std::string_view folder, const std::string& new_folder,
                    const std::string& manifest, finder::TreeWork& work) const {
    const std::string path = before_.import_path_of(folder);
    const std::string new_path = after_.import_path_of(new_folder);
    for (const std::string& twin : before_.folders_of(path)) {
      if (twin == folder || sources_in(tree_, twin).empty() || new_path == path ||
          after_.import_path_of(moves_.destination_of(twin)) == new_path)
        continue;
      work.findings.push_back(
          {manifest,
           fmt::format("{} is both {} and {}, and the importers of both follow; check them",
                       in_quotes(path), folder, twin),
           Code::broken_import});
    }
  }

  void add_package(std::string_view folder, finder::TreeWork& work) {
    const auto report = [&](std::string_view file, std::string message) {
      work.findings.push_back({std::string(file), std::move(message), Code::broken_import});
    };
    const std::vector<std::string_view> files = sources_in(tree_, folder);
    const auto folder_after = [&](std::string_view file) {
      return std::string(parent_path(moves_.destination_of(file)));
    };
    const std::string new_folder = folder_after(files[0]);
    const bool is_whole = std::ranges::all_of(
        files, [&](std::string_view file) { return folder_after(file) == new_folder; });
    const std::string name = package_name_in(tree_, folder);
    for (const std::string_view file : files) {
      if (constraint_of(file) != constraint_of(moves_.destination_of(file)))
        report(file, "its new name changes when the go command builds it");
      if (!is_whole && folder_after(file) != moves_.destination_of(folder)) {
        report(file, fmt::format("it leaves the package {}, so its `package` clause and the names "
                                 "that it shares with the rest must be settled by hand",
                                 in_quotes(name)));
      }
    }
    if (!is_whole || new_folder == folder) return;
    const auto stays = [&](std::string_view file) { return folder_after(file) == new_folder; };
    if (!arrivals_.insert(new_folder).second ||
        std::ranges::any_of(sources_in(tree_, new_folder), stays))
      return report(files[0], fmt::format("{} has a package already; merge the two by hand",
                                          new_folder.empty() ? "the root" : new_folder));
    const Modules::Module* module = before_.module_of(folder);
    const Modules::Module* new_module = after_.module_of(new_folder);
    if (module == nullptr || !module->is_named) {
      if (name != "main")
        report(module == nullptr ? std::string(files[0]) : join_path(module->folder, "go.mod"),
               "no go.mod names this package's module, so its importers are not followed");
      return;
    }
    if (new_module == nullptr || new_module->path != module->path) {
      report(files[0],
             fmt::format("its package leaves the module {}; check what each go.mod requires",
                         in_quotes(module->path)));
    }
    const std::string path = before_.import_path_of(folder);
    report_twins(folder, new_folder, join_path(module->folder, "go.mod"), work);
    PackageMove move{after_.import_path_of(new_folder), name, name};
    const std::string wanted = is_version(name) && is_version(file_name(move.new_path))
                                   ? std::string(file_name(move.new_path))
                                   : usual_name(move.new_path);
    const bool is_named_for_folder =
        (name == usual_name(path) || name == file_name(path)) && name != "main";
    if (is_named_for_folder && is_identifier(wanted) && !is_among(wanted, "main init") &&
        !wanted.ends_with("_test") && move.new_path.find(wanted + "-") == std::string::npos) {
      move.new_name = wanted;
    }
    if (!links::is_plain_path(move.new_path))
      return report(files[0], fmt::format("{} cannot be an import path; choose a plainer name",
                                          in_quotes(move.new_path)));
    packages_[path] = std::move(move);
  }

  /// An import path with a host means its package in any text, as in `-X
  /// example.org/shop/tax.Rate`.
  std::vector<Edit> mentions_in(std::string_view text) const {
    std::vector<Edit> edits;
    if (!paths_) return edits;
    const auto is_in_name = [](char c) { return is_name_byte(c) || c == '-'; };
    for (const auto& found : paths_->find_all(text)) {
      const std::string_view path = found.span.of(text);
      const std::string_view rest = text.substr(found.span.end);
      const char lead = byte_at(text, found.span.begin - 1);
      if (path.find('.') > path.find('/') || is_in_name(lead) || is_one_of(lead, "./") ||
          is_in_name(byte_at(rest, 0)) || (rest.starts_with('/') && !rest.starts_with("/...")) ||
          (!edits.empty() && edits.back().span.end > found.span.begin)) {
        continue;
      }
      edits.push_back({found.span, packages_.find(path)->second.new_path});
    }
    return edits;
  }

  /// The qualifiers in the samples of a page that has the package's path.
  static void mend_samples(const syntax::Document& page, const PackageMove& move,
                           Repairs& repairs) {
    const std::string_view text = page.text();
    if (move.new_name == move.old_name) return;
    for (const Span word : find_word(text, move.old_name)) {
      if (byte_at(text, word.end) == '.' && is_upper(byte_at(text, word.end + 1)) &&
          !is_one_of(byte_at(text, word.begin - 1), "./-") && page.sample_at(word.begin) != nullptr)
        repairs.mend(word, move.new_name);
    }
  }

  void mend_source(const syntax::Document& source, std::vector<Edit> edits,
                   Repairs& repairs) const {
    ImportEditor editor(source);
    const FileImports& imports = editor.imports();
    std::erase_if(edits, [&](const Edit& edit) {
      return find_overlapping(imports.items(), edit.span, &Imported::span) != nullptr;
    });
    const std::string own_path = before_.import_path_of(parent_path(source.path()));
    const std::string new_own_path =
        after_.import_path_of(parent_path(moves_.destination_of(source.path())));
    if (const auto own = packages_.find(own_path); own != packages_.end())
      rename_clause(source, own->second, edits);
    std::set<std::string> new_paths;
    std::set<std::string> new_names;
    for (const Imported& item : imports.items()) {
      repairs.intact.push_back(item.span);
      const auto move = packages_.find(item.module);
      const std::string& new_path = move != packages_.end() ? move->second.new_path : item.module;
      if (is_source(source.path()) && may_import(own_path, item.module) &&
          !may_import(new_own_path, new_path)) {
        repairs.report(item.span, fmt::format("{} is internal, and {} may not import it",
                                              in_quotes(new_path), in_quotes(new_own_path)));
      }
      if (move == packages_.end()) continue;
      new_paths.insert(new_path);
      rename_qualifiers(source, imports, item, move->second, new_names, edits);
      edits.push_back({{item.span.end - 1 - item.module.size(), item.span.end - 1}, new_path});
    }
    editor.change(sorted_edits(std::move(edits)));
    if (!new_paths.empty()) tidy_imports(editor, new_paths);
    for (const Edit& edit : editor.changes()) repairs.mend(edit.span, edit.text);
  }

  static void rename_clause(const syntax::Document& source, const PackageMove& move,
                            std::vector<Edit>& edits) {
    const std::string_view text = source.text();
    const Span clause = package_clause(source);
    if (move.new_name == move.old_name ||
        (clause.of(text) != move.old_name && clause.of(text) != move.old_name + "_test"))
      return;
    edits.push_back({{clause.begin, clause.begin + move.old_name.size()}, move.new_name});
    for (const Span doc : find_word(text.substr(0, clause.begin), "Package " + move.old_name))
      edits.push_back({{doc.end - move.old_name.size(), doc.end}, move.new_name});
  }

  /// Where the new name is taken, the old one stays as an alias.
  void rename_qualifiers(const syntax::Document& source, const FileImports& imports,
                         const Imported& item, const PackageMove& move,
                         std::set<std::string>& new_names, std::vector<Edit>& edits) const {
    if (item.has_alias || move.new_name == move.old_name) return;
    const std::vector<Span> uses = qualifiers_of(imports, item, move.old_name);
    const Imported wanted{.module = move.new_path, .local = move.new_name};
    const auto is_taken_at = [&](Span use) {
      return imports.state_of(wanted, use.begin).kind == NameState::Kind::taken;
    };
    if (!new_names.insert(move.new_name).second || std::ranges::any_of(uses, is_taken_at) ||
        package_declares(tree_, parent_path(source.path()),
                         package_clause(source).of(source.text()), move.new_name)) {
      edits.push_back({{item.span.begin, item.span.begin}, move.old_name + " "});
      return;
    }
    for (const Span use : uses) edits.push_back({use, move.new_name});
    for (const Span link : find_word(source.text(), move.old_name)) {
      const syntax::Region* region = source.region_at(link.begin);
      if (region != nullptr && region->is_comment() &&
          byte_at(source.text(), link.begin - 1) == '[' && byte_at(source.text(), link.end) == '.')
        edits.push_back({link, move.new_name});
    }
  }

  const finder::TreeView& tree_;
  finder::MoveMap moves_;
  std::vector<std::string_view> moved_;
  PresentTree old_tree_;
  MovedTree new_tree_;
  Modules before_;
  Modules after_;
  std::map<std::string, PackageMove, std::less<>> packages_;  ///< By old import path.
  std::set<std::string> arrivals_;
  std::optional<match::LiteralSet> paths_;
};

}  // namespace

std::unique_ptr<MoveFollower> follow_package_moves(const finder::TreeView& tree,
                                                   finder::TreeWork& work) {
  const auto is_go = [](std::string_view path) {
    return path.ends_with(".go") || path.ends_with("go.work");
  };
  if (std::ranges::none_of(tree.files(), is_go)) return nullptr;
  return std::make_unique<PackageMoves>(tree, work);
}

}  // namespace rewright::lang::go
