#include "plan/pass.h"

#include <algorithm>
#include <atomic>

#include "plan/dense_files.h"
#include "plan/import_step.h"
#include "plan/prefilter.h"
#include "plan/repository_state.h"
#include "plan/rule_view.h"
#include "rewright/finder/suppression.h"
#include "rewright/mend/mend.h"
#include "rewright/text/escape.h"
#include "rewright/text/unicode.h"
#include "rewright/tree/parallel.h"

namespace rewright::plan {
namespace {

using Role = tree::Entry::Role;

std::vector<match::Needles> needles_of_steps(const std::vector<Step>& steps, bool prefilter) {
  std::vector<match::Needles> needles;
  needles.reserve(steps.size());
  for (const Step& step : steps) {
    needles.push_back(prefilter ? step.finder->needles() : match::Needles::every_file());
  }
  return needles;
}

match::Needles all_of(const std::vector<match::Needles>& needles) {
  match::Needles all;
  for (const match::Needles& some : needles) all.add(some);
  return all;
}

class Pass {
 public:
  Pass(PlannedTree& tree, const spec::Program& program, const std::vector<Step>& steps,
       const Options& options, const std::vector<match::Needles>& needles, const WordIndex* words)
      : tree_(tree),
        program_(program),
        steps_(steps),
        options_(options),
        prefilter_(needles),
        sieve_(words, words != nullptr ? all_of(needles) : match::Needles()),
        neighbours_(neighbours_for(steps, tree, program, options)) {
    for (size_t index = 0; index < steps.size(); ++index) {
      const Step& step = steps[index];
      if (reaches_.empty() || reaches_.back() != step.rule->reach.get()) {
        reaches_.push_back(step.rule->reach.get());
      }
      if (step.rule->tree_rule() != nullptr) tree_steps_.push_back(index);
      reads_excluded_files_ |= step.finder->reports_in_excluded_files();
      chooses_languages_ |= !step.rule->reach->languages.empty();
      seeks_non_ascii_ |= step.rule->seeks_non_ascii;
    }
  }

  void run_on(Item& item, tree::Reader& reader) const {
    if (!concerns(item)) return;
    if (!seeks_non_ascii_ && sieve_.rules_out(tree_.index_of(item), telling_path(item)) &&
        sift(item, "").candidates.empty()) {
      item.was_scanned = true;
      return;
    }
    Prefilter::Sifted sifted;
    Prefilter::Candidates& candidates = sifted.candidates;
    const std::optional<std::string_view> bytes = read(item, reader, sifted);
    if (!bytes) return;
    item.was_scanned = true;
    if (seeks_non_ascii_ && !has_utf16_bom(*bytes) && !is_valid_utf8(*bytes)) {
      tree_.notes().add(FileNotes::Note::not_unicode, item.entry.path);
    }

    std::optional<Workpiece> piece;
    if (item.is_edited() || !reads_as_its_bytes(item.path(), *bytes)) {
      piece.emplace(item, *bytes);
    }
    if (candidates.size() < steps_.size()) {
      sifted = sift(item, piece ? piece->text() : *bytes);
    }
    if (piece && !piece->is_unicode()) add_every_step(candidates);
    if (piece) add_candidates_in_cells(*piece, candidates);
    if (candidates.empty()) return;

    if (!piece) piece.emplace(item, *bytes);
    if (piece->text().data() != bytes->data()) sifted.quiet_until = 0;
    run_steps(item, *piece, candidates, sifted.quiet_until);
    piece->finish();
  }

 private:
  bool concerns(const Item& item) const {
    if (reads_excluded_files_) return true;
    return item.entry.role == Role::selected &&
           std::ranges::any_of(reaches_, [&](auto* reach) { return reach->admits(item.path()); });
  }

  /// Nothing for a file that is not to be matched; its draft then says why, if anyone should know.
  /// `sifted` gets the candidates that were already seen on the way.
  std::optional<std::string_view> read(Item& item, tree::Reader& reader,
                                       Prefilter::Sifted& sifted) const {
    using Interest = tree::Reader::Interest;
    const bool is_selected = item.entry.role == Role::selected;
    try {
      if (item.draft && item.draft->before) {
        return read_unchanged(item.entry.path, *item.draft->before, reader);
      }
      bool is_binary = false;
      size_t piece_begin = 0;
      const tree::Reader::Content content = reader.read_sieved(
          item.entry.path, options_.size_limit_of(item.entry.path),
          [&](std::string_view piece, bool is_first) {
            is_binary = is_first && looks_binary(piece);
            if (is_binary) return Interest::none;
            if (is_first && (!reads_as_its_bytes(item.path(), piece) || seeks_non_ascii_))
              return Interest::whole_file;
            sifted = sift(item, piece);
            sifted.quiet_until += piece_begin;
            piece_begin += piece.size() - tree::Reader::piece_overlap;
            return sifted.candidates.empty() ? Interest::none_so_far : Interest::whole_file;
          });
      if (is_binary || looks_binary(content.bytes)) {
        if (item.entry.named) item.ensure_draft().skip_reason = "it is binary";
      } else if (content.status == tree::Reader::Status::read) {
        return content.bytes;
      } else if (content.status == tree::Reader::Status::passed_over) {
        item.was_scanned = true;
      } else if (content.status == tree::Reader::Status::misencoded && is_selected) {
        item.ensure_draft().skip_reason =
            "it is not in the working-tree-encoding that git has for it";
      } else if (content.status == tree::Reader::Status::too_large && is_selected) {
        item.ensure_draft().skip_reason =
            fmt::format("it is larger than the limit of {}; see --max-filesize",
                        size_text(options_.max_file_size));
      }
    } catch (const Error& error) {
      if (is_selected) item.ensure_draft().error = error.what();
    }
    return std::nullopt;
  }

