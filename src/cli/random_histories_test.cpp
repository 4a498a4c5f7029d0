// Random histories with a migration in them. The oracle is plain git, which merges or rebases the
// branch as if there were no migration, followed by `apply` on the files of its result.
#include <fmt/format.h>

#include <cstdlib>
#include <map>

#include "rewright/text/ascii.h"
#include "testing/catch.h"
#include "testing/random.h"
#include "testing/sandbox.h"

namespace rewright::random_histories {
namespace {

using testing::Random;
using testing::Sandbox;
using testing::shell_quote;

/// For a longer search, set REWRIGHT_SEEDS.
uint64_t seed_count(uint64_t usual) {
  const char* chosen = std::getenv("REWRIGHT_SEEDS");
  return chosen != nullptr ? std::stoull(chosen) : usual;
}

const std::vector<std::string> all_rules = {
    R"({"text": "red", "to": "dark red"})",
    R"({"text": {"left": "right", "right": "left"}})",
    R"x({"regex": "size (\\d+)", "to": "size ${1|add(1)}"})x",
    R"({"identifier": "basket_id", "to": "cart_key"})",
    R"x({"pattern": "pay(${a}, ${b})", "to": "pay(${b}, ${a})", "files": "*.py"})x",
    R"({"text": "# Setup", "to": "# Install"})",
    R"({"symbol": "shop.core.total", "to": "shop.core.amount"})",
    R"({"move": "docs/guide.md", "to": "manual/start/guide.md"})",
    R"({"move": "notes", "to": "archive/notes"})",
    R"({"move": "shop/util.py", "to": "shop/tools.py"})",
};

/// Writes the shell commands that make a history. It knows the files of the branch that it is on.
class Author {
 public:
  explicit Author(Random& random) : random_(random) {}

  std::string first_commit() {
    std::string script =
        "mkdir docs notes shop app && echo '# Setup' >docs/guide.md && echo kept >notes/kept.txt\n"
        "printf 'def total(n):\\n    return n\\n' >shop/core.py && echo 'N = 1' >shop/util.py\n"
        "echo '\"The shop.\"' >shop/__init__.py\n";
    files = {"docs/guide.md"};
    for (int count = 0; count < 5; ++count) script += new_file();
    return script + "save Start\n";
  }

  std::string commits(size_t count) {
    std::string script;
    for (; count > 0; --count) {
      for (size_t left = 1 + random_.below(3); left > 0; --left) script += change();
      script += fmt::format("git add -A && git commit -q --allow-empty -m 'Work {}'\n", ++serial_);
    }
    return script;
  }

  std::string transform() {
    std::vector<std::string> left = all_rules;
    std::vector<std::string> rules;
    for (size_t count = 1 + random_.below(4); count > 0; --count) {
      const auto rule = left.begin() + static_cast<ptrdiff_t>(random_.below(left.size()));
      rules.push_back(*rule);
      left.erase(rule);
    }
    return R"({"rules": [)" + join(rules, ", ") + "]}";
  }

  std::vector<std::string> files;

 private:
  /// Each line is unlike any other, so that only one merge of two files is right.
  std::string line_for(const std::string& path) {
    static const std::vector<std::string> code = {"shop.core.total({})", "pay(basket_id, {})",
                                                  "print(shop.util.N, 'left', {})", "x = {}"};
    static const std::vector<std::string> prose = {
        "A red basketId, {}.",          "Go left, then right, {}.", "It has size 4, {}.",
        "[{}](../docs/guide.md#setup)", "[{}](../notes/kept.txt)",  "Plain words, {}."};
    return fmt::format(fmt::runtime(random_.pick(path.ends_with(".py") ? code : prose)), ++serial_);
  }

  std::string new_file() {
    static const std::vector<std::string> names = {"docs/p{}.md", "notes/n {}.md", "app/m{}.py",
                                                   "notes/é{}.txt"};
    const std::string path = fmt::format(fmt::runtime(random_.pick(names)), ++serial_);
    std::string text = path.ends_with(".py") ? "import shop.core\nimport shop.util\n" : "";
    for (int count = 0; count < 8; ++count) text += line_for(path) + '\n';
    files.push_back(path);
    return fmt::format("printf %s {} | install -Dm644 /dev/stdin '{}'\n", shell_quote(text), path);
  }

