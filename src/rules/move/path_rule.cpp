#include "rewright/rules/registry.h"
#include "rewright/text/edit.h"
#include "rewright/text/error.h"
#include "rewright/text/escape.h"
#include "rewright/text/unicode.h"
#include "rules/move/move_rule.h"

namespace rewright::rules {
namespace move {
namespace {

class PathRule final : public TreeRule {
 public:
  explicit PathRule(const RuleSpec& spec)
      : regex_(spec.regex_of(spec.subject, {.ignore_case = spec.flag("ignore_case")})),
        replacement_(spec.replacement(regex_.group_names())),
        place_(replacement_ ? *spec.object.find("to") : spec.subject) {}

  TreeWork prepare(const TreeView& tree) const override {
    std::vector<std::string> paths = tree.files();
    for (Symlink& symlink : tree.symlinks()) paths.push_back(std::move(symlink.path));
    std::vector<Move> moves;
    TreeWork bans;
    for (const std::string& path : paths) {
      if (!is_valid_utf8(path) || !regex_.is_found_in(path) || !tree.may_edit(path)) continue;
      if (!replacement_) {
        bans.findings.push_back({path, in_quotes(path) + " is not allowed", Code::banned});
      } else if (std::string to = new_path(path); to != path) {
        moves.push_back({path, std::move(to)});
      }
    }
    return replacement_ ? move_paths(std::move(moves), tree) : bans;
  }

 private:
  std::string new_path(const std::string& path) const {
    std::vector<std::string_view> captures(regex_.group_names().size());
    EditSet edits;
    for (match::RegexSearch search(regex_, path); search.next();) {
      // `.*` matches once more, and nothing, at the end.
      if (search.span().empty() && !edits.empty() &&
          edits[edits.size() - 1].span.end == search.span().begin)
        continue;
      for (size_t number = 0; number < captures.size(); ++number) {
        captures[number] = search.group(number).value_or(Span{}).of(path);
      }
      match::Expansion expansion = replacement_->expand(captures);
      if (!expansion.problem.empty()) fail("cannot move {}: {}", path, expansion.problem);
      edits.add(search.span(), std::move(expansion.text));
    }
    const std::string written = edits.apply(path);
    const std::string to = checked_path(written, place_);
    if (to.empty())
      place_.fail(fmt::format("{} would become the root", path), "keep a name for it");
    return written.ends_with('/') ? to + '/' : to;
  }

  match::Regex regex_;
  std::optional<match::Template> replacement_;
  Value place_;
};

}  // namespace
}  // namespace move

Behaviour make_path_rule(const RuleSpec& spec) { return std::make_shared<move::PathRule>(spec); }

}  // namespace rewright::rules
