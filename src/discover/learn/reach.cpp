#include "discover/learn/reach.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "discover/learn/file_kinds.h"
#include "discover/learn/old_files.h"
#include "discover/learn/trial.h"
#include "rewright/git/attributes.h"
#include "rewright/lang/module_system.h"
#include "rewright/text/ascii.h"
#include "rewright/text/encoding.h"
#include "rewright/text/escape.h"
#include "rewright/text/lines.h"
#include "rewright/text/path.h"
#include "rewright/tree/file_marks.h"

namespace rewright::discover::learning {
namespace {

/// What makes a place like or unlike others, the most telling first: its type of file, the
/// characters on its two sides, and its folder.
using Traits = std::array<std::string, 4>;

Traits traits_of(std::string_view path, std::string_view line, std::string_view match) {
  const size_t at = line.find(match.substr(0, match.find('\n')));
  const auto side = [&](size_t offset) {
    const char next = at == line.npos ? '\0' : byte_at(line, offset);
    return std::string{is_name_byte(next) ? 'a' : next == '\0' || is_space(next) ? ' ' : next};
  };
  return {std::string(extension(path)), side(at - 1), side(at + match.size()),
          std::string(parent_path(path))};
}

struct Place {
  std::string where;
  std::string line;
  Traits traits;
};

/// The places that have most traits which no edited place has, each unlike the one before.
void note_odd_places(LearnedRule& rule, std::vector<Place> places) {
  std::vector<Traits> usual;
  for (const RuleExample& example : rule.examples) {
    const Span change = narrowed(example.before, {{0, example.before.size()}, example.after}).span;
    const Span match{skip_back_while(example.before, change.begin, is_name_byte),
                     skip_while(example.before, change.end, is_name_byte)};
    usual.push_back(traits_of(example.file, example.before, match.of(example.before)));
  }
  constexpr size_t most_shown = 3;
  std::array<std::set<std::string>, std::tuple_size_v<Traits>> known;
  for (size_t shown = 0; shown < most_shown && !places.empty(); ++shown) {
    for (const Traits& traits : std::exchange(usual, {})) {
      for (size_t index = 0; index < known.size(); ++index) known[index].insert(traits[index]);
    }
    const auto oddest = std::ranges::max_element(places, {}, [&](const Place& place) {
      size_t oddness = 0;
      for (size_t index = 0; index < known.size(); ++index)
        oddness += known[index].contains(place.traits[index]) ? 0 : known.size() - index;
      return oddness;
    });
    rule.notes.push_back(fmt::format("  {}: {}", oddest->where, abbreviate(oddest->line, 100)));
    usual = {oddest->traits};
    places.erase(oddest);
  }
}

void add_once(std::vector<std::string>& globs, const std::string& glob) {
  if (std::ranges::count(globs, glob) == 0) globs.push_back(glob);
}

/// Whether the rule comes from programs, and this is one in a language unlike theirs.
bool is_foreign(const LearnedRule& rule, const std::string& path) {
  const auto family = [](const std::string& name) -> const void* {
    const syntax::Document document(name, "");
    if (!document.has(syntax::feature::quoted_text)) return nullptr;
    const lang::ModuleSystem* system = lang::module_system_of(document);
    return system != nullptr ? static_cast<const void*>(system) : document.language();
  };
  std::set<const void*> known;
  for (const std::string& source : rule.sources) known.insert(family(source));
  known.erase(nullptr);
  return rule.kind != LearnedRule::Kind::url && !known.empty() && !extension(path).empty() &&
         family(path) != nullptr && !known.contains(family(path));
}

/// Sorts the findings of one search, whose first rules look for names that are meant to be new.
class Reach {
 public:
  Reach(LearnedTransform& transform, const std::vector<FilePatch>& files,
        const std::vector<Excerpt>& excerpts, const tree::Tree& tree)
      : transform_(transform),
        tree_(tree),
        places_(transform.rules.size()),
        outside_(places_.size()) {
    for (const FilePatch& file : files)
      edited_.insert({{file.path, &file}, {file.moved_from, &file}});
    shows_generated_files_ = std::ranges::any_of(excerpts, [&](const Excerpt& excerpt) {
      return is_generated(excerpt.path, excerpt.text());
    });
    for (LearnedRule& rule : transform.rules) {
      if (rule.edits == 1 && rule.kind == LearnedRule::Kind::word && rule.doubt.empty() &&
          rule.pairs.size() == 1)
        renamed_once_.push_back(&rule);
    }
  }

  /// Guesses run last, so each counts what the believed rules leave.
  LearnedTransform searched() const {
    LearnedTransform all;
    for (const LearnedRule* rule : renamed_once_)
      all.rules.push_back({.pairs = {{rule->pairs[0].second, ""}}, .only_finds = true});
    for (const LearnedRule& rule : transform_.rules) all.rules.emplace_back(rule).doubt.clear();
    return all;
  }

