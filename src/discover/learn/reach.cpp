#include "discover/learn/reach.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "discover/learn/file_kinds.h"
#include "discover/learn/imports.h"
#include "discover/learn/old_files.h"
#include "discover/learn/places.h"
#include "discover/learn/tokens.h"
#include "discover/learn/trial.h"
#include "rewright/git/attributes.h"
#include "rewright/lang/module_system.h"
#include "rewright/text/ascii.h"
#include "rewright/text/encoding.h"
#include "rewright/text/escape.h"
#include "rewright/text/lines.h"
#include "rewright/text/path.h"
#include "rewright/text/word_list.h"
#include "rewright/tree/file_marks.h"

namespace rewright::discover::learning {
namespace {

/// Fewer files may lie in one folder by chance.
constexpr size_t many_files = 8;

void add_once(std::vector<std::string>& globs, const std::string& glob) {
  if (std::ranges::count(globs, glob) == 0) globs.push_back(glob);
}

/// The same for languages that share their modules; null for what is no program.
const void* family_of(const std::string& path) {
  const syntax::Document document(path, "");
  if (!document.has(syntax::feature::quoted_text)) return nullptr;
  const lang::ModuleSystem* system = lang::module_system_of(document);
  return system != nullptr ? static_cast<const void*>(system) : document.language();
}

/// As `example.org/shop` does.
bool starts_with_host(std::string_view path) {
  return is_name_byte(byte_at(path, 0)) && is_one_of('/', path) && path.find('.') < path.find('/');
}

/// The innermost folder that holds all the paths.
std::string_view folder_of_all(const std::set<std::string>& paths) {
  std::string_view folder = parent_path(*paths.begin());
  while (!folder.empty() && !is_within(*paths.rbegin(), folder))
    folder = folder == "/" ? "" : parent_path(folder);
  return folder;
}

bool is_in_one_folder(const std::set<std::string>& paths) {
  return std::ranges::all_of(paths, [&](const std::string& path) {
    return parent_path(path) == parent_path(*paths.begin());
  });
}

/// The top package from which a file imports the name; empty if none, or if that is its own.
std::string package_of(const std::string& name, const std::string& path, std::string_view text) {
  if (text.find(name) == text.npos) return "";
  const std::string module = imports_of(path, text).modules[name];
  const std::string top = module.substr(0, skip_while(module, 0, is_name_byte));
  return is_among(top, "crate self super") ? "" : top;
}

/// The names that a rule for code writes and no example imports. None for a rename.
std::vector<std::string> names_without_import(const LearnedRule& rule,
                                              const std::vector<Excerpt>& excerpts) {
  const RuleExample& example = rule.examples[0];
  const Tokens tokens = tokens_of(example.after);
  std::vector<std::string> names;
  if (!rule.edits_code || tokens.size() == tokens_of(example.before).size()) return names;
  for (const std::string_view token : tokens) {
    if (is_name(token) && has_name(example.after, token) &&
        find_word(example.before, token).empty())
      add_once(names, std::string(token));
  }
  for (const Excerpt& excerpt : excerpts) {
    if (names.empty() || !rule.sources.contains(excerpt.path)) continue;
    for (const auto& statement : imports_of(excerpt.path, excerpt.goal()).statements)
      std::erase(names, statement.second);
  }
  return names;
}

/// What is looked for, in this order, so that each finds what the ones before leave.
enum class Role : uint8_t { new_name, rule, guess, old_name, helper };

/// What one search of the tree finds for a rule.
struct Found {
  std::vector<Place> places;
  std::string has_new_text;  ///< A file that has what the rule writes already, if any.
  /// Where the examples take the name from that it finds, and the files that take it elsewhere.
  std::set<std::string> packages;
  std::set<std::string> namesakes;
  std::set<std::string> strangers;     ///< Files that do not import the name that it replaces.
  std::set<std::string> wrappers;      ///< Files in which it would make a function call itself.
  std::vector<std::string> leftovers;  ///< Where the old name stands after the rules.
  /// Names that it writes without an import, and a file beside its examples that defines one.
  std::vector<std::string> helpers;
  std::string home_of_helper;

  void check_helper(const std::string& path, std::string_view line) {
    const auto is_defined = [&](const std::string& name) { return is_defined_in(line, name); };
    if (!is_blank(byte_at(line, 0)) && std::ranges::any_of(helpers, is_defined))
      home_of_helper = path;
  }

  void check_import(const LearnedRule& rule, const std::string& name, const std::string& path,
                    std::string_view text) {
    if (!places.empty() && places.back().path == path) return;
    if (!rule.imported_name.empty() && !imports_of(path, text).modules.contains(rule.imported_name))
      strangers.insert(path);
    if (packages.empty()) return;
    const std::string package = package_of(name, path, text);
    if (!package.empty() && !packages.contains(package)) namesakes.insert(path);
  }

