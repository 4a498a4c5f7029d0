#include "rewright/lang/import_upkeep.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <set>

#include "lang/imports/code_units.h"
#include "rewright/finder/suppression.h"
#include "rewright/lang/module_system.h"
#include "rewright/syntax/tokens.h"
#include "rewright/text/ascii.h"
#include "rewright/text/escape.h"
#include "rewright/text/span_list.h"

namespace rewright::lang {
namespace {

/// One version of a unit's text, with its imports.
struct Reading {
  Reading(std::string code, const syntax::Language* language, ImportContext around)
      : text(std::move(code)),
        context(std::move(around)),
        document(context.path, text, language),
        imports(module_system_of(document)->read_imports(document, context)) {}

  std::string text;
  ImportContext context;
  syntax::Document document;
  std::unique_ptr<FileImports> imports;  ///< Null when it does not parse.
};

/// One of the rule's edits, within a unit.
struct UnitEdit {
  size_t index = 0;
  Span replaced;
  Span written;
  /// Where the rule's imports must hold for it. Nothing for an edit to a comment or string.
  std::optional<size_t> place;
};

/// False for what lies in comments, or inside one string.
bool holds_code(const syntax::Document& document, Span span) {
  const std::vector<syntax::Token>& tokens = document.tokens().all;
  const syntax::Token* token = find_overlapping(tokens, span, &syntax::Token::span);
  if (token == nullptr) return false;
  return !token->is_quoted || span.end > token->end ||
         (span.contains(token->span()) &&
          document.region_at(token->begin)->kind != syntax::Region::Kind::docstring);
}

/// Works out the changes to one unit's imports, one at a time, reading them again after each.
class Upkeep {
 public:
  Upkeep(const ImportRule& rule, const std::vector<Imported>& wanted, const Reading& before,
         std::unique_ptr<Reading> after, std::vector<UnitEdit> edits)
      : rule_(rule), before_(before), now_(std::move(after)), edits_(std::move(edits)) {
    for (const Imported& item : wanted) wanted_.push_back(now_->imports->localize(item));
  }

  EditSet run(std::string_view rule_id, ImportObstacles& obstacles) {
    if (rule_.prunes) find_unused(rule_id);
    std::vector<std::vector<size_t>> places;
    places.reserve(wanted_.size());
    for (const LocalImport& wanted : wanted_) places.push_back(places_for(wanted, obstacles));
    if (!obstacles.empty()) return {};
    for (size_t index = 0; index < wanted_.size(); ++index) {
      for (const size_t place : places[index]) add(wanted_[index].item, place);
    }
    for (const size_t offset : unused_) {
      if (const Imported* item = item_that_was_at(offset)) change(now_->imports->remove(*item));
    }
    if (!changes_.empty() && now_->imports) change(now_->imports->tidy());
    return std::move(changes_);
  }

 private:
  /// An edit that writes the name of one of the rule's imports means that import, and no older one
  /// of the same name. Unless it has one use in place of one, it may have kept an old one in a
  /// hole.
  bool is_taken_over(const Imported& item, const std::vector<Span>& uses,
                     const std::vector<Span>& old_uses) const {
    const auto is_namesake = [&](const LocalImport& each) { return each.item.local == item.local; };
    if (std::ranges::none_of(wanted_, is_namesake)) return false;
    std::map<const UnitEdit*, std::pair<size_t, size_t>> counts;
    for (const Span use : old_uses)
      ++counts[find_overlapping(edits_, use, &UnitEdit::replaced)].first;
    for (const Span use : uses) ++counts[find_overlapping(edits_, use, &UnitEdit::written)].second;
    return std::ranges::all_of(counts, [](const auto& entry) {
      const auto [before, after] = entry.second;
      return after == 0 || (entry.first != nullptr && (before == 0 || before + after == 2));
    });
  }

  void find_unused(std::string_view rule_id) {
    const FileImports& imports = *now_->imports;
    const finder::Suppressions suppressions(now_->text, rule_id);
    std::map<std::tuple<std::string, std::string, std::string>, size_t> seen;
    for (const Imported& item : imports.items()) {
      const auto is_same = [&](const LocalImport& other) { return item.is_same_as(other.item); };
      const Imported* old = nth_like(item, seen[{item.module, item.name, item.local}]++);
      if (item.local.empty() || old == nullptr || std::ranges::any_of(wanted_, is_same)) continue;
      const std::vector<Span> old_uses = before_.imports->uses(*old);
      const auto is_edited = [&](Span use) {
        return !all_touching(edits_, use, &UnitEdit::replaced).empty();
      };
      if (std::ranges::none_of(old_uses, is_edited)) continue;
      const std::vector<Span> uses = imports.uses(item);
      if ((uses.empty() || is_taken_over(item, uses, old_uses)) &&
          !suppressions.exempts(item.span) && imports.may_drop(item, *before_.imports)) {
        unused_.push_back(item.span.end - 1);
      }
    }
  }