  std::string change() {
    const size_t index = random_.below(files.size());
    const std::string path = files[index];
    const size_t kind = random_.below(12);
    if (kind < 2) return new_file();
    if (kind == 2) return fmt::format("chmod +x '{}'\n", path);
    if (index == 0) return fmt::format("echo {} >>{}\n", shell_quote(line_for(path)), path);
    if (kind == 3) {
      files.erase(files.begin() + static_cast<ptrdiff_t>(index));
      return fmt::format("rm '{}'\n", path);
    }
    if (kind == 4) {
      files[index].insert(path.rfind('.'), "x");
      return fmt::format("mv '{}' '{}'\n", path, files[index]);
    }
    const size_t line = 3 + random_.below(6);
    return fmt::format(
        "sed -i {} '{}'\n",
        shell_quote(kind == 5 ? fmt::format("{}d", line)
                              : fmt::format("{}{} {}", line, kind < 8 ? 'a' : 'c', line_for(path))),
        path);
  }

  Random& random_;
  size_t serial_ = 0;
};

/// The tag `before` is main without the migration, and `old` is the tip of the branch `topic`.
/// Half of the histories are used from a linked work tree, and half from a subfolder.
class History {
 public:
  explicit History(Random& random) {
    Author author(random);
    script = "git init -q -b main && git config user.name A && git config user.email a@b.org\n";
    script += author.first_commit() + "git checkout -qb topic\n";
    const std::vector<std::string> first_files = author.files;
    script += author.commits(1 + random.below(3)) + "git tag old && git checkout -q main\n";
    author.files = first_files;
    script += author.commits(random.below(3)) + "git tag before\n";
    script += "echo " + shell_quote(author.transform()) + " >$TMP/t.json\n";
    script += fmt::format("migrate -t $TMP/t.json {}\ngit tag new && git checkout -q --detach\n",
                          random.one_in(3) ? "--split directory" : "");
    if (random.one_in(2)) {
      script += "git worktree add -q --detach $TMP/linked\n";
      place_ = "$TMP/linked";
    }
    must_run("set -e\n" + script, ".");
    if (random.one_in(2)) place_ += "/shop";
  }

  testing::Outcome run(const std::string& command) const { return box_.run(in(place_, command)); }
  std::string must_run(const std::string& command) const { return must_run(command, place_); }

  /// The tree that plain git and then the rules give; empty when git meets a conflict.
  std::string wanted_from(const std::string& verb) const {
    return must_run(fmt::format(
        "git checkout -q --detach old && if git -c merge.directoryRenames=false {0} before >&2; "
        "then rewright apply -t $TMP/t.json --root \"$(git rev-parse --show-toplevel)\" >&2 && "
        "git add -A :/ && git write-tree && git reset -q --hard; else git {0} --abort; fi",
        verb));
  }

  std::string script;

 private:
  static std::string in(const std::string& place, const std::string& command) {
    return fmt::format(". {}/src/testing/history.sh; export GIT_EDITOR=true; cd {} || exit; {}",
                       shell_quote(testing::source_directory()), place, command);
  }
  std::string must_run(const std::string& command, const std::string& place) const {
    return box_.must_run(in(place, command));
  }