  void check_callee(const LearnedRule& rule, const syntax::Document& file, std::string_view line,
                    const plan::Finding& finding) {
    const size_t column = line.find(finding.old_text.substr(0, finding.old_text.find('\n')));
    if (rule.edits_code && column != line.npos &&
        would_call_itself(rule, file, line.data() - file.text().data() + column))
      wrappers.emplace(file.path());
  }
};

/// Keeps each rule to the files that its examples speak for.
class Reach {
 public:
  Reach(LearnedTransform& transform, const std::vector<FilePatch>& files,
        const std::vector<Excerpt>& excerpts, const tree::Tree& tree)
      : transform_(transform), tree_(tree), found_(transform.rules.size()) {
    for (const FilePatch& file : files) {
      patches_.insert({{file.path, &file}, {file.moved_from, &file}});
      if (kept_part_of(file.path).empty()) shown_.insert(file.path);
    }
    shows_generated_files_ = std::ranges::any_of(excerpts, [&](const Excerpt& excerpt) {
      return is_generated(excerpt.path, excerpt.text());
    });
    for (size_t index = 0; index < found_.size(); ++index) {
      const LearnedRule& rule = transform.rules[index];
      for (const std::string& source : rule.sources) {
        if (rule.doubt.empty() && kept_part_of(source) == source)
          taught_.emplace(file_name(source));
      }
      searches_.emplace_back(rule.doubt.empty() ? Role::rule : Role::guess, index);
      if (rule.doubt.empty() && !rule.old_name.empty())
        searches_.emplace_back(Role::old_name, index);
      if (rule.doubt.empty()) look_for_helpers(index, excerpts);
      if (!rule.doubt.empty() || rule.new_name.empty()) continue;
      searches_.emplace_back(Role::new_name, index);
      for (const Excerpt& excerpt : excerpts)
        found_[index].packages.insert(
            package_of(rule.pairs[0].first, excerpt.path, excerpt.text()));
      found_[index].packages.erase("");
    }
    std::ranges::sort(searches_);
  }

  LearnedTransform searched() const {
    LearnedTransform all;
    for (const auto& [role, index] : searches_) {
      const LearnedRule& rule = transform_.rules[index];
      if (role == Role::rule || role == Role::guess) {
        all.rules.emplace_back(rule).doubt.clear();
      } else if (role == Role::helper) {
        all.rules.push_back(
            {.kind = LearnedRule::Kind::regex,
             .pairs = {{"\\b(?:" + join(found_[index].helpers, "|") + ")\\b", ""}},
             .only_finds = true,
             .files = {"/" + join_path(escape_glob(folder_of_all(rule.sources)), "*")}});
      } else {
        all.rules.push_back(
            {.pairs = {{role == Role::new_name ? rule.new_name : rule.old_name, ""}},
             .only_finds = true,
             .files = role == Role::old_name ? rule.files : std::vector<std::string>()});
      }
    }
    return all;
  }

  void add(const plan::FileFindings& file, std::string_view bytes) {
    const DecodedText content(bytes);
    const std::vector<std::string_view> lines = split_lines(content.text());
    const syntax::Document document(file.path, content.text());
    const auto patch = patches_.find(file.path);
    if (patch != patches_.end() && is_still_to_edit(*patch->second, bytes)) return;
    std::string_view kept = kept_part_of(file.path);
    if (has_patch_in(kept) || taught_.contains(file_name(kept))) kept = "";
    if (patch != patches_.end() ||
        (kept.empty() && is_generated(file.path, content.text()) && !shows_generated_files_))
      kept = file.path;
    for (const plan::Finding& finding : file.findings) {
      if (finding.rule >= searches_.size() || finding.begin.line > lines.size()) continue;
      const auto [role, index] = searches_[finding.rule];
      Found& found = found_[index];
      if (role == Role::new_name && kept.empty()) found.has_new_text = file.path;
      if (role == Role::old_name && kept.empty())
        found.leftovers.push_back(fmt::format("{}:{}", file.path, finding.begin.line));
      if (role == Role::helper) found.check_helper(file.path, lines[finding.begin.line - 1]);
      if (!finding.new_text) continue;
      if (kept.empty()) {
        found.check_import(transform_.rules[index], finding.old_text, file.path, content.text());
        found.check_callee(transform_.rules[index], document, lines[finding.begin.line - 1],
                           finding);
        found.places.push_back(place_of(file.path, finding, lines, content));
      } else if (transform_.rules[index].doubt.empty()) {
        add_once(transform_.exclude, "/" + escape_glob(kept));
      }
    }
  }