  const Imported* nth_like(const Imported& item, size_t number) const {
    for (const Imported& old : before_.imports->items()) {
      if (old.is_same_as(item) && number-- == 0) return &old;
    }
    return nullptr;
  }

  bool is_unused(const Imported& item) const {
    return std::ranges::any_of(unused_,
                               [&](size_t offset) { return item_that_was_at(offset) == &item; });
  }

  const Imported* item_that_was_at(size_t offset) const {
    const std::optional<size_t> last = OffsetMap(changes_).kept(offset);
    if (!last || !now_->imports) return nullptr;
    const std::vector<Imported>& items = now_->imports->items();
    const auto found =
        std::ranges::find(items, *last, [](const Imported& item) { return item.span.end - 1; });
    return found != items.end() ? &*found : nullptr;
  }

  /// The edits that need an import, each with a place: where it wrote the name, or else its own.
  std::vector<std::pair<size_t, size_t>> needs_of(const Imported& wanted) const {
    std::vector<std::pair<size_t, size_t>> needs;
    for (const Span mention : now_->imports->mentions(wanted.local)) {
      const UnitEdit* edit = find_overlapping(edits_, mention, &UnitEdit::written);
      if (edit != nullptr) needs.emplace_back(edit->index, mention.begin);
    }
    const bool is_spared =
        (rule_.adds_only_used && !wanted.local.empty()) || now_->imports->must_be_used(wanted);
    if (!needs.empty() || is_spared) return needs;
    for (const UnitEdit& edit : edits_) {
      if (edit.place) needs.emplace_back(edit.index, *edit.place);
    }
    return needs;
  }

  /// The edits that write the name and also keep, in a hole, a use that no declaration explains.
  std::set<size_t> edits_that_capture(const Imported& wanted) const {
    std::map<const UnitEdit*, std::vector<Span>> old_uses;
    for (const Span use : before_.imports->mentions(wanted.local)) {
      old_uses[find_overlapping(edits_, use, &UnitEdit::replaced)].push_back(use);
    }
    old_uses.erase(nullptr);
    std::set<size_t> capturing;
    if (old_uses.empty()) return capturing;
    const std::vector<Span> mentions = now_->imports->mentions(wanted.local);
    for (const auto& [edit, uses] : old_uses) {
      const NameState state = before_.imports->state_of(wanted, uses.front().begin);
      if (state.kind == NameState::Kind::taken && !state.rival &&
          all_touching(mentions, edit->written).size() > uses.size()) {
        capturing.insert(edit->index);
      }
    }
    return capturing;
  }

  std::string reason_for(const NameState& state, const Imported& wanted) const {
    if (!state.reason.empty()) return std::string(state.reason);
    if (state.rival && now_->imports->items()[*state.rival].is_same_as(wanted))
      return "the file imports that only as a type, or only in some builds";
    return in_quotes(wanted.local) + " means something else here";
  }

  /// Where the import must hold and does not yet.
  std::vector<size_t> places_for(const LocalImport& wanted, ImportObstacles& obstacles) const {
    const FileImports& imports = *now_->imports;
    const Imported& item = wanted.item;
    const auto needed = [&] {
      const bool is_whole = item.name.empty() || item.local.empty();
      return "it needs " + (is_whole ? "" : in_quotes(item.local) + " from ") +
             in_quotes(item.module);
    };
    const std::set<size_t> capturing = edits_that_capture(item);
    std::vector<size_t> places;
    for (const auto& [edit, place] : needs_of(item)) {
      const NameState state = capturing.contains(edit) ? NameState{NameState::Kind::taken}
                                                       : imports.state_of(item, place);
      if (state.kind == NameState::Kind::imported) continue;
      if (!wanted.problem.empty()) {
        obstacles.insert({edit, {Code::broken_import, needed() + ", and " + wanted.problem}});
      } else if (state.kind == NameState::Kind::free ||
                 (state.rival && is_unused(imports.items()[*state.rival]))) {
        places.push_back(place);
      } else {
        obstacles.insert(
            {edit, {Code::unsafe_edit, needed() + ", and " + reason_for(state, item)}});
      }
    }
    return places;
  }

