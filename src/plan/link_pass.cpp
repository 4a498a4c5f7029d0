#include "plan/link_pass.h"

#include <algorithm>
#include <set>

#include "plan/pass.h"
#include "plan/prefilter.h"
#include "plan/rule_view.h"
#include "rewright/links/links.h"
#include "rewright/links/site.h"
#include "rewright/mend/mend.h"
#include "rewright/text/span_list.h"
#include "rewright/tree/parallel.h"

namespace rewright::plan {
namespace {

using finder::Code;

struct BlamedLink {
  mend::StaleLink link;
  Cause cause;
};

struct FileReview {
  std::vector<BlamedLink> links;
  std::string skip_reason;  ///< Why it may have stale links that cannot be seen.
};

/// By the item's index.
using Reviews = std::map<size_t, FileReview>;

/// The last rule whose transform has `languages`, or else the last. Files are read as it does.
size_t reading_rule(const spec::Program& program) {
  const auto rule =
      std::find_if(program.rules.rbegin(), program.rules.rend(),
                   [](const rules::Rule& each) { return !each.reach->languages.empty(); });
  return (rule == program.rules.rend() ? program.rules.size() : program.rules.rend() - rule) - 1;
}

void choose_languages(PlannedTree& tree, const spec::Program& program) {
  const rules::Reach& reach = *program.rules[reading_rule(program)].reach;
  if (reach.languages.empty()) return;
  for (Item& item : tree.items()) {
    const syntax::Language* chosen = reach.chosen_language(item.path());
    if (chosen != nullptr && item.ensure_draft().chosen_language == nullptr)
      item.draft->chosen_language = chosen;
  }
}

bool is_too_large(const Item& item, tree::Reader& reader, const Options& options) {
  try {
    return reader.read(item.entry.path, options.max_file_size).status ==
           tree::Reader::Status::too_large;
  } catch (const Error&) {
    return false;
  }
}

/// The tree before and after the run. In a large one, to copy the paths takes as long as to read
/// the pages, so that is done only when some have changed.
struct BothViews {
  BothViews(const PlannedTree& tree, const spec::Program& program, const Options& options) {
    const size_t rule = reading_rule(program);
    const bool keeps_paths = std::ranges::none_of(tree.items(), [](const Item& item) {
      return item.is_new || !item.moved_to.empty() || item.retarget;
    });
    tree::parallel_for(keeps_paths ? 1 : 2, options.threads, [&](size_t side, unsigned) {
      if (side == 0) {
        after.emplace(tree, program, rule, options);
      } else {
        before.emplace(untouched.emplace(tree, PlannedTree::AsOnDisk()), program, rule, options);
      }
    });
    if (!keeps_paths) return;
    before.emplace(after->without_edits());
    keeps_sites = std::ranges::none_of(tree.items(), [](const Item& item) {
      return item.draft && links::is_site_settings(item.path());
    });
  }

  std::optional<PlannedTree> untouched;
  std::optional<RuleView> before;
  std::optional<RuleView> after;
  bool keeps_sites = false;
};

/// Nothing is changed meanwhile, since blame is read from other files' drafts.
Reviews find_stale_links(PlannedTree& tree, const spec::Program& program, const Options& options,
                         const std::vector<mend::ChangedPage>& changed_pages) {
  const BothViews views(tree, program, options);
  const mend::LinkCheck check(*views.before, *views.after, changed_pages, views.keeps_sites);
  const Prefilter prefilter({options.prefilter ? check.needles() : match::Needles::every_file()});

  std::mutex mutex;
  Reviews reviews;
  const auto review_of = [&](const Item& item) -> FileReview& {
    const std::lock_guard lock(mutex);
    return reviews[tree.index_of(item)];
  };
  const auto is_old = [](const Item& item) { return !item.is_new && !item.entry.is_in_use; };
  for_each_file(tree, options, is_old, [&](Item& item, tree::Reader& reader) {
    const bool is_due = item.draft && item.draft->needs_link_check;
    const syntax::Language* chosen = item.draft ? item.draft->chosen_language : nullptr;
    if (!is_due && (!item.is_listed || !check.may_link(item.path(), chosen))) return;
    const std::optional<std::string_view> bytes = read_if_text(item, reader, options);
    if (!bytes && links::is_linking_file(item.path()) && is_too_large(item, reader, options)) {
      review_of(item).skip_reason =
          "it is too large for its links to be followed; see --max-filesize";
    }
    if (!bytes || (!is_due && reads_as_its_bytes(item.path(), *bytes) && !prefilter.passes(*bytes)))
      return;
    Workpiece piece(item, *bytes);
    const syntax::Document& before = piece.revision().before;
    if (!is_due && before.format() != syntax::Format::code && !before.damage().empty()) {
      if (Prefilter({check.needles()}).passes(before.text()))
        review_of(item).skip_reason = before.damage();
      return;
    }
    for (mend::StaleLink& link : check.stale_links(piece.revision())) {
      const Item& culprit = tree.items()[tree.find_on_disk(link.cause_path).value()];
      if (!culprit.draft || culprit.draft->sources.empty()) continue;
      Cause cause = cause_of(culprit, link.cause);
      review_of(item).links.push_back({std::move(link), std::move(cause)});
    }
  });
  return reviews;
}

/// A tree rule that leaves a definition or a module behind says so once, and not at each import.
std::set<size_t> rules_that_leave_imports_broken(const PlannedTree& tree,
                                                 const spec::Program& program) {
  std::set<size_t> rules;
  for (const Item& item : tree.items()) {
    if (!item.draft) continue;
    for (const Finding& finding : item.draft->findings) {
      if (finding.code == Code::broken_import && program.rules[finding.rule].tree_rule() != nullptr)
        rules.insert(finding.rule);
    }
  }
  return rules;
}

/// Where the findings of a file start that a rule or an earlier round has left for a link.
std::set<Position> reported_links(const Draft& draft) {
  std::set<const Finding*> settled;
  for (const Draft::Unfixed& unfixed : draft.unfixed) {
    if (unfixed.is_settled) settled.insert(&draft.findings[unfixed.finding]);
  }
  std::set<Position> places;
  for (const Finding& finding : draft.findings) {
    const bool is_of_link = finding.code == Code::broken_link ||
                            finding.code == Code::broken_import || finding.code == Code::encoding;
    if (is_of_link && !settled.contains(&finding)) places.insert(finding.begin);
  }
  return places;
}

class LinkSettler {
 public:
  LinkSettler(PlannedTree& tree, const spec::Program& program, const Options& options,
              Problems& problems, bool may_mend)
      : tree_(tree),
        program_(program),
        options_(options),
        problems_(problems),
        may_mend_(may_mend),
        explaining_rules_(rules_that_leave_imports_broken(tree, program)) {}