  size_t settle() {
    for (size_t index = 0; index < found_.size(); ++index)
      keep_to_examples(transform_.rules[index], found_[index]);
    // Had the files been picked by lot, each rule would find about as many places for an edit.
    const auto main = std::ranges::max_element(transform_.rules, {}, [](const LearnedRule& rule) {
      return rule.doubt.empty() ? rule.edits : 0;
    });
    const size_t usual = found_[main - transform_.rules.begin()].places.size() / main->edits + 1;
    size_t total = 0;
    for (size_t index = 0; index < found_.size(); ++index) {
      LearnedRule& rule = transform_.rules[index];
      std::vector<Place>& places = found_[index].places;
      if (rule.doubt.empty() && !rule.is_distinctive && rule.edits < 10 &&
          places.size() > 5 * usual * rule.kin)
        rule.doubt = "it finds far more in other files than the main rule does";
      if (rule.doubt.empty()) total += places.size();
      if (const auto& left = found_[index].leftovers; rule.doubt.empty() && !left.empty())
        rule.notes.push_back(
            fmt::format("The old name stays in {} that no rule here finds, as at {}.",
                        counted(left.size(), "place"), left.front()));
      note_places(rule, std::move(places));
    }
    return total;
  }

 private:
  void look_for_helpers(size_t index, const std::vector<Excerpt>& excerpts) {
    const LearnedRule& rule = transform_.rules[index];
    Found& found = found_[index];
    found.helpers = names_without_import(rule, excerpts);
    if (found.helpers.empty()) return;
    searches_.emplace_back(Role::helper, index);
    // The tree may not have the diff's changes yet.
    for (const Excerpt& excerpt : excerpts) {
      if (parent_path(excerpt.path) != folder_of_all(rule.sources)) continue;
      const std::string goal = excerpt.goal();
      for (const std::string_view line : split_lines(goal)) found.check_helper(excerpt.path, line);
    }
  }

  /// What needs no import in the examples needs one outside their file, or their package.
  static void keep_to_helper(LearnedRule& rule, Found& found) {
    const std::string& home = found.home_of_helper;
    const syntax::Document document(home, "");
    if (home.empty() || found.places.empty() || !is_in_one_folder(rule.sources)) return;
    if (document.is_in("go") || document.is_in("java")) {
      rule.files = {"*" + std::string(extension(home))};
      keep_to_folder(rule, found.places, SIZE_MAX, false);
    } else if (rule.sources == std::set{home} && !document.has(syntax::feature::includes)) {
      rule.doubt = "other files would have to import what it writes from " + home;
    }
  }

  void keep_to_examples(LearnedRule& rule, Found& found) const {
    if (!found.has_new_text.empty()) {
      // Two names that live side by side are two things, so the old one may stay in use.
      rule.is_distinctive = false;
      if (rule.edits == 1)
        rule.doubt = found.has_new_text + " has the new name already, so it may be another thing";
    }
    if (!found.namesakes.empty()) {
      rule.is_distinctive = false;
      rule.notes.push_back(
          fmt::format("The name means two things: {} imports it from another package.",
                      *found.namesakes.begin()));
    }
    std::vector<Place>& places = found.places;
    const size_t all = places.size();
    leave_other_languages(rule, places);
    leave_other_parts(rule, places);
    const size_t most = std::max(rule.edits * 5, rule.kin * rule.kin / 5);
    if (rule.doubt.empty() && rule.is_bare && places.size() > most) {
      // A word may yet mean one thing in the folder of its examples.
      if (rule.sources.size() < 2 || !is_one_of('/', folder_of_all(rule.sources)) ||
          !keep_to_folder(rule, places, most, true))
        rule.doubt = "the word is common in other files, and may mean something else there";
    } else if (rule.is_relative) {
      keep_to_folder(rule, places, SIZE_MAX, !is_in_one_folder(rule.sources));
    }
    keep_to_helper(rule, found);
    for (const std::string& path : found.wrappers)
      rule.notes.push_back(fmt::format("In {} it would make a function call itself.", path));
    if (!found.strangers.empty())
      rule.notes.push_back(fmt::format("It leaves the files that do not import {}, such as {}.",
                                       rule.imported_name, *found.strangers.begin()));
    found.namesakes.merge(found.strangers);
    found.namesakes.merge(found.wrappers);
    for (const std::string& path : found.namesakes) {
      if (std::erase_if(places, [&](const Place& place) { return place.path == path; }) > 0)
        rule.exclude.push_back("/" + escape_glob(path));
    }
    if (places.size() < all)
      rule.notes.push_back(fmt::format("It leaves {} in files unlike those of its examples.",
                                       counted(all - places.size(), "place")));
  }