  void add(const Imported& wanted, size_t first_place) {
    if (!now_->imports) return;
    const FileImports& imports = *now_->imports;
    const size_t place = OffsetMap(changes_).to_edited({first_place, first_place + 1}).end - 1;
    if (imports.state_of(wanted, place).kind == NameState::Kind::imported) return;
    const bool has_vacancy = imports.items().size() == 1 && is_unused(imports.items()[0]);
    const EditSet exchange = has_vacancy ? imports.exchange(wanted, place) : EditSet();
    change(exchange.empty() ? imports.add(wanted, place) : exchange);
  }

  void change(const EditSet& edits) {
    if (edits.empty()) return;
    changes_ = changes_.then(edits, now_->text);
    ImportContext context = now_->context;
    const OffsetMap offsets(edits);
    for (Span& span : context.written) span = offsets.to_edited(span);
    now_ = std::make_unique<Reading>(edits.apply(now_->text), now_->document.language(),
                                     std::move(context));
  }

  const ImportRule& rule_;
  std::vector<LocalImport> wanted_;
  const Reading& before_;
  std::unique_ptr<Reading> now_;
  std::vector<UnitEdit> edits_;
  std::vector<size_t> unused_;  ///< The last byte of each import to drop, before any of `changes_`.
  EditSet changes_;
};

std::vector<UnitEdit> edits_in(const CodeUnit& before, const CodeUnit& after,
                               const OffsetMap& offsets) {
  std::vector<UnitEdit> edits;
  const syntax::Document old_code("", before.text(), before.language());
  const syntax::Document new_code("", after.text(), after.language());
  for (size_t index = 0; index < offsets.written().size(); ++index) {
    const std::optional<Span> replaced = before.from_host(offsets.replaced()[index]);
    const std::optional<Span> written = after.from_host(offsets.written()[index]);
    if (!replaced || !written) continue;
    UnitEdit& edit = edits.emplace_back(UnitEdit{index, *replaced, *written});
    if (written->empty() ? holds_code(old_code, *replaced) : holds_code(new_code, *written)) {
      edit.place = written->begin;
    } else if (const syntax::Sample* sample = new_code.sample_at(written->begin);
               sample != nullptr && sample->kind == syntax::Sample::Kind::doctest) {
      // A doctest runs after the whole module has, and sees its names.
      edit.place = after.text().size();
    }
  }
  return edits;
}

/// Follows a rule's edits through the units of one file.
class FileUpkeep {
 public:
  FileUpkeep(const ImportRule& rule, std::string_view rule_id, const syntax::Document& before,
             const EditSet& edits, Neighbours* neighbours)
      : rule_(rule),
        rule_id_(rule_id),
        offsets_(edits),
        changes_{.edited = edits.apply(before.text())},
        after_(before.path(), changes_.edited, before.language()),
        old_units_(CodeUnit::all_in(before)),
        units_(CodeUnit::all_in(after_)),
        found_(units_.size()),
        context_{neighbours, before.path()} {}

  ImportChanges run() {
    std::vector<Edit> all;
    for (size_t index = 0; index < units_.size(); ++index) {
      const CodeUnit& unit = units_[index];
      for (const CodeUnit& old : old_units_) {
        if (old.language() != unit.language()) continue;
        std::vector<UnitEdit> edits = edits_in(old, unit, offsets_);
        if (edits.empty() && !is_same_script(old, unit)) continue;
        add_template_edits(unit, edits);
        if (!edits.empty()) found_[index] = follow(old, unit, std::move(edits));
        std::ranges::move(unit.to_host(found_[index]), std::back_inserter(all));
        break;
      }
    }
    if (!changes_.obstacles.empty()) return std::move(changes_);
    std::ranges::stable_sort(all, {}, [](const Edit& edit) { return edit.span.begin; });
    for (Edit& edit : all) changes_.edits.add(edit.span, std::move(edit.text));
    return std::move(changes_);
  }

 private:
  static bool is_same_script(const CodeUnit& old, const CodeUnit& unit) {
    return unit.is_in_component() && old.text() == unit.text();
  }