  /// Empty where `languages` may say that the file is not what its name suggests.
  std::string_view telling_path(const Item& item) const {
    return chooses_languages_ ? std::string_view() : item.path();
  }

  Prefilter::Sifted sift(const Item& item, std::string_view text) const {
    Prefilter::Sifted sifted = prefilter_.sift(telling_path(item), text);
    for (const size_t index : tree_steps_) {
      if (steps_[index].finder->always_reads(item.path())) sifted.candidates.insert(index);
    }
    return sifted;
  }

  static std::string size_text(size_t bytes) {
    constexpr size_t mib = size_t{1} << 20;
    return bytes % mib == 0 ? fmt::format("{} MiB", bytes / mib) : counted(bytes, "byte");
  }

  /// Needles are for a file's bytes, which the text of a file that is not Unicode differs from.
  void add_every_step(Prefilter::Candidates& candidates) const {
    for (size_t index = 0; index < steps_.size(); ++index) candidates.insert(index);
  }

  /// A notebook's JSON may spell a needle with escapes, or across two strings.
  void add_candidates_in_cells(Workpiece& piece, Prefilter::Candidates& candidates) const {
    if (candidates.size() == steps_.size() || !syntax::is_notebook(piece.item().path())) return;
    for (const syntax::Embedded& cell : piece.document(nullptr).embedded()) {
      candidates.merge(prefilter_.sift("", cell.text()).candidates);
    }
  }

  void run_steps(const Item& item, Workpiece& piece, Prefilter::Candidates& candidates,
                 size_t quiet_until) const {
    RuleRunner runner(tree_, program_, options_, piece);
    // The set grows on the way, which leaves its iterators good.
    for (auto next = candidates.begin(); next != candidates.end(); ++next) {
      const Step& step = steps_[*next];
      if (!runner.may_edit(step.rule_index) && !step.finder->reports_in_excluded_files()) continue;
      EditSet edits;
      try {
        edits = runner.run(step, neighbours_.get(), quiet_until);
      } catch (const Error& error) {
        fail("{}: rule {}: {}", item.entry.path, step.rule->id, error.what());
      }
      if (edits.empty() || *next + 1 == steps_.size()) continue;
      quiet_until = 0;
      if (!piece.is_unicode()) add_every_step(candidates);
      prefilter_.add_candidates(telling_path(item), piece.text(), edits, candidates);
      add_candidates_in_cells(piece, candidates);
    }
  }

  PlannedTree& tree_;
  const spec::Program& program_;
  const std::vector<Step>& steps_;
  const Options& options_;
  Prefilter prefilter_;
  WordIndex::Sieve sieve_;
  std::unique_ptr<lang::Neighbours> neighbours_;
  std::vector<const rules::Reach*> reaches_;
  std::vector<size_t> tree_steps_;
  bool reads_excluded_files_ = false;
  bool seeks_non_ascii_ = false;
  bool chooses_languages_ = false;
};

}  // namespace

void for_each_file(PlannedTree& tree, const Options& options,
                   const std::function<bool(const Item&)>& is_due,
                   const std::function<void(Item&, tree::Reader&)>& work) {
  constexpr size_t progress_interval = 64;
  std::vector<Item*> items;
  for (Item& item : tree.items()) {
    if (item.entry.kind == tree::Kind::file && is_due(item)) items.push_back(&item);
  }
  tree::WorkerReaders readers(tree.disk(), options.threads);
  std::atomic<size_t> done = 0;
  DenseFiles dense;
  tree::parallel_for(items.size(), options.threads, [&](size_t index, unsigned worker) {
    dense.guard(items[index]->entry.path, [&] { work(*items[index], readers.of(worker)); });
    if (options.on_progress && index % progress_interval == progress_interval - 1) {
      options.on_progress(done += progress_interval, items.size());
    }
  });
  dense.throw_if_any();
}

void run_pass(PlannedTree& tree, const spec::Program& program, const std::vector<Step>& steps,
              const Options& options, const WordIndex* words) {
  if (steps.empty()) return;
  const Pass pass(tree, program, steps, options, needles_of_steps(steps, options.prefilter), words);
  const auto is_inside = [](const Item& item) { return item.entry.role != Role::outside; };
  for_each_file(tree, options, is_inside,
                [&](Item& item, tree::Reader& reader) { pass.run_on(item, reader); });
}

void run_layout_pass(PlannedTree& tree, const spec::Program& program, const Options& options) {
  for_each_file(tree, options, &Item::is_edited, [&](Item& item, tree::Reader& reader) {
    Workpiece piece(item, read_unchanged(item.entry.path, *item.draft->before, reader));
    if (program.sorts) {
      piece.edit(mend::sort_names(piece.revision()));
      piece.edit(mend::sort_lines(piece.revision()));
    }
    if (program.align) {
      const finder::Suppressions suppressions(piece.text(), "align");
      EditSet shifts;
      for (const Edit& shift : mend::align(piece.revision())) {
        if (!suppressions.exempts(shift.span)) shifts.add(shift.span, shift.text);
      }
      piece.edit(shifts);
    }
    if (program.wrap > 0 && may_wrap(tree.disk(), item.entry.path, *item.draft)) {
      piece.edit(mend::wrap(piece.revision(), program.wrap));
    }
    piece.finish();
  });
}

}  // namespace rewright::plan