  Sandbox box_;
  std::string place_ = ".";
};

TEST_CASE("rebase and merge give what git and then the rules give", "[histories]") {
  struct Way {
    std::string start;
    std::string verb;
    std::string other;
  };
  const std::vector<Way> ways = {
      {"topic old", "rebase", "new"}, {"topic old", "merge", "new"}, {"main new", "merge", "old"}};
  size_t clean = 0;
  size_t right = 0;
  for (uint64_t seed = 1; seed <= seed_count(8); ++seed) {
    Random random(seed);
    const History history(random);
    CAPTURE(seed, history.script);
    history.must_run("rewright verify before..new");
    const std::map<std::string, std::string> wanted = {{"rebase", history.wanted_from("rebase")},
                                                       {"merge", history.wanted_from("merge")}};
    for (const Way& way : ways) {
      const std::string start =
          history.must_run("git checkout -qB " + way.start + " && git rev-parse HEAD");
      const testing::Outcome outcome = history.run("rewright " + way.verb + ' ' + way.other);
      CAPTURE(way.start, way.verb, outcome.err);
      if (outcome.status == 1) history.must_run("rewright " + way.verb + " --abort");
      if (outcome.status != 0) REQUIRE(history.must_run("git rev-parse HEAD") == start);
      history.must_run("at_rest");
      if (wanted.at(way.verb).empty()) continue;
      ++clean;
      if (outcome.status != 0) {
        REQUIRE_THAT(outcome.err, ContainsSubstring("help: "));
        continue;
      }
      ++right;
      INFO(history.must_run("git diff HEAD " + wanted.at(way.verb)));
      CHECK(history.must_run("git rev-parse HEAD^{tree}") == wanted.at(way.verb));
    }
  }
  INFO(right << " of " << clean);
  CHECK(clean >= seed_count(8));
  CHECK(right * 100 >= clean * 95);
}

/// Stands in for git. At the chosen call it sends a signal, after a delay in which git goes on.
constexpr std::string_view signalling_git = R"(#!/bin/bash
if [[ $* == *"$AT"* ]] && mkdir "$TMP/sent" 2>/dev/null; then
  [[ $WHOM == all ]] && target=0 || target=$PPID
  (sleep "$DELAY"; kill -"$SIGNAL" $target) <&- >&- 2>&- &
fi
PATH=${PATH#*:} exec git "$@"
)";

TEST_CASE("stopped at any moment, a branch is at its old tip or its new one", "[histories]") {
  for (uint64_t seed = 1; seed <= seed_count(4); ++seed) {
    Random random(seed + 1000);
    const History history(random);
    const std::string verb = seed % 4 == 0 ? "merge" : "rebase";
    const std::string reset = "git checkout -qB topic old";
    const std::string whole = fmt::format("PATH=$TMP/bin:$PATH setsid -w rewright {} new", verb);
    const std::string tree = "git rev-parse topic^{tree}";
    history.must_run("printf %s " + shell_quote(signalling_git) +
                     " | install -D /dev/stdin $TMP/bin/git");
    const std::string old_tip = history.must_run(reset + " && git rev-parse HEAD");
    const bool conflicts = history.run("AT=never " + whole).status != 0;
    const std::string new_tree = history.must_run(tree);
    if (conflicts) history.must_run("rewright " + verb + " --abort");

    const std::vector<std::string> calls =
        verb == "merge"
            ? std::vector<std::string>{"rev-list", "read-tree", "ORIG_HEAD", "--no-edit"}
            : std::vector<std::string>{"rev-list", "--empty", "--empty", "--empty"};
    for (int round = 0; round < 5; ++round) {
      const std::string moment = fmt::format(
          "AT={} DELAY=0.{:04} SIGNAL={} WHOM={} ", random.pick(calls), random.below(400),
          random.one_in(3) ? "TERM" : "KILL", random.one_in(4) ? "rewright" : "all");
      const testing::Outcome outcome =
          history.run(fmt::format("{} && rm -rf $TMP/sent && {}{}", reset, moment, whole));
      history.must_run(
          "cd \"$(git rev-parse --git-dir)\"; [ ! -e rewright-operation ] || touch rewright-draft");
      const testing::Outcome abort = history.run("rewright " + verb + " --abort");
      CAPTURE(seed, history.script, moment, outcome.err, abort.err);
      if (abort.status != 0) REQUIRE_THAT(abort.err, ContainsSubstring("is in progress"));
      history.must_run("at_rest && gives topic git branch --show-current");
      if (history.must_run("git rev-parse topic") != old_tip) {
        REQUIRE(history.must_run(tree) == new_tree);
        history.must_run("git merge-base --is-ancestor new topic");
      }
    }
  }
}

}  // namespace
}  // namespace rewright::random_histories
