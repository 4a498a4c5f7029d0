#include "rewright/land/record.h"
#include "rewright/text/ascii.h"
#include "rewright/text/error.h"
#include "rewright/text/path.h"
#include "testing/fuzz.h"

namespace rewright::testing {
namespace {

void check_record(const land::Record& record) {
  const std::string text = land::record_text(record);
  must_hold(is_ascii(text) && text.find("\n\n") == text.npos);
  const std::vector<land::Record> again = land::records_in(text + "\n\nRewright-Transform: 1", "x");
  must_hold(again.size() == 1 && land::record_text(again[0]) == text);
  must_hold(!leaves_root(record.selection.root));
  for (const std::string& path : record.selection.paths) must_hold(!leaves_root(path));

  spec::Choices choices;
  choices.sealed_in = [](const std::string& /*path*/) { return nullptr; };
  for (const std::string& file : spec::compile(record.transforms, choices).files_in_use) {
    must_hold(file.ends_with("/codespell_lib/data/dictionary.txt"));
  }
}

}  // namespace

void fuzz(std::string_view input) {
  // The second form puts the corpus of transforms to use.
  for (const std::string& message :
       {std::string(input),
        fmt::format(
            R"({{"rewright": "", "id": "", "transforms": [{{"name": "", "transform": {}}}]}})"
            "\n\nRewright-Transform: 1\n",
            input)}) {
    try {
      for (const land::Record& record : land::records_in(message, "fuzz")) check_record(record);
    } catch (const Error& error) {
      must_hold(error.what()[0] != '\0');
    }
  }
}

}  // namespace rewright::testing
