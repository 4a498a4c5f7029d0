#include "lang/python/docstring.h"

#include <algorithm>

#include "lang/python/snippet.h"
#include "rewright/text/ascii.h"
#include "rewright/text/lines.h"

namespace rewright::lang::python {
namespace {

bool is_listed(std::string_view word, std::string_view list) {
  return std::ranges::count(split(list, ','), ascii_lowercase(word)) > 0;
}

bool is_underline(std::string_view line) {
  line = trim(line);
  return line.size() >= 3 && line.find_first_not_of("-=") == std::string_view::npos;
}

/// Follows a docstring's headings, line by line.
class Sections {
 public:
  /// Whether an entry on this line would be a parameter's.
  bool enter(std::string_view line, std::string_view next_line) {
    const std::string_view content = trim(line);
    if (content.empty() || is_underline(content)) return false;
    const size_t indent = line.size() - trim_left(line).size();
    const bool is_underlined = is_underline(next_line);
    const bool is_title = content.ends_with(':') && is_upper(content.front()) &&
                          content.size() < 30 && indent < entry_indent_;
    if (is_underlined || is_title) {
      const std::string_view title = content.substr(0, content.find(':'));
      is_about_parameters_ = is_listed(title,
                                       "args,arguments,parameters,params,keyword args,kwargs,"
                                       "keyword arguments,keyword parameters,other parameters");
      is_numpy_ = is_underlined;
      has_heading_ = true;
      entry_indent_ = unset;
      return false;
    }
    if (!has_heading_) return true;
    if (entry_indent_ == unset) entry_indent_ = indent;
    // Deeper lines carry on an entry, but hand-made lists are often off by one.
    return is_about_parameters_ && indent <= entry_indent_ + 1;
  }

  bool is_numpy() const { return is_numpy_; }
  bool has_heading() const { return has_heading_; }

 private:
  static constexpr size_t unset = SIZE_MAX;

  bool has_heading_ = false;
  bool is_about_parameters_ = false;
  bool is_numpy_ = false;
  size_t entry_indent_ = unset;
};

/// `name:`, `name (type):`, `a, name : type` or `name -- text`.
bool starts_entry(std::string_view before, std::string_view after, const Sections& sections) {
  const auto is_in_list = [](char c) { return is_name_byte(c) || is_one_of(c, ", *\\"); };
  before = trim(before);
  if (before == "-") before = {};
  const std::string_view list = trim_right(before.substr(0, before.find_last_not_of("*\\") + 1));
  if (!list.empty() && !(list.ends_with(',') && std::ranges::all_of(list, is_in_list)))
    return false;
  after = trim_left(after);
  if (after.starts_with(',')) after.remove_prefix(skip_while(after, 0, is_in_list));
  if (after.empty()) return sections.is_numpy();
  if (after.starts_with('(')) {
    return sections.has_heading() || after.find("):") != std::string_view::npos;
  }
  return (after.starts_with(':') && !after.starts_with("::")) || after.starts_with("--");
}

/// `:param type name:`, `:type name:` or `@param name`.
bool is_field(std::string_view before, std::string_view after) {
  before = trim_left(before);
  if (before.empty() || !is_one_of(before.front(), ":@")) return false;
  const size_t end = skip_while(before, 1, is_alpha);
  const bool is_last = trim_left(after).starts_with(':');
  return is_listed(before.substr(1, end - 1),
                   "param,parameter,arg,argument,key,keyword,kwarg,kwparam,type,paramtype") &&
         !is_one_of(':', before.substr(end)) &&
         (is_last || (before.front() == '@' && trim(before.substr(end)).empty()));
}

/// A variable in a short piece of code: not a member, a call's keyword, a string or a link.
bool is_variable_in(std::string_view text, const syntax::Sample& sample, Span word) {
  constexpr size_t longest_span = 500;
  if (sample.span.size() > longest_span) return false;
  const std::string_view before = Span{sample.span.begin, word.begin}.of(text);
  const std::string_view after = trim_left(Span{word.end, sample.span.end}.of(text));
  const bool is_keyword = after.starts_with('=') && !after.starts_with("==") &&
                          std::ranges::count(before, '(') > std::ranges::count(before, ')');
  const bool is_quoted = std::ranges::count(before, '"') % 2 + std::ranges::count(before, '\'') % 2;
  if (is_keyword || is_quoted || is_one_of(text[word.begin - 1], "./-")) return false;
  const size_t tick = sample.span.begin + before.find('`');
  if (byte_at(text, tick - 1) != ':') return true;
  const Span role{skip_back_while(text, tick - 1, is_alpha), tick - 1};
  return !is_listed(role.of(text), "func,meth,class,mod,exc,ref,doc,term,const,data");
}

}  // namespace

std::vector<Span> parameter_mentions(const syntax::Document& document, Span body,
                                     const index::NameSet& names) {
  constexpr size_t longest_lead = 200;
  const std::string_view text = document.text();
  const std::vector<std::string_view> lines = split_lines(body.of(text));
  std::vector<Span> found;
  Sections sections;
  for (size_t at = 0; at < lines.size(); ++at) {
    const std::string_view line = lines[at];
    const bool takes_entry = sections.enter(line, at + 1 < lines.size() ? lines[at + 1] : "");
    const auto offset = static_cast<size_t>(line.data() - text.data());
    for (const Span word : names.find_all(line)) {
      const Span span{offset + word.begin, offset + word.end};
      const std::string_view before = line.substr(0, word.begin);
      const std::string_view after = line.substr(word.end);
      const syntax::Sample* sample = document.sample_at(span.begin);
      const bool is_inline = sample != nullptr && sample->kind == syntax::Sample::Kind::inline_span;
      const bool may_be_entry = word.begin < longest_lead && (!sample || sections.has_heading());
      const bool is_entry =
          may_be_entry &&
          (is_field(before, after) || (takes_entry && starts_entry(before, after, sections)));
      if (is_inline ? is_variable_in(text, *sample, span) : is_entry) found.push_back(span);
    }
  }
  return found;
}

}  // namespace rewright::lang::python
