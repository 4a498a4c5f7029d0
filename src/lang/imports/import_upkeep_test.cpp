#include "rewright/lang/import_upkeep.h"

#include "rewright/lang/module_system.h"
#include "rewright/syntax/tree.h"
#include "rewright/text/ascii.h"
#include "testing/catch.h"
#include "testing/random.h"

namespace rewright::lang {
namespace {

/// How one language's files are made up. `Old` is the name that the rule turns into `Fresh`.
struct Dialect {
  std::string path;
  std::string head;
  std::vector<std::string> others;       ///< What may stand around the import of `Old`.
  std::vector<std::string> old_imports;  ///< Ways to import it.
  std::string body;
  std::string statement;
};

const std::vector<Dialect>& dialects() {
  static const std::vector<Dialect> all = {
      {"a.py",
       "\"\"\"Doc.\"\"\"\n",
       {"import os\n", "\n", "# note\n", "from kit import a, z\n", "from kit import (\n    b,\n)\n",
        "import re; import sys\n", "from kit import c, \\\n    d\n"},
       {"from kit import Old\n", "from was import e, Old, f\n", "import g; from was import Old\n",
        "from was import (Old,  # note\n    h)\n", "from was import (\n    i,\n    Old\n)\n"},
       "x = Old.of(1)\n",
       "from kit import Fresh"},
      {"a.ts",
       "// Copyright\n",
       {"import 'setup';\n", "\n", "/* note */\n", "import { a, z } from 'kit'\n",
        "import type { T } from 'kit';\n", "import * as all from 'kit';\n",
        "import {} from 'kit';\n"},
       {"import Old from 'kit';\n", "import Old, { b } from 'was';\n",
        "import c, { Old } from 'was'\n", "import {\n  d, // note\n  e as Old\n} from 'was';\n",
        "const { Old, f } = require('was');\n"},
       "export const x = Old.of(1);\n",
       "import { Fresh } from 'kit'"},
      {"a.go",
       "package a\n",
       {"import \"os\"\n", "\n", "// note\n", "import (\n\t\"fmt\"\n\n\t_ \"a.org/b\"\n)\n",
        "import ()\n", "import (\"io\"; \"net\")\n"},
       {"import \"was/Old\"\n", "import (\n\tOld \"was\" // note\n)\n",
        "import (Old \"was\"; \"log\")\n"},
       "var x = Old.Of(1)\n",
       "import \"kit/Fresh\""},
      {"A.java",
       "package a;\n",
       {"import java.util.*;\n", "\n", "/** Note. */\n", "import static kit.A.b;\n",
        "import kit.A; import kit.Z;\n"},
       {"import was.Old;\n", "import was.B; import was.Old; // note\n"},
       "class A { int x = Old.of(1); }\n",
       "import kit.Fresh;"},
      {"a.rs",
       "//! Doc.\n",
       {"use std::fmt;\n", "\n", "// note\n", "use kit::{A, Z};\n", "use kit::B;\n",
        "use kit::{};\n", "#[cfg(test)]\nuse kit::C;\n", "pub use kit::D;\n"},
       {"use kit::Old;\n", "use was::{self, Old};\n", "use {was::Old, was::e};\n",
        "use was::{\n    f::{Old},\n    g, // note\n};\n", "#[cfg(unix)]\nuse was::H as Old;\n"},
       "const X: u8 = Old::new(1);\n",
       "use kit::Fresh;"},
  };
  return all;
}

std::string random_file(testing::Random& random, const Dialect& dialect) {
  std::string text = dialect.head;
  const size_t count = 1 + random.below(5);
  const size_t old_at = random.below(count);
  for (size_t index = 0; index < count; ++index) {
    const std::vector<std::string>& lines = index == old_at ? dialect.old_imports : dialect.others;
    text += lines[random.below(lines.size())];
  }
  return text + dialect.body;
}

/// The text after the last `Old` has become `Fresh`.
ImportChanges renamed(const Dialect& dialect, const std::string& text) {
  ImportRule rule{.prunes = true};
  REQUIRE(rule.add(dialect.statement));
  EditSet edits;
  edits.add(find_word(text, "Old").back(), "Fresh");
  return follow_imports(rule, "rule", syntax::Document(dialect.path, text), edits, nullptr);
}

std::multiset<std::string> imported_names(const std::string& path, const std::string& text) {
  const syntax::Document document(path, text);
  const ImportContext alone;
  const auto imports = module_system_of(document)->read_imports(document, alone);
  std::multiset<std::string> names;
  for (const Imported& item : imports->items()) names.insert(item.local);
  return names;
}

TEST_CASE("one import comes and one goes, whatever stands around them") {
  testing::Random random(1);
  for (const Dialect& dialect : dialects()) {
    for (int round = 0; round < 60; ++round) {
      const std::string text = random_file(random, dialect);
      const ImportChanges changes = renamed(dialect, text);
      const std::string result = changes.edits.apply(changes.edited);
      CAPTURE(text, result);
      REQUIRE(!syntax::Document(dialect.path, result).tree()->has_error());
      std::multiset<std::string> expected = imported_names(dialect.path, text);
      expected.erase("Old");
      expected.insert("Fresh");
      REQUIRE(imported_names(dialect.path, result) == expected);
    }
  }
}

TEST_CASE("code with a piece cut out keeps the rule's edit") {
  testing::Random random(2);
  for (const Dialect& dialect : dialects()) {
    for (int round = 0; round < 100; ++round) {
      std::string text = random_file(random, dialect);
      const size_t imports_end = text.size() - dialect.body.size() - 1;
      const size_t begin = random.below(imports_end);
      text.erase(begin, std::min(1 + random.below(8), imports_end - begin));
      CAPTURE(text);
      const ImportChanges changes = renamed(dialect, text);
      REQUIRE(
          changes.edits.apply(changes.edited)
              .ends_with(std::string_view(changes.edited).substr(changes.edited.rfind("Fresh"))));
    }
  }
}

}  // namespace
}  // namespace rewright::lang