  void add(const plan::FileFindings& file, std::string_view bytes) {
    const DecodedText content(bytes);
    const std::vector<std::string_view> lines = split_lines(content.text());
    const auto patch = edited_.find(file.path);
    if (patch != edited_.end() && is_still_to_edit(*patch->second, bytes)) return;
    std::string_view kept = kept_part_of(file.path);
    if (std::ranges::any_of(edited_, [&](const auto& one) { return is_within(one.first, kept); }))
      kept = "";
    if (patch != edited_.end() ||
        (kept.empty() && is_generated(file.path, content.text()) && !shows_generated_files_))
      kept = file.path;
    for (const plan::Finding& finding : file.findings) {
      if (finding.rule < renamed_once_.size()) {
        if (kept.empty())
          renamed_once_[finding.rule]->doubt =
              fmt::format("{} has the new name already, so it may be another thing", file.path);
        continue;
      }
      const size_t index = finding.rule - renamed_once_.size();
      if (!finding.new_text || index >= places_.size() || finding.begin.line > lines.size())
        continue;
      LearnedRule& rule = transform_.rules[index];
      if (!kept.empty()) {
        if (rule.doubt.empty()) add_once(transform_.exclude, "/" + escape_glob(kept));
      } else if (is_foreign(rule, file.path)) {
        add_once(rule.exclude, "*" + escape_glob(extension(file.path)));
      } else if (const std::string_view part = other_part_of(file.path, rule); !part.empty()) {
        add_once(rule.exclude, "/" + escape_glob(part) + "/");
        left_[index].emplace(part);
        ++outside_[index];
      } else {
        const std::string_view line = lines[finding.begin.line - 1].substr(0, 2000);
        places_[index].push_back({fmt::format("{}:{}", file.path, finding.begin.line),
                                  content.for_display(trim(line).substr(0, 400)),
                                  traits_of(file.path, line, finding.old_text)});
      }
    }
  }

  size_t note_places() {
    size_t total = 0;
    for (size_t index = 0; index < places_.size(); ++index) {
      LearnedRule& rule = transform_.rules[index];
      outside_[index] += std::erase_if(places_[index], [&](const Place& place) {
        return std::ranges::any_of(left_[index], [&](const std::string& folder) {
          return is_within(place.where, folder);
        });
      });
      const size_t count = places_[index].size();
      if (outside_[index] > 0)
        rule.notes.push_back(
            fmt::format("It leaves {} in the folders that it excludes, where it has no example.",
                        counted(outside_[index], "place")));
      if (count == 0) continue;
      if (rule.doubt.empty() && rule.is_bare &&
          count > rule.edits * std::max<size_t>(5, rule.edits / 5))
        rule.doubt = "the word is common in other files, and may mean something else there";
      if (rule.doubt.empty()) total += count;
      rule.notes.push_back(
          fmt::format("It would change {} in other files. Least like the examples:",
                      counted(count, "more place")));
      note_odd_places(rule, std::move(places_[index]));
    }
    return total;
  }

 private:
  bool is_generated(const std::string& path, std::string_view text) const {
    return tree_.attributes(path).is_generated.value_or(tree::has_generated_header(text) ||
                                                        looks_generated(text));
  }

  /// Where the examples keep to a part of the tree, the outermost folder of `path` that lies
  /// outside it; else empty. What names one thing means the same everywhere.
  std::string_view other_part_of(std::string_view path, const LearnedRule& rule) const {
    if (rule.is_distinctive || rule.sources.empty()) return "";
    const bool is_all_tests =
        rule.sources.size() >= 3 && std::ranges::all_of(rule.sources, is_for_tests);
    const std::string_view first = *rule.sources.begin();
    const std::string_view top = first.substr(0, first.find('/'));
    // A few files may lie together by chance.
    const bool is_all_in_one = rule.sources.size() >= 8 &&
                               std::ranges::all_of(rule.sources, [&](const std::string& source) {
                                 return is_within(source, top);
                               });
    for (size_t end = 0; (end = path.find('/', end + 1)) != path.npos;) {
      const std::string_view folder = path.substr(0, end);
      if (std::ranges::any_of(edited_,
                              [&](const auto& one) { return is_within(one.first, folder); }))
        continue;
      if (is_all_in_one && !is_within(path, top)) return folder;
      if (is_all_tests && !is_for_tests(path)) return folder;
      if (rule.is_bare && is_package(folder)) return folder;
    }
    return "";
  }

  bool is_package(std::string_view folder) const {
    return std::ranges::any_of(
        std::array{"Cargo.toml", "go.mod", "package.json", "pom.xml", "pyproject.toml"},
        [&](const char* name) { return tree_.kind(join_path(folder, name)) == tree::Kind::file; });
  }

  LearnedTransform& transform_;
  const tree::Tree& tree_;
  bool shows_generated_files_ = false;
  std::map<std::string_view, const FilePatch*> edited_;  ///< The first patch of each.
  std::vector<LearnedRule*> renamed_once_;
  std::vector<std::vector<Place>> places_;
  std::map<size_t, std::set<std::string>> left_;  ///< The folders that each rule excludes.
  std::vector<size_t> outside_;  ///< The places of each rule in other parts of the tree.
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
  const size_t total = reach.note_places();
  std::erase_if(transform.rules,
                [](const LearnedRule& rule) { return rule.is_looser && rule.notes.empty(); });
  return total;
}

}  // namespace rewright::discover::learning
