#include "rewright/spec/program.h"
#include "rewright/spec/transform.h"
#include "rewright/text/error.h"
#include "testing/fuzz.h"

namespace rewright::testing {

void fuzz(std::string_view input) {
  // These could name a file outside the working directory, which `use` would then read.
  for (const std::string_view way_out : {"\"/", "\\/", "../", "\\u002"}) {
    if (input.find(way_out) != input.npos) return;
  }
  try {
    const spec::Transform transform = spec::parse_transform("fuzz.json", std::string(input));
    spec::compile({transform});
    spec::examples_of(transform);
  } catch (const Error& error) {
    must_hold(error.what()[0] != '\0');
  }
}

}  // namespace rewright::testing
