#include <csignal>
#include <set>

#include "commit/test_bench.h"
#include "testing/catch.h"

namespace rewright::commit {
namespace {

/// Thousands of runs would otherwise spend their time waiting for a real disk.
class InMemory {
 public:
  InMemory() {
    if (access("/dev/shm", W_OK) == 0) setenv("TMPDIR", "/dev/shm", 1);
  }
  ~InMemory() { setenv("TMPDIR", previous_.c_str(), 1); }

 private:
  std::string previous_ = std::filesystem::temp_directory_path();
};

/// Every kind of change at once.
struct Medley : Bench {
  Medley()
      : Bench{{"a", "old a"},       {"b", "b"},
              {"dir/only", "only"}, {"edited", "one old, two old"},
              {"file", "old file"}, {"private/deep/key", "key"}} {
    std::filesystem::create_symlink("a", at("link"));
    std::filesystem::create_directory(at("private/empty"));
    chmod(at("private").c_str(), 0700);
    chmod(at("edited").c_str(), 0750);
    setxattr(at("edited").c_str(), "user.note", "kept", 4, 0);
    changes = {edit("a", "b"),
               move("b", "a"),
               move("dir/only", "dir"),
               edit("edited"),
               edit("file", "file/inside"),
               create("fresh", "a new file"),
               create("made/for/it", "one in new folders"),
               create("private/deep", "one where a folder was"),
               retarget("link", "link", "b"),
               move("private/deep/key", "secret/deep/key"),
               move("private/empty", "secret/empty", tree::Kind::directory)};
    start = picture();
    apply(changes);
    end = picture();
    undo();
  }

  /// Runs `work` with calls from number `first` up to `last` failing. False if none was reached.
  bool with_faults(size_t first, size_t last, int code, const std::function<void()>& work) {
    size_t calls = 0;
    options.hook = [&](std::string_view, std::string_view) {
      const size_t call = calls++;
      return call >= first && call <= last ? code : 0;
    };
    failed = false;
    try {
      work();
    } catch (const Error&) {
      failed = true;
    }
    options.hook = nullptr;
    return calls > first;
  }

  /// When every later call fails too, the disk is left just as by a kill.
  bool stopped_dead(size_t call, const std::function<void()>& work) {
    return with_faults(call, SIZE_MAX, EIO, work);
  }

  bool has_record() const {
    return std::ranges::any_of(
        records(), [](const std::string& path) { return path.find("/draft.") == path.npos; });
  }

  void require_whole_files() const {
    std::set<std::string> whole;
    for (const Picture* known : {&start, &end}) {
      for (const auto& entry : *known) whole.insert(entry.second);
    }
    const Picture now = picture();
    for (const auto& [path, description] : now) {
      if (path.find(".rewright-") == path.npos && !description.starts_with("40")) {
        REQUIRE(whole.contains(description));
      }
    }
    REQUIRE(now.contains("edited"));
    REQUIRE(now.contains("link"));
  }

  void require_one_undo_restores() const {
    if (has_record()) undo();
    REQUIRE(picture() == start);
    REQUIRE_FALSE(has_record());
  }