  const ModuleSystem* language_of(const CodeUnit& unit) const {
    return module_system_of(syntax::Document(context_.path, unit.text(), unit.language()));
  }

  const std::vector<Imported>& wanted_in(const CodeUnit& unit) const {
    static const std::vector<Imported> nothing;
    const auto found = rule_.wanted.find(language_of(unit));
    return found != rule_.wanted.end() ? found->second : nothing;
  }

  /// A component's template gets its names from the scripts.
  void add_template_edits(const CodeUnit& unit, std::vector<UnitEdit>& edits) const {
    if (!unit.is_in_component()) return;
    const Span end{unit.text().size(), unit.text().size()};
    for (size_t index = 0; index < offsets_.written().size(); ++index) {
      const Span written = offsets_.written()[index];
      const auto holds_it = [&](const CodeUnit& each) {
        return each.from_host(written).has_value();
      };
      const auto is_named = [&](const Imported& item) {
        return !find_word(written.of(changes_.edited), item.local).empty();
      };
      if (std::ranges::any_of(wanted_in(unit), is_named) &&
          std::ranges::none_of(units_, holds_it)) {
        edits.push_back({index, {SIZE_MAX, SIZE_MAX}, end, end.begin});
      }
    }
  }

  std::vector<Imported> inherited_by(const CodeUnit& unit) const {
    std::vector<Imported> items;
    for (size_t index = 0; index < units_.size() && unit.is_in_component(); ++index) {
      const CodeUnit& other = units_[index];
      if (&other == &unit || language_of(other) != language_of(unit)) continue;
      const Reading reading(found_[index].apply(other.text()), other.language(), context_);
      if (reading.imports) std::ranges::copy(reading.imports->items(), std::back_inserter(items));
    }
    return items;
  }

  /// Returns the changes to the unit's text.
  EditSet follow(const CodeUnit& before, const CodeUnit& after, std::vector<UnitEdit> edits) {
    const std::vector<Imported>& wanted = wanted_in(after);
    const auto is_to_code = [](const UnitEdit& edit) { return edit.place.has_value(); };
    changes_.lacks_language |= wanted.empty() && !rule_.wanted.empty() &&
                               has_feature(after.language(), syntax::feature::minus_subtracts) &&
                               std::ranges::any_of(edits, is_to_code);
    if (language_of(after) == nullptr || (wanted.empty() && !rule_.prunes)) return {};

    const Reading old(std::string(before.text()), before.language(), context_);
    const std::string outside = after.outside();
    ImportContext context = context_;
    context.outside = outside;
    context.start = after.start_for(edits.front().written.begin);
    context.inherited = inherited_by(after);
    context.is_classic_script = after.is_classic_script();
    for (const UnitEdit& edit : edits) context.written.push_back(edit.written);
    auto now =
        std::make_unique<Reading>(std::string(after.text()), after.language(), std::move(context));
    if (old.imports && now->imports) {
      return Upkeep(rule_, wanted, old, std::move(now), std::move(edits))
          .run(rule_id_, changes_.obstacles);
    }
    // A syntax error that the edits make is the check's to report.
    for (const UnitEdit& edit : edits) {
      if (old.imports || wanted.empty() || !is_to_code(edit)) continue;
      changes_.obstacles.insert(
          {edit.index,
           {Code::unparsed, "it needs an import, which code that does not parse cannot get"}});
    }
    return {};
  }

  const ImportRule& rule_;
  std::string_view rule_id_;
  OffsetMap offsets_;
  ImportChanges changes_;
  syntax::Document after_;
  std::vector<CodeUnit> old_units_;
  std::vector<CodeUnit> units_;
  std::vector<EditSet> found_;  ///< For each of `units_`.
  ImportContext context_;       ///< What holds for them all.
};

}  // namespace

bool ImportRule::add(std::string_view statements) {
  bool is_read = false;
  for (const ModuleSystem* language : module_systems()) {
    for (Imported& item : language->parse_imports(statements)) {
      wanted[language].push_back(std::move(item));
      is_read = true;
    }
  }
  return is_read;
}

ImportChanges follow_imports(const ImportRule& rule, std::string_view rule_id,
                             const syntax::Document& before, const EditSet& edits,
                             Neighbours* neighbours) {
  return edits.empty() ? ImportChanges()
                       : FileUpkeep(rule, rule_id, before, edits, neighbours).run();
}

}  // namespace rewright::lang
