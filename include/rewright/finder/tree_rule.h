#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "rewright/finder/finder.h"
#include "rewright/finder/memo.h"
#include "rewright/text/edit.h"

namespace rewright::finder {

struct Move {
  std::string from;  ///< A file, a symlink or a directory.
  std::string to;
  bool merges = false;  ///< A directory's content goes into `to`, which may exist.
};

struct Symlink {
  std::string path;
  std::string target;
};

/// Where docs are published, and what becomes of their old URLs.
struct Publishing {
  struct Address {
    std::string folder;
    std::string url;  ///< Ends in `/`.
  };

  std::vector<Address> addresses;
  bool adds_redirects = false;
};

/// What a rule does that only gives things other names, where they are.
struct WordSwaps {
  std::vector<std::string> swapped;  ///< The old words and the new.
  std::vector<std::string> read;     ///< Those, and the names of what holds them.
  std::vector<std::string> written;  ///< Only the new.
};

/// The whole root as the rules before have left it. Paths are relative to the root.
/// Threads may share it.
class TreeView {
 public:
  enum class Kind : uint8_t { missing, file, directory, symlink, other };
  using Visitor = std::function<void(const syntax::Document&)>;

  virtual ~TreeView() = default;

  /// The regular files that git would list, sorted: also excluded ones and those outside PATHs.
  virtual const std::vector<std::string>& files() const = 0;
  /// Those of them below a directory.
  std::span<const std::string> files_under(std::string_view directory) const;
  virtual std::vector<Symlink> symlinks() const = 0;
  /// Knows ignored paths too, and follows no symlink in the last place.
  virtual Kind kind(std::string_view path) const = 0;
  /// The root directory's own name, for when it is itself a package.
  virtual std::string_view root_name() const = 0;

  /// False when PATHs narrow the run.
  virtual bool covers_root() const = 0;
  /// False for a file that is excluded, outside PATHs, or outside this rule's globs.
  virtual bool may_edit(std::string_view path) const = 0;

  /// True when the tree is the one file of an example, whose links lead to nothing real.
  virtual bool is_example() const { return false; }
  /// True when the rules were written for another commit, which may have had what this one lacks.
  virtual bool is_replay() const { return false; }
  /// What the rules after this one ask to move, in order.
  virtual std::vector<Move> later_moves() const { return {}; }

  virtual Publishing publishing() const { return {}; }
  /// It lasts for the run, while the tree changes. Null where nothing is kept.
  virtual Memo* memo() const { return nullptr; }

  /// For a `part` of a page that is about to leave it, where the last step will not see it: adds to
  /// `edits` what its titles and tables need after them and the earlier rules. Returns what is
  /// left.
  virtual std::vector<Match> mend_layout(const syntax::Document& /*page*/, Span /*part*/,
                                         EditSet& /*edits*/) const {
    return {};
  }

  /// Returns false for what is missing or not text. The document is gone after the call.
  virtual bool read(std::string_view path, const Visitor& visit) const = 0;
  /// Visits, from several threads at once, every text file that is `wanted` and holds a needle,
  /// and perhaps wanted ones that hold none.
  virtual void search(const match::Needles& needles,
                      const std::function<bool(std::string_view path)>& wanted,
                      const Visitor& visit) const = 0;
};

/// A finding without a fix that concerns a path, and no text in it.
struct PathFinding {
  std::string path;
  std::string message;
  Code code = Code::broken_link;
};

struct NewFile {
  std::string path;  ///< Nothing may stand there.
  std::string text;
  std::string model;  ///< The file whose encoding and line ends it takes.
};

/// Text that one finder takes out of a file and another writes into `path`.
struct Transfer {
  std::string path;
  std::string text;
  std::string source;  ///< The file that it comes from.
};

class TreeRule;

/// What a tree rule does in one run: the finders in order, on the old paths, then the rest at once.
struct TreeWork {
  std::vector<std::shared_ptr<const Finder>> finders;
  std::vector<Move> moves;
  std::vector<Symlink> retargeted;  ///< By old path, with the new target.
  std::vector<PathFinding> findings;
  std::vector<NewFile> created;
  /// The run is refused unless each has arrived, since an edit that is withheld would lose it.
  std::vector<Transfer> transfers;
  /// A further stage of the same rule, which sees the tree as this one leaves it.
  std::shared_ptr<const TreeRule> then;
};

/// A rule that must know the tree before it can judge one file.
class TreeRule {
 public:
  virtual ~TreeRule() = default;

  /// Throws Error to refuse the run, as a finder may. `tree` outlives the finders, and stays as it
  /// is while they run.
  virtual TreeWork prepare(const TreeView& tree) const = 0;
  /// What it asks to move, whatever the tree holds.
  virtual std::vector<Move> declared_moves() const { return {}; }
  /// Words that its needles are likely to hold. They only save reading, and may be wrong.
  virtual std::vector<std::string> sought_words() const { return {}; }
  /// Set when it may search beside other rules. Its work then changes no path, has no further
  /// stage, and its finder reads only files that hold a needle.
  virtual std::optional<WordSwaps> word_swaps() const { return std::nullopt; }
};

}  // namespace rewright::finder
