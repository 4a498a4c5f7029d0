#include "plan/redirect_pass.h"

#include <algorithm>

#include "plan/rule_runner.h"
#include "plan/rule_view.h"
#include "rewright/links/link_tree.h"
#include "rewright/links/redirects.h"

namespace rewright::plan {
namespace {

using finder::Match;

/// The last rule that moved or edited a page, or else the last of all.
size_t rule_behind(const PlannedTree& tree, const std::string& page, const spec::Program& program) {
  const std::optional<size_t> index = tree.find(page);
  const Draft* draft = index ? tree.items()[*index].draft.get() : nullptr;
  return draft != nullptr && !draft->counts.empty() ? draft->counts.back().rule
                                                    : program.rules.size() - 1;
}

std::vector<Match> matches_of(const links::RedirectStep& step, const syntax::Document& file) {
  std::optional<std::vector<Edit>> edits = step.edits(file);
  if (!edits)
    return {{{}, Match::Kind::unfixable, "", step.failure, finder::Code::broken_link, true}};
  std::vector<Match> matches;
  for (Edit& edit : *edits) {
    const std::string_view note = edit.text.empty() ? "remove a redirect whose URL is taken"
                                                    : "add a redirect from the old URL";
    matches.push_back({edit.span, Match::Kind::replaced, std::move(edit.text), std::string(note),
                       finder::Code::broken_link, true});
  }
  return matches;
}

}  // namespace

void run_redirect_pass(PlannedTree& tree, const spec::Program& program, const Options& options) {
  const auto is_changed = [](const Item& item) {
    return item.is_new || !item.moved_to.empty() || (item.draft && !item.draft->text_edits.empty());
  };
  if (std::ranges::none_of(tree.items(), is_changed)) return;
  tree.list_whole_root(options.threads);
  const PlannedTree untouched(tree, PlannedTree::AsOnDisk());
  const RuleView old_view(untouched, program, program.rules.size() - 1, options);
  const RuleView new_view(tree, program, program.rules.size() - 1, options);
  const links::LinkTree before(old_view);
  const links::LinkTree after(new_view);
  const auto moved = [&](std::string_view path) {
    const std::optional<size_t> index = tree.find_on_disk(path);
    return index ? tree.items()[*index].path() : std::string(path);
  };

  const std::unique_ptr<tree::Reader> reader = tree.disk().reader();
  for (const links::RedirectStep& step : links::redirect_steps(before, after, moved)) {
    const std::optional<size_t> index = tree.find(step.path);
    const std::optional<std::string_view> bytes =
        index ? read_if_text(tree.items()[*index], *reader, options) : std::nullopt;
    if (!bytes && step.failure.empty()) continue;
    if (!bytes)
      fail("cannot read {}, which must get redirects\n  help: create it, or run without them",
           step.path);
    Workpiece piece(tree.items()[*index], *bytes);
    std::vector<Match> matches = matches_of(step, piece.document(nullptr));
    if (matches.empty()) continue;
    RuleRunner(tree, program, options, piece)
        .make_mends(rule_behind(tree, step.page, program), std::move(matches));
    piece.finish();
  }
}

}  // namespace rewright::plan
