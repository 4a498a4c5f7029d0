#pragma once

#include "plan/planned_tree.h"
#include "plan/word_index.h"
#include "rewright/plan/planner.h"

namespace rewright::plan {

/// Whether a needle that the file's text holds stands in its bytes too.
bool reads_as_its_bytes(std::string_view path, std::string_view bytes);
/// Nothing for a file that is missing, binary, too large, unreadable or passed over by `sieve`.
std::optional<std::string_view> read_if_text(const Item& item, tree::Reader& reader,
                                             const Options& options,
                                             const tree::Reader::Sieve& sieve = {});

/// The planned tree as one tree rule of a program sees it.
class RuleView : public finder::TreeView {
 public:
  enum class Use : bool { check, rule };

  /// `words`, if any, is up to date.
  RuleView(const PlannedTree& tree, const spec::Program& program, size_t rule_index,
           const Options& options, Use use = Use::check, WordIndex* words = nullptr);

  /// The same paths, with each file's text as it is on the disk.
  RuleView without_edits() const;
  /// The same tree, for a rule of the same kind. It adds nothing to `words`.
  RuleView for_rule(size_t rule_index) const;

  /// Until then, searches add to `words`.
  void finish_preparing() { is_preparing_ = false; }

  const std::vector<std::string>& files() const override { return *files_; }
  std::vector<finder::Symlink> symlinks() const override;
  Kind kind(std::string_view path) const override;
  std::string_view root_name() const override { return tree_.disk().root_name(); }
  bool covers_root() const override { return tree_.covers_root(); }
  bool may_edit(std::string_view path) const override;
  bool is_example() const override { return options_.is_example; }
  bool is_replay() const override { return options_.is_replay; }
  std::vector<finder::Move> later_moves() const override;
  finder::Publishing publishing() const override { return program_.publishing; }
  finder::Memo* memo() const override { return &tree_.memo(); }
  std::vector<finder::Match> mend_layout(const syntax::Document& page, Span part,
                                         EditSet& edits) const override;
  bool read(std::string_view path, const Visitor& visit) const override;
  void search(const match::Needles& needles, const std::function<bool(std::string_view)>& wanted,
              const Visitor& visit) const override;

 private:
  /// An edited file as it was when the view was made. Drafts change while the rule's finders run.
  struct Edited {
    tree::Fingerprint before;
    EditSet edits;
  };

  const rules::Reach& reach() const { return *program_.rules[rule_index_].reach; }
  bool visit_file(const Item& item, tree::Reader& reader,
                  const std::function<bool(std::string_view bytes)>& is_worth_it,
                  const Visitor& visit) const;

  const PlannedTree& tree_;
  const spec::Program& program_;
  size_t rule_index_;
  const Options& options_;
  WordIndex* words_;
  bool is_preparing_;
  /// A module that it cannot read may define the name, and half a rename is worse than none.
  bool needs_what_it_asks_for_;
  PlannedTree::Paths files_;
  std::shared_ptr<std::map<const Item*, Edited>> edited_;
};

}  // namespace rewright::plan
