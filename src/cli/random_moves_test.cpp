// Random moves in generated trees. The oracle follows each link on the real disk, with
// std::filesystem, and knows nothing of how rewright reads or writes one.
#include <filesystem>
#include <set>
#include <sstream>

#include "rewright/text/escape.h"
#include "testing/catch.h"
#include "testing/random.h"
#include "testing/sandbox.h"

namespace rewright::random_moves {
namespace {

namespace fs = std::filesystem;
using testing::Files;
using testing::Random;
using testing::Sandbox;

/// One way to write a reference, as a whole line.
struct Form {
  std::string extension;
  std::string before;
  std::string after;
  bool is_url = false;
  bool names_page = false;
};

const std::vector<Form> forms = {
    {".md", "[text](", "#part \"title\")", true},
    {".md", "- ![image](<", ">)", true},
    {".md", "[label]: ", "?query", true},
    {".md", "<a href='", "'>text</a>", true},
    {".html", "<img src=\"", "\">", true},
    {".rst", ".. literalinclude:: ", ""},
    {".rst", ":download:`text <", ">`"},
    {".rst", ":doc:`", "`", false, true},
    {".h", "#include \"", "\""},
};

std::string replace_all(std::string text, const std::string& from, const std::string& to) {
  for (size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::string random_directory(Random& random) {
  const std::vector<std::string> names = {"a/", "b/", "guide/", "my docs/", "é/"};
  std::string directory;
  for (size_t depth = random.below(3); depth > 0; --depth) directory += random.pick(names);
  return directory;
}

std::string random_file(Random& random, const std::string& extension) {
  const std::vector<std::string> names = {"one", "two", "read me", "x_y", "start"};
  return random_directory(random) + random.pick(names) + extension;
}

std::string way_between(const std::string& file, const std::string& target) {
  return (fs::path("/") / target).lexically_relative((fs::path("/") / file).parent_path());
}

std::string random_link(Random& random, const std::string& file, const std::string& target) {
  const Form& form = random.pick(forms);
  if (!file.ends_with(form.extension) || (form.names_page && !target.ends_with(".rst"))) return "";
  std::string way = way_between(file, target);
  if (form.extension != ".h" && random.one_in(4)) {
    way = "/" + target;
  } else if (random.one_in(4)) {
    way = "./" + way;
  }
  if (form.names_page) way.resize(way.size() - 4);
  return form.before + (form.is_url ? replace_all(way, " ", "%20") : way) + form.after + "\n\n";
}

/// Writes files whose first line says which they are, and symlinks. Returns their paths.
std::vector<std::string> write_tree(Random& random, const Sandbox& box) {
  std::set<std::string> unique;
  while (unique.size() < 14) unique.insert(random_file(random, random.pick(forms).extension));
  std::vector<std::string> paths(unique.begin(), unique.end());
  for (size_t number = 0; number < paths.size(); ++number) {
    std::string text = "file " + std::to_string(number) + "\n\n";
    for (int tries = 0; tries < 16; ++tries) {
      text += random_link(random, paths[number], random.pick(paths));
    }
    box.write(paths[number], text);
  }
  fs::permissions(box.root() + "/" + paths[0], fs::perms::owner_exec, fs::perm_options::add);
  const auto beside_a_file = [&](const std::string& name) -> std::string {
    return fs::path(random.pick(paths)).replace_filename(name);
  };
  const std::vector<std::string> others = {beside_a_file("link.lnk"), beside_a_file("empty.dat"),
                                           beside_a_file("binary.dat")};
  fs::create_symlink(way_between(others[0], random.pick(paths)), box.root() + "/" + others[0]);
  box.write(others[1], "");
  box.write(others[2], std::string("\0\1\2", 3));
  paths.insert(paths.end(), others.begin(), others.end());
  return paths;
}

std::string random_transform(Random& random, const std::vector<std::string>& paths) {
  std::map<std::string, std::string> pairs;
  for (size_t left = 1 + random.below(3); left > 0; --left) {
    const fs::path file = random.pick(paths);
    const fs::path other = random.pick(paths);
    if (file.has_parent_path() && random.one_in(2)) {
      pairs[file.parent_path()] = random_directory(random) + (random.one_in(2) ? "new" : "a");
    } else if (file.extension() == other.extension()) {
      pairs[file] = other;
      pairs[other] = random.one_in(2) ? file.string() : random_file(random, file.extension());
    } else {
      pairs[file] = random_file(random, file.extension());
    }
  }
  std::string json;
  for (const auto& [from, to] : pairs) json += json_string(from) + ": " + json_string(to) + ",";
  return R"({"rules": [{"move": {)" + json + "}}]}";
}

std::string first_line(const fs::path& path) {
  if (!fs::is_regular_file(path)) return "nothing at " + path.string();
  const std::string text = testing::read_file(path);
  return text.substr(0, text.find('\n'));
}

std::string follow(const std::string& line, const fs::path& file, const fs::path& root) {
  for (const Form& form : forms) {
    if (!line.starts_with(form.before) || !line.ends_with(form.after)) continue;
    std::string way =
        line.substr(form.before.size(), line.size() - form.before.size() - form.after.size());
    if (form.is_url) way = replace_all(way, "%20", " ");
    if (form.names_page) way += ".rst";
    const fs::path target = way.starts_with('/') ? root / way.substr(1) : file.parent_path() / way;
    return form.before + first_line(target.lexically_normal());
  }
  return line;
}

/// Each file and symlink, with every path in it replaced by what it leads to.
std::multiset<std::string> meaning_of(const Sandbox& box) {
  std::multiset<std::string> meaning;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(box.root())) {
    if (entry.is_symlink()) {
      meaning.insert("symlink to " + first_line(entry.path()));
    } else if (entry.is_regular_file()) {
      std::istringstream lines(testing::read_file(entry.path()));
      std::string text;
      for (std::string line; std::getline(lines, line);) {
        text += follow(line, entry.path(), box.root()) + "\n";
      }
      meaning.insert(text);
    }
  }
  return meaning;
}

TEST_CASE("after random moves every link leads to the same content", "[move]") {
  const std::string state =
      R"(find . -printf '%y %p %l\n' -type f -exec cksum {} + -executable -print | LC_ALL=C sort)";
  int applied = 0;
  for (uint64_t seed = 1; seed <= 40; ++seed) {
    Random random(seed);
    const Sandbox box;
    const std::string transform = random_transform(random, write_tree(random, box));
    CAPTURE(seed, transform);
    testing::write_file(box.scratch() + "/t.json", transform);
    const std::multiset<std::string> meaning = meaning_of(box);
    const std::string before = box.must_run(state);

    const testing::Outcome preview = box.run(R"(rewright diff -t "$TMP/t.json" >"$TMP/patch")");
    const testing::Outcome outcome = box.run(R"(rewright apply --strict -t "$TMP/t.json")");
    CAPTURE(outcome.err);
    REQUIRE(preview.status == outcome.status);
    const std::string after = box.must_run(state);
    if (outcome.status != 0) {
      REQUIRE_THAT(outcome.err, ContainsSubstring("cannot move"));
      REQUIRE(after == before);
    }
    if (after == before) continue;
    ++applied;
    REQUIRE(meaning_of(box) == meaning);
    REQUIRE(box.must_run("rewright undo && " + state) == before);
    REQUIRE(box.must_run(R"(git apply --whitespace=nowarn "$TMP/patch" && )" + state) == after);
  }
  CHECK(applied >= 20);
}

}  // namespace
}  // namespace rewright::random_moves
