#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "rewright/finder/tree_rule.h"

namespace rewright::lang {

/// What moves do to the references in one file.
struct Repairs {
  void mend(Span span, std::string text, finder::Code code = finder::Code::broken_import);
  void report(Span span, std::string reason, finder::Code code = finder::Code::broken_import);

  std::vector<finder::Match> matches;
  /// References that are right as they are. Nothing else may guess at these, nor at `matches`.
  std::vector<Span> intact;
};

/// Keeps one language's imports and manifests right across the moves of one rule. It sees each file
/// on its old path. Threads share it.
class MoveFollower {
 public:
  virtual ~MoveFollower() = default;

  /// A file that does not move, and that is not always read, needs repairs only with one of these.
  virtual match::Needles needles() const = 0;
  virtual bool always_reads(std::string_view /*path*/) const { return false; }
  virtual void follow(const syntax::Document& document, Repairs& repairs) const = 0;
};

/// For a follower that works alone, as for a `symbol` rule.
std::shared_ptr<const finder::Finder> finder_for(std::unique_ptr<const MoveFollower> follower);

/// Adds to `work` what keeps the imports of every language right across its moves.
/// `other_references` is added too, and keeps to the text that no language has understood.
void add_move_finders(std::shared_ptr<const finder::Finder> other_references,
                      const finder::TreeView& tree, finder::TreeWork& work);

}  // namespace rewright::lang
