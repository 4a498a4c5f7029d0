#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "rewright/report/text.h"
#include "rewright/text/ascii.h"
#include "rewright/text/encoding.h"
#include "rewright/text/escape.h"
#include "rewright/text/path.h"

namespace rewright::report {
namespace {

struct EditGroup {
  std::string_view verb;  ///< Empty for an edit to text.
  std::string before;
  std::string after;

  auto operator<=>(const EditGroup&) const = default;
};

struct GroupTally {
  size_t count = 0;
  size_t order = 0;
  std::string place;
};

/// Edits with the rest of the words that they cut, so that "old" in "golden" is seen for what it
/// is.
std::vector<Edit> in_whole_words(std::string_view text, const EditSet& edits) {
  constexpr size_t reach = 40;
  const auto is_part = [](char c) { return is_ascii(c) && is_name_byte(c); };
  std::vector<Edit> widened;
  for (size_t index = 0; index < edits.size(); ++index) {
    const Edit& edit = edits[index];
    const size_t floor = std::max(widened.empty() ? 0 : widened.back().span.end,
                                  edit.span.begin - std::min(edit.span.begin, reach));
    const size_t limit =
        std::min(index + 1 < edits.size() ? edits[index + 1].span.begin : text.size(),
                 edit.span.end + reach);
    const std::string_view old_text = edit.span.of(text);
    const auto cuts = [&](size_t old_at, size_t new_at) {
      return is_part(byte_at(old_text, old_at)) || is_part(byte_at(edit.text, new_at));
    };
    Span span = edit.span;
    for (const bool is_cut = cuts(0, 0);
         is_cut && span.begin > floor && is_part(text[span.begin - 1]);)
      --span.begin;
    if (cuts(old_text.size() - 1, edit.text.size() - 1))
      span.end = skip_while(text.substr(0, limit), span.end, is_part);
    const std::string written = std::string(Span{span.begin, edit.span.begin}.of(text)) +
                                edit.text + std::string(Span{edit.span.end, span.end}.of(text));
    if (!widened.empty() && widened.back().span.end == span.begin &&
        is_part(byte_at(text, span.begin)) && is_part(byte_at(text, span.begin - 1))) {
      widened.back().span.end = span.end;
      widened.back().text += written;
    } else {
      widened.push_back({span, written});
    }
  }
  return widened;
}

Position end_of(std::string_view text) { return PositionCursor(text).at(text.size()); }

class Grouper {
 public:
  explicit Grouper(const TextOptions& options) : options_(options) {}

  void add(const plan::Change& change, tree::Reader& reader) {
    const std::string path = options_.show_path(change.path);
    if (change.moves()) count(move_of(change), path);
    if (change.old_target != change.new_target) {
      count({"link", change.old_target, change.new_target}, path);
    }
    if (change.is_new) count({"create", "", change.edits.apply("")}, path);
    if (change.is_new || change.edits.empty()) return;

    // Edits are to bytes. Each piece is decoded as its file is, so that one edit makes one group.
    const std::string_view bytes = plan::read_original(change, reader);
    const Encoding encoding = DecodedText(bytes).encoding();
    const size_t mark_size = !has_utf16_bom(bytes)                                            ? 0
                             : encoding == Encoding::utf16le || encoding == Encoding::utf16be ? 2
                                                                                              : 4;
    const auto decoded = [&](std::string_view piece) {
      const std::string marked = std::string(bytes.substr(0, mark_size)).append(piece);
      const DecodedText text(marked);
      return text.for_display(text.text());
    };
    const std::vector<Edit> edits = mark_size == 0
                                        ? in_whole_words(bytes, change.edits)
                                        : std::vector(change.edits.begin(), change.edits.end());
    PositionCursor positions(bytes);
    for (const Edit& edit : edits) {
      GroupTally& tally = count({"", decoded(edit.span.of(bytes)), decoded(edit.text)}, "");
      if (tally.count > 1) continue;
      const Position at = mark_size == 0
                              ? positions.at(edit.span.begin)
                              : end_of(DecodedText(bytes.substr(0, edit.span.begin)).text());
      tally.place = fmt::format("{}:{}:{}", path, at.line, at.column);
    }
  }

  std::map<EditGroup, GroupTally> groups;

 private:
  /// Without the names that both paths end in, so that a folder's files make one group.
  static EditGroup move_of(const plan::Change& change) {
    std::string_view from = change.path;
    std::string_view to = change.new_path;
    while (!from.empty() && !to.empty() && file_name(from) == file_name(to)) {
      from = parent_path(from);
      to = parent_path(to);
    }
    if (from == change.path) return {"move", change.path, change.new_path};
    return {"move", join_path(from, "*"), join_path(to, "*")};
  }

  GroupTally& count(EditGroup group, const std::string& place) {
    GroupTally& tally =
        groups.try_emplace(std::move(group), GroupTally{0, groups.size(), place}).first->second;
    ++tally.count;
    return tally;
  }

  const TextOptions& options_;
};

}  // namespace

void write_groups(const plan::Plan& plan, const tree::Tree& tree, const TextOptions& options,
                  const Sink& sink) {
  Grouper grouper(options);
  const std::unique_ptr<tree::Reader> reader = tree.reader();
  for (const plan::Change& change : plan.changes) grouper.add(change, *reader);
  std::map<std::pair<size_t, size_t>, const EditGroup*> rarest_first;
  for (const auto& [group, tally] : grouper.groups)
    rarest_first[{tally.count, tally.order}] = &group;
  if (rarest_first.empty()) return;

  const size_t width = std::to_string(rarest_first.rbegin()->first.first).size();
  const Style& style = options.style;
  for (const auto& [rank, group] : rarest_first) {
    sink(fmt::format(" {:>{}}  {}{}{} -> {}  {}\n", rank.first, width, group->verb,
                     group->verb.empty() ? "" : " ",
                     style.paint(ink::removed, json_string(group->before)),
                     style.paint(ink::added, json_string(group->after)),
                     style.paint(ink::place, printable(grouper.groups.at(*group).place))));
  }
}

}  // namespace rewright::report
