#include "rewright/rules/registry.h"
#include "rewright/text/ascii.h"

namespace rewright::rules {
namespace {

void refuse_sed_references(const Value& to) {
  const std::string& text = to.as_string();
  for (size_t at = text.find('\\'); at != std::string::npos; at = text.find('\\', at + 2)) {
    const char digit = byte_at(text, at + 1);
    if (!is_digit(digit) || digit == '0') continue;
    to.fail_at(at, fmt::format("\\{} would be written as plain text", digit),
               fmt::format("write ${0} for the capture; for a backslash before a {0}, put the "
                           "backslash in a param or a capture",
                           digit));
  }
}

class RegexFinder : public Finder {
 public:
  explicit RegexFinder(const RuleSpec& spec)
      : regex_(spec.regex_of(spec.subject, {.ignore_case = spec.flag("ignore_case")})),
        replacement_(spec.replacement(regex_.group_names())),
        conditions_(spec.conditions(regex_.group_names())),
        asks_for_end_(ascii_lowercase(spec.subject.text).find("\\z") != std::string::npos) {
    if (const Value* to = spec.object.find("to")) refuse_sed_references(*to);
  }

  match::Needles needles() const override { return regex_.needles(); }

  void find(const syntax::Document& document, Matches& matches) const override {
    const std::string_view text = document.text();
    std::vector<std::string_view> captures(regex_.group_names().size());
    // The bytes that may be searched twice, which keeps `.*` linear on a line of many strings.
    size_t allowance = 16 * text.size() + 1'000'000;
    for (match::RegexSearch search(regex_, text); search.next();) {
      const Span span = search.span();
      // No line follows the final line end, though `$` matches there.
      if (span.begin == text.size() && text.ends_with('\n') && !asks_for_end_) break;
      for (size_t number = 0; number < captures.size(); ++number) {
        captures[number] = search.group(number).value_or(Span{}).of(text);
      }
      if (!conditions_.hold(captures)) continue;
      if (!matches.is_in_scope(span)) {
        if (span.size() > allowance) continue;
        allowance -= span.size();
        look_again_inside(span, document, matches.scope(), search);
      } else if (!matches.is_exempt(span)) {
        add_match(span, captures, matches);
      }
    }
  }

 private:
  /// A match that strays out of scope must not hide one that lies wholly inside.
  static void look_again_inside(Span span, const syntax::Document& document,
                                syntax::ScopeFilter scope, match::RegexSearch& search) {
    const std::optional<Span> rejected = document.scopes().next_rejected(span.begin, scope);
    if (rejected && rejected->end < span.end) search.resume_at(rejected->end);
  }

  void add_match(Span span, const std::vector<std::string_view>& captures, Matches& matches) const {
    if (!replacement_) return matches.add(span, std::nullopt);
    match::Expansion expansion = replacement_->expand(captures);
    if (expansion.problem.empty()) {
      matches.replace(span, std::move(expansion.text));
    } else {
      matches.report(span, Code::unsafe_edit, std::move(expansion.problem));
    }
  }

  match::Regex regex_;
  std::optional<match::Template> replacement_;
  CaptureConditions conditions_;
  bool asks_for_end_;
};

}  // namespace

Behaviour make_regex_rule(const RuleSpec& spec) {
  return std::make_shared<const RegexFinder>(spec);
}

}  // namespace rewright::rules
