#include "rules/python/names.h"

#include "rewright/index/dotted.h"
#include "rewright/index/python_modules.h"
#include "rewright/text/escape.h"

namespace rewright::rules::python {
namespace {

void check_part(std::string_view name, const Value& value) {
  if (index::PythonModules::is_keyword(name)) {
    value.fail(in_quotes(name) + " is a keyword in Python", "choose another name");
  }
}

}  // namespace

void check_identifier(std::string_view name, const Value& value) {
  if (!index::dotted::is_identifier(name)) {
    value.fail(in_quotes(name) + " is not a Python name", "use only letters, digits and _");
  }
  check_part(name, value);
}

void check_dotted_name(std::string_view name, const Value& value) {
  if (!index::dotted::is_valid(name)) {
    value.fail(in_quotes(name) + " is not a dotted Python name",
               "write it as it would be imported, such as package.module.function");
  }
  for (const std::string_view part : split(name, '.')) check_part(part, value);
}

}  // namespace rewright::rules::python