  Changes changes;
  Picture start;
  Picture end;
  bool failed = false;
};

TEST_CASE("when any one call of an apply fails, the tree is as it began or wholly changed") {
  const InMemory in_memory;
  const int code = GENERATE(EIO, ENOSPC);
  Medley bench;
  size_t call = 0;
  for (; bench.with_faults(call, call, code, [&] { bench.apply(bench.changes); }); ++call) {
    CAPTURE(call);
    if (bench.failed) {
      REQUIRE(bench.picture() == bench.start);
      REQUIRE(bench.records().empty());
    } else {
      const Picture now = bench.picture();
      REQUIRE(std::ranges::includes(now, bench.end));
      bench.require_one_undo_restores();
    }
  }
  CHECK(call > 200);
}

TEST_CASE("after an apply stops dead at any call, files are whole and undo restores the tree") {
  const InMemory in_memory;
  Medley bench;
  size_t refusals = 0;
  for (size_t call = 0; bench.stopped_dead(call, [&] { bench.apply(bench.changes); }); ++call) {
    CAPTURE(call);
    bench.require_whole_files();
    if (const Picture now = bench.picture(); now != bench.start && now != bench.end) {
      REQUIRE_THROWS_WITH(bench.apply({}), ContainsSubstring("interrupted"));
      ++refusals;
    }
    bench.require_one_undo_restores();
  }
  CHECK(refusals > 100);
}

TEST_CASE("when any one call of an undo fails, nothing changes and it can be tried again") {
  const InMemory in_memory;
  Medley bench;
  for (size_t call = 0;; ++call) {
    CAPTURE(call);
    bench.apply(bench.changes);
    if (!bench.with_faults(call, call, EIO, [&] { bench.undo(); })) break;
    if (bench.failed) REQUIRE(bench.picture() == bench.end);
    bench.require_one_undo_restores();
  }
}

TEST_CASE("after an undo stops dead at any call, the next one completes it") {
  const InMemory in_memory;
  Medley bench;
  for (size_t call = 0;; ++call) {
    CAPTURE(call);
    bench.apply(bench.changes);
    if (!bench.stopped_dead(call, [&] { bench.undo(); })) break;
    bench.require_whole_files();
    bench.require_one_undo_restores();
  }
}

/// Stops an apply dead just before it would be beyond return.
void stop_before_finishing(Medley& bench) {
  bool dead = false;
  bench.options.hook = [&](std::string_view, std::string_view path) {
    dead = dead || path.ends_with(".finishing");
    return dead ? EIO : 0;
  };
  REQUIRE_THROWS_WITH(bench.apply(bench.changes), ContainsSubstring("rewright undo"));
  bench.options.hook = nullptr;
}

TEST_CASE("recovery can itself stop dead at any call") {
  const InMemory in_memory;
  Medley bench;
  for (size_t call = 0;; ++call) {
    CAPTURE(call);
    stop_before_finishing(bench);
    if (!bench.stopped_dead(call, [&] { bench.undo(); })) break;
    bench.require_whole_files();
    bench.require_one_undo_restores();
  }
}

TEST_CASE("recovery does not overwrite what was written after the interruption") {
  const std::string path = GENERATE("edited", "b", "file/inside", "fresh");
  Medley bench;
  stop_before_finishing(bench);
  const std::string left = bench.read(path);
  bench.write(path, "later work");
  const Picture before = bench.picture();
  CHECK_THROWS_WITH(bench.undo(), StartsWith(path + " was edited since"));
  CHECK(bench.picture() == before);
  bench.write(path, left);
  bench.require_one_undo_restores();
}

TEST_CASE("recovery works after the temporary files were cleaned away") {
  Medley bench;
  stop_before_finishing(bench);
  bench.must_run("find . -name '.rewright-*' -delete");
  bench.require_one_undo_restores();
}

TEST_CASE("a signal at any call puts everything back, or comes too late to matter") {
  const InMemory in_memory;
  const int signal = GENERATE(SIGINT, SIGTERM, SIGHUP);
  const auto previous = std::signal(signal, [](int) {});
  Medley bench;
  size_t interruptions = 0;
  for (size_t target = 0, calls = 1; calls > target; target += 3) {
    calls = 0;
    bench.options.hook = [&](std::string_view, std::string_view) {
      return calls++ == target ? raise(signal) : 0;
    };
    try {
      bench.apply(bench.changes);
      REQUIRE(bench.picture() == bench.end);
    } catch (const Interrupted& stop) {
      REQUIRE(stop.signal() == signal);
      REQUIRE(bench.picture() == bench.start);
      ++interruptions;
    }
    bench.options.hook = nullptr;
    bench.require_one_undo_restores();
  }
  CHECK(interruptions > 50);
  std::signal(signal, previous);
}

TEST_CASE("a signal just after a success need not end the program") {
  std::vector<std::pair<int, struct sigaction>> saved{{SIGINT, {}}, {SIGTERM, {}}, {SIGHUP, {}}};
  for (auto& [signal, action] : saved) sigaction(signal, nullptr, &action);
  Bench bench{{"a", "old"}};
  bench.options.keeps_signals_off = true;
  bench.apply({bench.edit("a")});
  raise(SIGTERM);
  for (const auto& [signal, action] : saved) sigaction(signal, &action, nullptr);
  CHECK(bench.read("a") == "newer");
  bench.options.keeps_signals_off = false;
  CHECK(bench.undo().files == 1);
}

TEST_CASE("systems that lack a call get the same result") {
  const auto lack = GENERATE(std::pair("openat2", ENOSYS), std::pair("linkat", EPERM));
  Medley bench;
  bench.options.hook = [&](std::string_view call, std::string_view) {
    return call == lack.first ? lack.second : 0;
  };
  bench.apply(bench.changes);
  CHECK(bench.picture() == bench.end);
  bench.require_one_undo_restores();
}

TEST_CASE("each stage is on the disk before the next begins, at a fixed number of syncs") {
  const size_t count = GENERATE(20, 200);
  Bench bench{{"from", "moved"}};
  Changes changes{Bench::move("from", "to")};
  for (size_t index = 0; index < count; ++index) {
    const std::string path = fmt::format("d{}/f", index);
    bench.write(path, "old");
    changes.push_back(bench.edit(path));
  }
  std::filesystem::create_directories(bench.options.state_home + "/rewright");
  std::string story;
  bench.options.hook = [&](std::string_view call, std::string_view path) {
    const bool in_journal = path.starts_with("rewright");
    std::string event;
    if (call == "fsync" || call == "syncfs") event = in_journal ? "journal-sync" : "SYNC";
    if (call == "write") event = in_journal ? "record" : "stage";
    if (call == "unlinkat" && !in_journal) event = "tidy";
    if (call == "linkat" || call == "renameat2") {
      event = in_journal ? path.substr(path.rfind('.') + 1) : path == "to" ? "place" : "park";
    }
    // Other systems than Linux sync path by path.
    const bool counts =
        event.ends_with("sync") || (event == "SYNC" && tree::platform::can_sync_file_system);
    if (counts || !story.ends_with(event)) story += " " + event;
    return 0;
  };
  bench.apply(changes);
  CHECK(story ==
        " record journal-sync journal-sync started journal-sync stage SYNC park SYNC"
        " placing journal-sync place SYNC finishing journal-sync tidy SYNC done journal-sync");
}

}  // namespace
}  // namespace rewright::commit
