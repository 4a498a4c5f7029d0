#include "rewright/match/regex.h"
#include "rewright/match/template.h"
#include "rewright/text/unicode.h"
#include "testing/fuzz.h"

namespace rewright::testing {

/// A template on the first line, then what its captures took.
void fuzz(std::string_view input) {
  if (!is_valid_utf8(input)) return;
  const std::string_view text = take_line(input);
  const std::vector<std::string> names{"", "", "a"};
  const std::vector<std::string_view> captures{input, input, input};
  match::Params params;
  params.declare("p", std::string(input));
  const match::Tables tables{{"t", std::make_shared<match::Table>(match::Table{{"k", "v"}})}};

  const match::Template literal(match::escape_template(text), names, params, tables);
  must_hold(literal.expand(captures).text == text);
  try {
    must_hold(is_valid_utf8(match::Template(text, names, params, tables).expand(captures).text));
    for (const auto target : {match::Params::Target::regex, match::Params::Target::glob}) {
      must_hold(is_valid_utf8(params.expand(text, target)));
    }
  } catch (const match::SyntaxError& error) {
    must_hold(error.offset <= text.size());
  }
}

}  // namespace rewright::testing
