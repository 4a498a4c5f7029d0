#include "discover/learn/reach.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "discover/learn/trial.h"
#include "rewright/text/ascii.h"
#include "rewright/text/encoding.h"
#include "rewright/text/escape.h"
#include "rewright/text/path.h"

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

/// The changelog or the folder of others' code that a path is or lies in; else empty.
std::string_view kept_part_of(std::string_view path) {
  static const GlobList kept = [] {
    GlobList globs;
    globs.add("{CHANGE*LOG,Change[Ll]og,changelog,CHANGES,HISTORY,NEWS}{,.md,.rst,.txt,.adoc}");
    globs.add("{[Cc]hanges,[Hh]istory,[Nn]ews,RELEASES,[Rr]elease*[Nn]otes*}.{md,rst,txt,adoc}");
    globs.add("{vendor,vendored,_vendor,third_party,third-party,node_modules}/");
    globs.add("**/{releases,relnotes,changes,news}/**/*.{md,mdx,rst,adoc}");
    globs.add("*.{patch,diff,lock}");
    return globs;
  }();
  for (size_t end = 0; end != path.npos;) {
    end = path.find('/', end + 1);
    if (kept.verdict(path.substr(0, end), end != path.npos).value_or(false))
      return path.substr(0, end);
  }
  return "";
}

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

/// Each rule's places in the files that the diff does not have. It excludes those that must stay.
std::vector<std::vector<Place>> places_in(const plan::Plan& plan,
                                          const std::vector<FilePatch>& files,
                                          const tree::Tree& tree, LearnedTransform& transform) {
  const std::vector<LearnedRule>& rules = transform.rules;
  std::set<std::string_view> edited;
  for (const FilePatch& file : files) edited.insert({file.path, file.moved_from});
  std::vector<std::vector<Place>> places(rules.size());
  const std::unique_ptr<tree::Reader> reader = tree.reader();
  for (const plan::FileFindings& file : plan.findings) {
    if (edited.contains(file.path)) continue;
    const DecodedText content(reader->read(file.path, SIZE_MAX).bytes);
    const std::vector<std::string_view> lines = split_lines(content.text());
    const std::string_view kept = kept_part_of(file.path);
    const bool is_kept = !kept.empty() && std::ranges::none_of(edited, [&](std::string_view path) {
      return is_within(path, kept);
    });
    for (const plan::Finding& finding : file.findings) {
      if (!finding.new_text || finding.rule >= rules.size() || finding.begin.line > lines.size())
        continue;
      if (is_kept) {
        const std::string glob = "/" + escape_glob(kept);
        if (rules[finding.rule].doubt.empty() && std::ranges::count(transform.exclude, glob) == 0)
          transform.exclude.push_back(glob);
        continue;
      }
      const std::string_view line = lines[finding.begin.line - 1].substr(0, 2000);
      places[finding.rule].push_back({fmt::format("{}:{}", file.path, finding.begin.line),
                                      content.for_display(trim(line).substr(0, 400)),
                                      traits_of(file.path, line, finding.old_text)});
    }
  }

  return places;
}

}  // namespace

size_t note_reach(LearnedTransform& transform, const std::vector<FilePatch>& files,
                  const tree::Tree& tree, const plan::Options& options) {
  // Guesses run last, so each counts what the believed rules leave.
  std::vector<LearnedRule>& rules = transform.rules;
  LearnedTransform searched{rules};
  for (LearnedRule& rule : searched.rules) rule.doubt.clear();
  if (rules.empty()) return 0;
  const plan::Plan plan = plan::make_plan(program_of(searched), tree, options);
  if (!plan.errors.empty()) {
    rules[0].notes.push_back("The other files could not be searched: " + plan.errors[0]);
    return 0;
  }

  std::vector<std::vector<Place>> places = places_in(plan, files, tree, transform);
  size_t total = 0;
  for (size_t index = 0; index < rules.size(); ++index) {
    LearnedRule& rule = rules[index];
    if (places[index].empty()) continue;
    if (rule.doubt.empty() && rule.is_bare && places[index].size() > rule.edits * 5)
      rule.doubt = "the word is common in other files, and may mean something else there";
    if (rule.doubt.empty()) total += places[index].size();
    rule.notes.push_back(fmt::format("It would change {} in other files. Least like the examples:",
                                     counted(places[index].size(), "more place")));
    note_odd_places(rule, std::move(places[index]));
  }
  std::erase_if(transform.rules,
                [](const LearnedRule& rule) { return rule.is_looser && rule.notes.empty(); });
  return total;
}

}  // namespace rewright::discover::learning
