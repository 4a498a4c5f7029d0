#include "plan/rule_view.h"

#include <algorithm>

#include "plan/arrivals.h"
#include "plan/dense_files.h"
#include "plan/prefilter.h"
#include "rewright/mend/mend.h"
#include "rewright/tree/parallel.h"

namespace rewright::plan {

bool reads_as_its_bytes(std::string_view path, std::string_view bytes) {
  return !has_utf16_bom(bytes) && !syntax::is_notebook(path);
}

std::optional<std::string_view> read_if_text(const Item& item, tree::Reader& reader,
                                             const Options& options,
                                             const tree::Reader::Sieve& sieve) {
  if (item.draft && item.draft->before)
    return read_unchanged(item.entry.path, *item.draft->before, reader);
  try {
    const tree::Reader::Content content =
        reader.read_sieved(item.entry.path, options.size_limit_of(item.entry.path), sieve);
    if (content.status == tree::Reader::Status::read && !looks_binary(content.bytes))
      return content.bytes;
  } catch (const Error&) {
    // A pass has reported it, if the run needs the file.
  }
  return std::nullopt;
}

RuleView::RuleView(const PlannedTree& tree, const spec::Program& program, size_t rule_index,
                   const Options& options, Use use, WordIndex* words)
    : tree_(tree),
      program_(program),
      rule_index_(rule_index),
      options_(options),
      words_(words),
      is_preparing_(words != nullptr),
      needs_what_it_asks_for_(use == Use::rule &&
                              program.rules[rule_index].kind->on_break == rules::OnBreak::refuse),
      files_(tree.files()),
      edited_(std::make_shared<std::map<const Item*, Edited>>()) {
  for (const Item& item : tree.items()) {
    if (item.is_edited()) {
      (*edited_)[&item] = {*item.draft->before, item.draft->text_edits};
    }
  }
}

RuleView RuleView::without_edits() const {
  RuleView view = *this;
  view.edited_ = std::make_shared<std::map<const Item*, Edited>>();
  view.words_ = nullptr;
  view.is_preparing_ = false;
  return view;
}

RuleView RuleView::for_rule(size_t rule_index) const {
  RuleView view = *this;
  view.rule_index_ = rule_index;
  view.is_preparing_ = false;
  return view;
}

std::vector<finder::Symlink> RuleView::symlinks() const {
  std::vector<finder::Symlink> links;
  for (const size_t index : tree_.symlinks()) {
    const Item& item = tree_.items()[index];
    links.push_back(
        {item.path(), item.retarget ? *item.retarget : tree_.disk().link_target(item.entry.path)});
  }
  return links;
}

RuleView::Kind RuleView::kind(std::string_view path) const {
  switch (tree_.kind(path)) {
    case tree::Kind::missing:
      return Kind::missing;
    case tree::Kind::file:
      return Kind::file;
    case tree::Kind::directory:
      return Kind::directory;
    case tree::Kind::symlink:
      return Kind::symlink;
    case tree::Kind::other:
      break;
  }
  return Kind::other;
}

bool RuleView::may_edit(std::string_view path) const {
  const std::optional<size_t> index = tree_.find(path);
  return index && tree_.items()[*index].entry.role == tree::Entry::Role::selected &&
         reach().admits(path);
}

std::vector<finder::Move> RuleView::later_moves() const {
  std::vector<finder::Move> moves;
  for (size_t later = rule_index_ + 1; later < program_.rules.size(); ++later) {
    const finder::TreeRule* rule = program_.rules[later].tree_rule();
    if (rule == nullptr) continue;
    for (finder::Move& move : rule->declared_moves()) moves.push_back(std::move(move));
  }
  return moves;
}

bool RuleView::visit_file(const Item& item, tree::Reader& reader,
                          const std::function<bool(std::string_view)>& is_worth_it,
                          const Visitor& visit) const {
  const auto edited = edited_->find(&item);
  const bool is_edited = edited != edited_->end();
  tree::Reader::Content content;
  try {
    if (is_edited) {
      content.bytes = read_unchanged(item.entry.path, edited->second.before, reader);
    } else {
      content = reader.read(item.entry.path, options_.size_limit_of(item.entry.path));
    }
  } catch (const Error&) {
    // The pass that follows reports it, if the run needs the file.
    return false;
  }
  if (content.status != tree::Reader::Status::read || looks_binary(content.bytes)) return false;
  const bool reads_as_bytes = !is_edited && reads_as_its_bytes(item.path(), content.bytes);
  if (reads_as_bytes && !is_worth_it(content.bytes)) return false;

  const DecodedText file(content.bytes);
  const std::string edited_text = is_edited ? edited->second.edits.apply(file.text()) : "";
  const std::string_view text = is_edited ? edited_text : file.text();
  const syntax::Language* chosen = reach().chosen_language(item.path());
  const syntax::Document document(
      item.path(), text, chosen != nullptr ? chosen : syntax::language_of(item.path(), text));
  const auto is_worthwhile = [&](const syntax::Embedded& cell) { return is_worth_it(cell.text()); };
  if (document.format() == syntax::Format::notebook && !is_worth_it(text) &&
      std::ranges::none_of(document.embedded(), is_worthwhile)) {
    return false;
  }
  visit(document);
  return true;
}

std::vector<finder::Match> RuleView::mend_layout(const syntax::Document& page, Span part,
                                                 EditSet& edits) const {
  const Item& item = tree_.items()[tree_.find(page.path()).value()];
  std::string original(page.text());
  EditSet earlier;
  if (const auto edited = edited_->find(&item); edited != edited_->end()) {
    const std::unique_ptr<tree::Reader> reader = tree_.disk().reader();
    const DecodedText file(read_unchanged(item.entry.path, edited->second.before, *reader));
    // What has arrived here was mended after each rule.
    if (part.begin < start_of_arrivals(item, edited->second.edits, file.text().size())) {
      original = file.text();
      earlier = edited->second.edits;
    }
  }
  const std::string text = edits.apply(page.text());
  const mend::Mends mends =
      mend::mend_structure({{page.path(), original, page.language()},
                            earlier.then(edits, page.text()),
                            {page.path(), text, page.language()}},
                           earlier.empty() ? mend::Margin::may_go : mend::Margin::is_kept);
  if (program_.mends) edits = edits.then(mends.edits, text);
  std::vector<finder::Match> left;
  const OffsetMap offsets(earlier);
  for (const mend::Problem& problem : mends.problems) {
    const Span span = offsets.to_edited(problem.span);
    if (program_.checks && part.overlaps(span))
      left.push_back({span, finder::Match::Kind::unfixable, "", problem.message, problem.code});
  }
  return left;
}

bool RuleView::read(std::string_view path, const Visitor& visit) const {
  const auto always = [](std::string_view /*bytes*/) { return true; };
  if (tree_.kind(path) != tree::Kind::file) return false;
  const std::unique_ptr<tree::Reader> reader = tree_.disk().reader();
  const std::optional<size_t> index = tree_.find(path);
  std::optional<Item> unlisted;
  const Item& item = index ? tree_.items()[*index] : unlisted.emplace(Item{{std::string(path)}});
  if (needs_what_it_asks_for_ && options_.dense_files.contains(item.entry.path)) {
    fail(
        "it must read {}, whose syntax would take too much memory\n  help: --max-filesize 256M "
        "reads it all the same",
        item.entry.path);
  }
  bool is_read = false;
  blaming(item.entry.path, [&] { is_read = visit_file(item, *reader, always, visit); });
  return is_read;
}

void RuleView::search(const match::Needles& needles,
                      const std::function<bool(std::string_view)>& wanted,
                      const Visitor& visit) const {
  const Prefilter prefilter({options_.prefilter ? needles : match::Needles::every_file()});
  const WordIndex::Sieve sieve(words_, needles);
  DenseFiles dense;
  tree::WorkerReaders readers(tree_.disk(), options_.threads);
  tree::parallel_for(tree_.items().size(), options_.threads, [&](size_t index, unsigned worker) {
    const Item& item = tree_.items()[index];
    if (!item.is_listed_file() || sieve.rules_out(index, "") || !wanted(item.path())) return;
    const auto holds_a_needle = [&](std::string_view bytes) {
      // Once the finders run, a search shares the index with their threads.
      if (is_preparing_ && !edited_->contains(&item) && !syntax::is_notebook(item.path()))
        words_->note(index, bytes);
      return !sieve.rules_out(index, "") && prefilter.passes(bytes);
    };
    dense.guard(item.entry.path,
                [&] { visit_file(item, readers.of(worker), holds_a_needle, visit); });
  });
  dense.throw_if_any();
}

}  // namespace rewright::plan