  /// Returns whether its mends have changed an anchor of the file.
  bool settle(Workpiece& piece, const std::vector<BlamedLink>& links) const {
    RuleRunner runner(tree_, program_, options_, piece);
    Problems::InFile problems(problems_, piece);
    const std::set<Position> reported = reported_links(piece.draft());
    PositionCursor positions(piece.file().text());
    std::vector<finder::Match> mends;
    size_t mending_rule = 0;
    for (const auto& [link, cause] : links) {
      mend::Problem problem = link.problem;
      if (problems.is_exempt(cause.rule, problem.span) ||
          reported.contains(positions.at(problem.span.begin)))
        continue;
      if (!link.mend || !may_mend_) {
        const bool is_explained =
            problem.code == Code::broken_import && explaining_rules_.contains(cause.rule);
        if (program_.checks && !is_explained) problems.settle(problem, cause);
      } else if (!runner.may_edit(cause.rule)) {
        problem.message += ", but the file is excluded";
        problems.report(problem, cause.rule);
      } else {
        piece.draft().followed_pages.insert(link.cause_path);
        mending_rule = std::max(mending_rule, cause.rule);
        mends.push_back({link.mend->span, finder::Match::Kind::replaced, link.mend->text,
                         syntax::in_part(problem.part, problem.message), problem.code, true});
      }
    }
    if (mends.empty()) return false;

    // The new anchors may in turn upset a table, or stand in a title.
    const std::string unmended(piece.text());
    const OffsetMap earlier_edits(piece.draft().text_edits);
    const EditSet edits = runner.make_mends(mending_rule, std::move(mends));
    const syntax::Document& after = piece.revision().after;
    const syntax::Document before(after.path(), unmended, after.language());
    const bool changes_anchors = mend::changed_page({before, edits, after}).has_value();
    mend::Mends further = mend::mend_structure({before, edits, after}, mend::Margin::is_kept);
    for (mend::Problem& problem : further.problems) {
      problem.span = earlier_edits.to_original(problem.span);
      if (program_.checks) problems.report(problem, mending_rule);
    }
    piece.edit(further.edits);
    return changes_anchors;
  }

 private:
  PlannedTree& tree_;
  const spec::Program& program_;
  const Options& options_;
  Problems& problems_;
  bool may_mend_;
  std::set<size_t> explaining_rules_;
};

/// Settles each stale link, and brings `changed_pages` up to date. Returns whether the mends have
/// changed more anchors.
bool run_link_round(PlannedTree& tree, const spec::Program& program, const Options& options,
                    std::vector<mend::ChangedPage>& changed_pages, const LinkSettler& settler) {
  std::ranges::sort(changed_pages, {}, &mend::ChangedPage::old_path);
  const Reviews reviews = find_stale_links(tree, program, options, changed_pages);
  if (reviews.empty()) return false;
  std::mutex mutex;
  std::map<std::string, std::optional<mend::ChangedPage>> mended;
  const auto has_review = [&](const Item& item) { return reviews.contains(tree.index_of(item)); };
  for_each_file(tree, options, has_review, [&](Item& item, tree::Reader& reader) {
    const FileReview& review = reviews.at(tree.index_of(item));
    if (!review.skip_reason.empty() && item.ensure_draft().skip_reason.empty())
      item.draft->skip_reason = review.skip_reason;
    const std::optional<std::string_view> bytes =
        review.links.empty() ? std::nullopt : read_if_text(item, reader, options);
    if (!bytes) return;
    Workpiece piece(item, *bytes);
    const bool changes_anchors = settler.settle(piece, review.links);
    piece.finish();
    if (!changes_anchors) return;
    item.draft->needs_link_check = true;
    std::optional<mend::ChangedPage> page = mend::changed_page(piece.revision());
    const std::lock_guard lock(mutex);
    mended.emplace(item.entry.path, std::move(page));
  });
  std::erase_if(changed_pages,
                [&](const mend::ChangedPage& page) { return mended.contains(page.old_path); });
  for (auto& [path, page] : mended) {
    if (page) changed_pages.push_back(std::move(*page));
  }
  return !mended.empty();
}

}  // namespace

void run_link_pass(PlannedTree& tree, const spec::Program& program, const Options& options,
                   std::vector<mend::ChangedPage> changed_pages, Problems& problems) {
  // Titles that refer to each other would never come to rest.
  constexpr int most_rounds = 8;
  tree.list_whole_root(options.threads);
  choose_languages(tree, program);
  for (int round = 1;; ++round) {
    const LinkSettler settler(tree, program, options, problems,
                              program.mends && round < most_rounds);
    if (!run_link_round(tree, program, options, changed_pages, settler)) return;
  }
}

}  // namespace rewright::plan