  /// False where its examples lie all over the tree.
  static bool keep_to_folder(LearnedRule& rule, std::vector<Place>& places, size_t most,
                             bool with_subfolders) {
    const std::string_view home = folder_of_all(rule.sources);
    const auto is_away = [&](const Place& place) {
      return with_subfolders ? !is_within(place.path, home) : parent_path(place.path) != home;
    };
    if ((home.empty() && with_subfolders) ||
        places.size() - std::ranges::count_if(places, is_away) > most)
      return false;
    if (rule.files.empty()) rule.files = {"*"};
    const std::string start = "/" + join_path(escape_glob(home), with_subfolders ? "**" : "");
    for (std::string& glob : rule.files) {
      if (!glob.starts_with('/')) glob = join_path(start, glob);
    }
    std::erase_if(places, is_away);
    return true;
  }

  /// Leaves the programs in a language unlike those that the rule comes from. Only a new name is
  /// followed from programs into pages and data.
  static void leave_other_languages(LearnedRule& rule, std::vector<Place>& places) {
    std::set<const void*> known;
    for (const std::string& source : rule.sources) known.insert(family_of(source));
    if (rule.is_distinctive || rule.new_name.empty()) known.insert(nullptr);
    if (rule.kind == LearnedRule::Kind::url || starts_with_host(rule.new_name) ||
        known == std::set<const void*>{nullptr})
      return;
    std::erase_if(places, [&](const Place& place) {
      const std::string_view type = extension(place.path);
      const bool is_left = !type.empty() && !known.contains(family_of(place.path));
      if (is_left) add_once(rule.exclude, "*" + escape_glob(type));
      return is_left;
    });
  }

  bool is_generated(const std::string& path, std::string_view text) const {
    return tree_.attributes(path).is_generated.value_or(tree::has_generated_header(text) ||
                                                        looks_generated(text));
  }

  bool has_patch_in(std::string_view folder) const {
    return std::ranges::any_of(patches_,
                               [&](const auto& one) { return is_within(one.first, folder); });
  }

  /// Where the diff keeps to a part of the tree, leaves the outermost folders outside it. What
  /// names one thing means the same everywhere.
  void leave_other_parts(LearnedRule& rule, std::vector<Place>& places) const {
    if (rule.is_distinctive || shown_.empty()) return;
    const bool is_all_tests = shown_.size() >= 3 && std::ranges::all_of(shown_, is_for_tests);
    const std::set<std::string>& files = rule.sources.size() >= many_files ? rule.sources : shown_;
    const std::string_view top = folder_of_all(files).substr(0, files.begin()->find('/'));
    const bool is_all_in_one = files.size() >= many_files && !top.empty();
    std::set<std::string> left;
    for (const Place& place : places) {
      const std::string_view path = place.path;
      const bool is_away =
          (is_all_in_one && !is_within(path, top)) || (is_all_tests && !is_for_tests(path));
      for (size_t end = 0; (end = path.find('/', end + 1)) != path.npos;) {
        const std::string_view folder = path.substr(0, end);
        if (has_patch_in(folder) || !(is_away || (rule.is_bare && is_package(folder)))) continue;
        left.emplace(folder);
        break;
      }
    }
    for (const std::string& folder : left) {
      add_once(rule.exclude, "/" + escape_glob(folder) + "/");
      std::erase_if(places, [&](const Place& place) { return is_within(place.path, folder); });
    }
  }

  bool is_package(std::string_view folder) const {
    return std::ranges::any_of(
        std::array{"Cargo.toml", "go.mod", "package.json", "pom.xml", "pyproject.toml"},
        [&](const char* name) { return tree_.kind(join_path(folder, name)) == tree::Kind::file; });
  }

  LearnedTransform& transform_;
  const tree::Tree& tree_;
  bool shows_generated_files_ = false;
  std::map<std::string_view, const FilePatch*> patches_;  ///< The first of each file.
  std::set<std::string> shown_;                           ///< Their paths, but for changelogs.
  std::vector<std::pair<Role, size_t>> searches_;         ///< Each with the index of its rule.
  std::set<std::string, std::less<>> taught_;  ///< The names of changelogs that hold examples.
  std::vector<Found> found_;
};

}  // namespace

size_t note_reach(LearnedTransform& transform, const std::vector<FilePatch>& files,
                  const std::vector<Excerpt>& excerpts, const tree::Tree& tree,
                  const plan::Options& options) {
  if (transform.rules.empty()) return 0;
  Reach reach(transform, files, excerpts, tree);
  const plan::Plan plan = plan::make_plan(program_of(reach.searched()), tree, options);
  if (!plan.errors.empty()) {
    transform.rules[0].notes.push_back("The other files could not be searched: " + plan.errors[0]);
    return 0;
  }
  const std::unique_ptr<tree::Reader> reader = tree.reader();
  for (const plan::FileFindings& file : plan.findings)
    reach.add(file, reader->read(file.path, options.max_file_size).bytes);
  const size_t total = reach.settle();
  std::erase_if(transform.rules,
                [](const LearnedRule& rule) { return rule.is_looser && rule.notes.empty(); });
  return total;
}

}  // namespace rewright::discover::learning
